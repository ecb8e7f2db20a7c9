package config

import (
	"errors"
	"io/fs"
	"path/filepath"

	"onscope/internal/system/files"
	"onscope/internal/text/locale"
)

var unreadable = locale.T("cannot read the config: %v", "無法讀取設定檔：%v", "无法读取配置文件：%v")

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

// Load merges the user's config file and those in the project's root.
// On an error it still returns what the sound files say.
func Load(userFile, root string) (Loaded, error) {
	return LoadFrom(userFile, root, func(name string) (string, error) { return files.ReadText(filepath.Join(root, name)) })
}

// LoadFrom is like Load, but reads the project's files through readProject, which returns fs.ErrNotExist for an absent one.
func LoadFrom(userFile, root string, readProject func(name string) (string, error)) (Loaded, error) {
	loaded := Loaded{Config: Default(), Sources: map[string]string{}}
	var firstErr error
	add := func(path string, inProject bool, text string, err error) {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return
		case err != nil:
			err = unreadable.With(err)
		default:
			err = loaded.merge(path, text, inProject)
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	if userFile != "" {
		text, err := files.ReadText(userFile)
		add(userFile, false, text, err)
	}
	for _, name := range []string{ProjectFile, LocalFile} {
		text, err := readProject(name)
		add(filepath.Join(root, name), true, text, err)
	}
	return loaded, firstErr
}

// Parse returns the defaults overlaid with one file's text, read as the user's own config.
func Parse(name, text string) (Loaded, error) {
	loaded := Loaded{Config: Default(), Sources: map[string]string{}}
	err := loaded.merge(name, text, false)
	return loaded, err
}
