package session

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"onscope/internal/agent"
	"onscope/internal/system/userdirs"
)

// Sighting is the last time that a client sent one kind of event from a project.
type Sighting struct {
	Agent string          `json:"agent"`
	Kind  agent.EventKind `json:"event"`
	Time  time.Time       `json:"time"`
}

// MarkSeen records that an event arrived now. The record is an empty file's time, which no crash can damage.
func MarkSeen(stateDir, root, agentName string, kind agent.EventKind) error {
	path := filepath.Join(seenDir(stateDir, root), agentName+"."+string(kind))
	now := time.Now()
	err := os.Chtimes(path, now, now)
	if errors.Is(err, fs.ErrNotExist) {
		return touch(path)
	}
	return err
}

// LastSeen returns a project's sightings, the newest first.
func LastSeen(stateDir, root string) []Sighting {
	entries, _ := os.ReadDir(seenDir(stateDir, root))
	var sightings []Sighting
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			agentName, kind, _ := strings.Cut(entry.Name(), ".")
			sightings = append(sightings, Sighting{agentName, agent.EventKind(kind), info.ModTime()})
		}
	}
	slices.SortFunc(sightings, func(a, b Sighting) int { return b.Time.Compare(a.Time) })
	return sightings
}

func seenDir(stateDir, root string) string {
	return filepath.Join(stateDir, "seen", userdirs.Key(root))
}

func touch(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), privateDir); err != nil {
		return err
	}
	return os.WriteFile(path, nil, privateFile)
}
