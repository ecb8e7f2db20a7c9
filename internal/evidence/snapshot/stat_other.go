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
		e.kind = regularFile
		e.size = info.Size()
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

type openedFolder struct{ *os.File }

func openFolder(path string) (openedFolder, error) {
	file, err := os.Open(path)
	return openedFolder{file}, err
}

func (openedFolder) lstat(_, path string) (entry, error) { return lstat(path) }

func openSource(path string) (*os.File, error) { return os.Open(path) }
