package dismissal

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"onscope/internal/store/config"
	"onscope/internal/system/files"
	"onscope/internal/system/userdirs"
)

// Version is the format of a file of private dismissals.
const Version = 1

// privateFile is one project's private dismissals, as stored.
type privateFile struct {
	Version int                `json:"version"`
	Project string             `json:"project"`
	Dismiss []config.Dismissal `json:"dismiss"`
}

func privateDir(stateDir string) string { return filepath.Join(stateDir, "dismissals") }

func privatePath(stateDir, project string) string {
	return filepath.Join(privateDir(stateDir), userdirs.Key(project)+".json")
}

// Private returns the user's own dismissals for a project, which is named by the root of its main work tree.
func Private(stateDir, project string) ([]config.Dismissal, error) {
	path := privatePath(stateDir, project)
	text, err := files.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var stored privateFile
	if err == nil {
		err = json.Unmarshal([]byte(text), &stored)
	}
	switch {
	case stored.Version > Version:
		return nil, tooNew.With(path, stored.Version, Version)
	case err != nil:
		return nil, damaged.With(path, err)
	case stored.Version < 1 || slices.ContainsFunc(stored.Dismiss, lacksID):
		return nil, damaged.With(path, incomplete)
	}
	return stored.Dismiss, nil
}

// PrivateStore keeps one project's dismissals in the user's state folder.
type PrivateStore struct{ StateDir, Project string }

// List implements Store.
func (s PrivateStore) List() ([]config.Dismissal, error) { return Private(s.StateDir, s.Project) }

// Replace implements Store.
func (s PrivateStore) Replace(id string, with ...config.Dismissal) error {
	dismissals, err := s.List()
	if err != nil {
		return err
	}
	data, err := json.MarshalIndent(privateFile{Version, s.Project, replaced(dismissals, id, with)}, "", "  ")
	if err != nil {
		return err
	}
	return save(privatePath(s.StateDir, s.Project), append(data, '\n'), 0o600)
}

func lacksID(d config.Dismissal) bool { return len(d.ID) < config.MinIDLength }
