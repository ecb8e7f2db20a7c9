package agent

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"onscope/internal/system/files"
)

// Mirror puts those of the named entries of a folder that exist into a stand-in for it.
// It links folders, and copies files, since clients rewrite some of them.
func Mirror(from, to string, names ...string) error {
	for _, name := range names {
		err := mirror(filepath.Join(from, name), filepath.Join(to, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func mirror(from, to string) error {
	info, err := os.Stat(from)
	switch {
	case err != nil:
		return err
	case info.IsDir() && os.Symlink(from, to) == nil:
		return nil
	case info.IsDir():
		// Windows lets few users make links.
		return os.CopyFS(to, os.DirFS(from))
	}
	data, err := files.Read(from, files.MaxText)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o600)
}
