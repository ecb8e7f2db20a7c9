package journal

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

// keepFile holds a project's own retention, so that its records still expire once nobody works in it.
const keepFile = "keep"

// retain notes and applies a retention that has changed. A failure costs only disk space.
func retain(dir string, keep time.Duration, now time.Time) {
	if keep <= 0 || noted(dir) == keep {
		return
	}
	_ = os.WriteFile(filepath.Join(dir, keepFile), []byte(keep.String()+"\n"), privateFile)
	prune(dir, now.Add(-keep))
}

// noted returns a project's retention, or zero if the note is absent or not yet written to its end.
func noted(dir string) time.Duration {
	data, _ := os.ReadFile(filepath.Join(dir, keepFile))
	text, whole := strings.CutSuffix(string(data), "\n")
	keep, err := time.ParseDuration(text)
	if !whole || err != nil {
		return 0
	}
	return keep
}

// pruneAll applies to each project the retention that the project itself last stated.
func pruneAll(stateDir string, now time.Time) {
	dirs, _ := projectDirs(stateDir)
	for _, dir := range dirs {
		if keep := noted(dir); keep > 0 {
			prune(dir, now.Add(-keep))
		}
	}
}

// prune removes the files of days that ended before the cutoff.
func prune(dir string, cutoff time.Time) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if endedBefore(entry.Name(), cutoff) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// endedBefore reports whether a file holds a day that ended before the cutoff.
func endedBefore(name string, cutoff time.Time) bool {
	day, err := time.Parse(dayLayout, name)
	return err == nil && day.AddDate(0, 0, 1).Before(cutoff)
}

func projectDirs(stateDir string) ([]string, error) {
	entries, err := os.ReadDir(journalDir(stateDir))
	var dirs []string
	for _, entry := range entries {
		if entry.IsDir() {
			dirs = append(dirs, filepath.Join(journalDir(stateDir), entry.Name()))
		}
	}
	return dirs, err
}
