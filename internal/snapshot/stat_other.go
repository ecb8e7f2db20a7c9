//go:build !unix

package snapshot

import (
	"io/fs"
	"os"
)

// lstat leaves the stamp empty: without a change time nothing vouches for a file, so each is always read.
func lstat(path string) (entry, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return entry{}, err
	}
	e := entry{path: path, mode: uint32(info.Mode().Perm())}
	switch info.Mode().Type() {
	case 0:
		e.kind, e.size = regularFile, info.Size()
	case fs.ModeDir:
		e.kind = folder
	case fs.ModeSymlink:
		e.kind = link
	default:
		e.kind = special
		// A junction has a target, as a link does.
		if _, err := os.Readlink(path); err == nil {
			e.kind = link
		}
	}
	return e, nil
}

func readNames(dir string) ([]string, error) {
	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Readdirnames(0)
}

func openSource(path string) (*os.File, error) { return os.Open(path) }
