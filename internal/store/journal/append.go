package journal

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"onscope/internal/system/userdirs"
	"onscope/internal/work"
)

const (
	privateDir  = 0o700
	privateFile = 0o600
	// dayLayout names a project's file for one day, in UTC.
	// Whole files expire, so that pruning never rewrites what others append to.
	dayLayout = "2006-01-02.jsonl"
)

func journalDir(stateDir string) string { return filepath.Join(stateDir, "journal") }

func projectDir(stateDir, project string) string {
	return filepath.Join(journalDir(stateDir), userdirs.Key(project))
}

// Append adds a record to its project's journal, masked and clipped, and drops that project's records older than keep.
// It fills in Version, and Time if that is zero.
func Append(stateDir string, record Record, keep time.Duration) error {
	return appendAll(stateDir, []Record{record}, keep)
}

// AppendGaps adds a record for each check that did not run, all in one write. The turn is that of the given record.
func AppendGaps(stateDir string, turn Record, gaps []work.NotChecked, keep time.Duration) error {
	records := make([]Record, len(gaps))
	for i, gap := range gaps {
		records[i] = turn
		records[i].Kind = NotChecked
		records[i].Target = gap.Path
		records[i].Reason = gap.Reason
	}
	return appendAll(stateDir, records, keep)
}

// appendAll takes records of one project and one time.
func appendAll(stateDir string, records []Record, keep time.Duration) error {
	if len(records) == 0 {
		return nil
	}
	now := time.Now()
	at := cmp.Or(records[0].Time, now).UTC()
	lines := make([][]byte, len(records))
	for i, record := range records {
		record.Version = Version
		record.Time = at
		var err error
		if lines[i], err = json.Marshal(redact(record)); err != nil {
			return err
		}
	}
	dir := projectDir(stateDir, records[0].Project)
	path := filepath.Join(dir, at.Format(dayLayout))
	_, err := os.Lstat(path)
	firstOfDay := errors.Is(err, fs.ErrNotExist)
	if firstOfDay {
		if err := os.MkdirAll(dir, privateDir); err != nil {
			return err
		}
	}
	if err := appendLine(path, bytes.Join(lines, []byte("\n"))); err != nil {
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
