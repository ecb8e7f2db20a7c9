// Package dismissal stores the findings that a person has marked as false alarms:
// privately, or in the project's config.
package dismissal

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/text/width"

	"onscope/internal/store/config"
	"onscope/internal/system/files"
)

const (
	idLength = 12
	lockWait = 10 * time.Second
)

// ParseID reads an id as people paste it: in any letter case, and perhaps with the rule and the brackets around it.
func ParseID(written string) (string, error) {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t\r\n[]`", r) }
	words := strings.FieldsFunc(strings.ToLower(width.Fold.String(written)), isSeparator)
	if len(words) == 2 && strings.Contains(words[0], "/") {
		words = words[1:]
	}
	if len(words) != 1 || !isID(words[0]) {
		return "", notAnID.With(written, config.MinIDLength, idLength)
	}
	return words[0], nil
}

// Set answers whether a finding is dismissed, at a cost that does not grow with the number of dismissals.
type Set map[string]bool

// NewSet indexes dismissals.
func NewSet(dismissals []config.Dismissal) Set {
	set := Set{}
	for _, dismissal := range dismissals {
		set[dismissal.ID] = true
	}
	return set
}

// Covers reports whether an id starts with one that is dismissed.
func (s Set) Covers(id string) bool {
	for length := config.MinIDLength; length <= min(len(id), idLength); length++ {
		if s[id[:length]] {
			return true
		}
	}
	return false
}

// Matching returns the dismissals of an id. Either may be the short form of the other.
func Matching(dismissals []config.Dismissal, id string) []config.Dismissal {
	return slices.DeleteFunc(slices.Clone(dismissals), func(d config.Dismissal) bool {
		return !strings.HasPrefix(d.ID, id) && !strings.HasPrefix(id, d.ID)
	})
}

// Store is a place that keeps dismissals.
type Store interface {
	List() ([]config.Dismissal, error)
	// Replace takes out the dismissals with exactly this id, and puts in the given ones.
	Replace(id string, with ...config.Dismissal) error
}

// Lock keeps two commands from each losing the other's edit. One lock in the state folder serves every store.
func Lock(ctx context.Context, stateDir string) (unlock func(), err error) {
	dir := privateDir(stateDir)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, cannotLock.With(dir, err)
	}
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	lock := flock.New(filepath.Join(dir, "lock"))
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return nil, cannotLock.With(dir, err)
	}
	return func() { _ = lock.Unlock() }, nil
}

func replaced(dismissals []config.Dismissal, id string, with []config.Dismissal) []config.Dismissal {
	others := slices.DeleteFunc(slices.Clone(dismissals), func(d config.Dismissal) bool { return d.ID == id })
	return append(others, with...)
}

func save(path string, data []byte, perm os.FileMode) error {
	if err := files.Write(path, data, perm); err != nil {
		return cannotSave.With(path, err)
	}
	return nil
}

// isID reports whether a word is a finding's id, or enough of its start.
func isID(word string) bool {
	return len(word) >= config.MinIDLength && len(word) <= idLength && strings.Trim(word, "0123456789abcdef") == ""
}
