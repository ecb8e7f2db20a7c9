package session

import (
	"os"
	"path/filepath"
	"time"

	"onscope/internal/evidence/change"
	"onscope/internal/store/rescue"
)

// Keep is how long the state of an idle session, or of a launch that was killed, is kept.
const Keep = 7 * 24 * time.Hour

const (
	sessionsFolder = "sessions"
	launchesFolder = "launches"
)

// Prune removes the state that has been idle for longer than Keep. It looks at most once a day.
// What it cannot remove now, it tries again then.
func Prune(stateDir string, now time.Time) {
	stamp := filepath.Join(stateDir, "pruned")
	if info, err := os.Stat(stamp); err == nil && now.Sub(info.ModTime()).Abs() < 24*time.Hour {
		return
	}
	if touch(stamp) != nil {
		return
	}
	rescue.Prune(stateDir, now)
	for _, kind := range []string{sessionsFolder, launchesFolder, change.RootsFolder} {
		entries, _ := os.ReadDir(filepath.Join(stateDir, kind))
		for _, entry := range entries {
			if dir := filepath.Join(stateDir, kind, entry.Name()); now.Sub(lastUsed(dir)) > Keep {
				_ = os.RemoveAll(dir)
			}
		}
	}
}

// lastUsed returns the time of a folder's newest file. Appending to a file leaves the folder's own time as it was.
func lastUsed(dir string) time.Time {
	var newest time.Time
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.ModTime().After(newest) {
			newest = info.ModTime()
		}
	}
	if info, err := os.Stat(dir); err == nil && len(entries) == 0 {
		return info.ModTime()
	}
	return newest
}
