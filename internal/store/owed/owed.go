// Package owed stores what agents have left undone in a project, and the decisions that wait.
package owed

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"onscope/internal/system/files"
	"onscope/internal/system/userdirs"
	"onscope/internal/work"
)

// Version is the format of a project's file.
const Version = 1

const (
	// MaxItems bounds one project's items. Past it the old ones stay, and new ones are refused.
	MaxItems = 1000
	// maxFile is above what MaxItems items take, in bytes.
	maxFile = 16 << 20
	// lockWait leaves a hook time to answer if a stopped process holds the lock.
	lockWait = 2 * time.Second
)

// Store is one project's items. Project is the root of its main work tree.
type Store struct{ StateDir, Project string }

// document is a project's file.
type document struct {
	Version int             `json:"version"`
	Project string          `json:"project"`
	Items   []work.OwedItem `json:"items"`
}

func (s Store) dir() string { return filepath.Join(s.StateDir, "owed") }

// Path is where the items are kept. The file exists only while something is owed.
func (s Store) Path() string { return filepath.Join(s.dir(), userdirs.Key(s.Project)+".json") }

// List returns the items, the oldest first. It needs no lock, since the file is replaced in one step.
func (s Store) List() ([]work.OwedItem, error) {
	path := s.Path()
	data, err := files.Read(path, maxFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var stored document
	if err == nil {
		err = json.Unmarshal([]byte(files.Text(data)), &stored)
	}
	lacksID := func(item work.OwedItem) bool { return item.ID == "" }
	switch {
	case stored.Version > Version:
		return nil, tooNew.With(path, stored.Version, Version)
	case err != nil:
		return nil, damaged.With(path, err)
	case stored.Version < 1, slices.ContainsFunc(stored.Items, lacksID):
		return nil, damaged.With(path, incomplete)
	}
	return stored.Items, nil
}

// Update replaces the items with what edit makes of them. It holds a lock meanwhile, so edit must be quick.
// A file that cannot be read is left as it is.
func (s Store) Update(ctx context.Context, edit func([]work.OwedItem) []work.OwedItem) error {
	unlock, err := s.lock(ctx)
	if err != nil {
		return cannotSave.With(s.Path(), err)
	}
	defer unlock()
	items, err := s.List()
	if err != nil {
		return err
	}
	items = edit(items)
	if err := s.save(items[:min(len(items), MaxItems)]); err != nil {
		return cannotSave.With(s.Path(), err)
	}
	if len(items) > MaxItems {
		return full.With(len(items)-MaxItems, MaxItems)
	}
	return nil
}

// lock takes the system's lock, which a killed process gives up.
func (s Store) lock(ctx context.Context) (unlock func(), err error) {
	if err := os.MkdirAll(s.dir(), 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	lock := flock.New(s.Path() + ".lock")
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}

func (s Store) save(items []work.OwedItem) error {
	if len(items) == 0 {
		// Without a file, asking what is owed costs the hook one failed open.
		return os.RemoveAll(s.Path())
	}
	data, err := json.MarshalIndent(document{Version, s.Project, items}, "", "  ")
	if err != nil {
		return err
	}
	return files.Write(s.Path(), append(data, '\n'), 0o600)
}
