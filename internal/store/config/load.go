package config

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"

	"onscope/internal/evidence/git"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
)

// Loaded is a Config, and where it came from.
type Loaded struct {
	Config
	// Files are the config files that were read, in order.
	Files []string
	// Sources maps each key that a file set, such as "ask.default", to that file.
	Sources map[string]string
	// Warnings are about keys that were ignored.
	Warnings []locale.Message
}

// Load merges the user's config file and those from the project's root down to a folder of it.
// On an error it still returns what the sound files say.
func Load(userFile, folder string) (Loaded, error) {
	root := git.ProjectRoot(folder)
	return LoadFrom(userFile, folder, func(name string) (string, error) {
		return files.ReadText(filepath.Join(root, name))
	})
}

// LoadFrom is like Load, but reads the project's files, by their paths from the root, through readProject.
// That returns fs.ErrNotExist for an absent one.
func LoadFrom(userFile, folder string, readProject func(name string) (string, error)) (Loaded, error) {
	loaded := Loaded{Config: Default(), Sources: map[string]string{}}
	root := git.ProjectRoot(folder)
	if relative, inside := pathname.Within(root, files.Resolve(folder)); inside && relative != "." {
		loaded.Folder = relative
	}
	var firstErr error
	add := func(file, inFolder string, text string, err error) {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return
		case err != nil:
			err = unreadable.With(err)
		default:
			err = loaded.merge(file, text, inFolder)
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	if userFile != "" {
		text, err := files.ReadText(userFile)
		add(userFile, "", text, err)
	}
	for _, name := range loaded.ProjectFiles() {
		text, err := readProject(name)
		add(filepath.Join(root, name), path.Dir(name), text, err)
	}
	return loaded, firstErr
}

// Parse returns the defaults overlaid with one file's text, read as the user's own config.
func Parse(name, text string) (Loaded, error) {
	loaded := Loaded{Config: Default(), Sources: map[string]string{}}
	err := loaded.merge(name, text, "")
	return loaded, err
}
