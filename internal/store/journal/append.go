package journal

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"onscope/internal/system/userdirs"
)

const (
	privateDir  = 0o700
	privateFile = 0o600
	// dayLayout names a project's file for one day, in UTC. Whole files expire, so that pruning never rewrites what others append to.
	dayLayout = "2006-01-02.jsonl"
)

func journalDir(stateDir string) string { return filepath.Join(stateDir, "journal") }

func projectDir(stateDir, project string) string {
	return filepath.Join(journalDir(stateDir), userdirs.Key(project))
}

// Append adds a record to its project's journal, masked and clipped, and drops that project's records older than keep.
// It fills in Version, and Time if that is zero.
func Append(stateDir string, record Record, keep time.Duration) error {
	now := time.Now()
	record.Version = Version
	if record.Time.IsZero() {
		record.Time = now
	}
	record.Time = record.Time.UTC()
	line, err := json.Marshal(redact(record))
	if err != nil {
		return err
	}
	dir := projectDir(stateDir, record.Project)
	path := filepath.Join(dir, record.Time.Format(dayLayout))
	_, err = os.Lstat(path)
	firstOfDay := errors.Is(err, fs.ErrNotExist)
	if firstOfDay {
		if err := os.MkdirAll(dir, privateDir); err != nil {
			return err
		}
	}
	if err := appendLine(path, line); err != nil {
		return err
	}
	retain(dir, keep, now)
	if firstOfDay {
		pruneAll(stateDir, now)
	}
	return nil
}

// appendLine makes one write in append mode, so that parallel hooks need no lock.
// The newline comes first, so that a line cut short by a kill cannot swallow this one.
func appendLine(path string, line []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, privateFile)
	if err != nil {
		return err
	}
	_, err = file.Write(append(append([]byte{'\n'}, line...), '\n'))
	return errors.Join(err, file.Close())
}
