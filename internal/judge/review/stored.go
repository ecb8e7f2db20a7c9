package review

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"onscope/internal/system/files"
)

// KeepAnswers is how long an answer stands in for a second review of the same input.
const KeepAnswers = 14 * 24 * time.Hour

// stored is the file that holds the answer to one input. It is disposable, so its errors cost only another review.
type stored string

func (r Reviewer) storedAnswer(m model, q question) stored {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", m.identity, q.alsoDependsOn, q.text))
	return stored(filepath.Join(r.StateDir, "reviews", fmt.Sprintf("%x", sum)))
}

func (s stored) read() string {
	answer, _ := files.ReadText(string(s))
	return answer
}

// keep stores an answer, and removes those that are too old.
func (s stored) keep(answer string) {
	dir := filepath.Dir(string(s))
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > KeepAnswers {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	_ = files.Write(string(s), []byte(answer), 0o600)
}
