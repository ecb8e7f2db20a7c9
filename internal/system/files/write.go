package files

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Write replaces a file in one step, creating its folder if need be.
// An existing file keeps its permissions, and a symbolic link keeps pointing at it.
func Write(path string, data []byte, perm fs.FileMode) error {
	return WriteFrom(path, bytes.NewReader(data), perm)
}

// WriteFrom is Write for contents that need not fit in memory. If reading them fails, the file stays as it was.
func WriteFrom(path string, contents io.Reader, perm fs.FileMode) error {
	path = Resolve(path)
	folderPerm := perm | perm&0o444>>2
	if err := os.MkdirAll(filepath.Dir(path), folderPerm); err != nil {
		return err
	}
	info, statErr := os.Stat(path)
	if statErr == nil && !info.Mode().IsRegular() {
		return notRegular.With(path)
	}
	if err := atomic.WriteFile(path, contents); err != nil {
		return err
	}
	if errors.Is(statErr, fs.ErrNotExist) {
		return os.Chmod(path, perm)
	}
	return nil
}
