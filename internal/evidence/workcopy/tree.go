package workcopy

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"onscope/internal/text/pathname"
)

// maxRewritten is the size of the largest file in which the project's path is replaced with the copy's.
const maxRewritten = 1 << 20

// entry is a file, folder or link of the project.
type entry struct {
	// name is relative to the root.
	name string
	info fs.FileInfo
}

func (c *Copy) copyTree(ctx context.Context) error {
	entries, err := c.list(ctx)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := c.copyEntry(e); err != nil && !isOutOfReach(err) {
			return err
		}
	}
	return nil
}

// isOutOfReach: a database's folder that belongs to Docker cannot be read, and a log may go while we copy.
func isOutOfReach(err error) bool {
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrNotExist)
}

// list comes before any copying, so that a project that is too large is refused quickly.
func (c *Copy) list(ctx context.Context) ([]entry, error) {
	var entries []entry
	var size int64
	err := filepath.WalkDir(c.original, func(path string, found fs.DirEntry, err error) error {
		if err != nil {
			return nil
		}
		if c.isLeftOut(path, found) {
			if found.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		if info, err := found.Info(); err == nil {
			entries = append(entries, entry{strings.TrimPrefix(path, c.original), info})
			size += info.Size()
		}
		if len(entries) > MaxFiles || size > MaxBytes {
			return tooLarge.With(MaxFiles, MaxBytes>>30)
		}
		return ctx.Err()
	})
	return entries, err
}

func (c *Copy) isLeftOut(path string, found fs.DirEntry) bool {
	switch {
	case found.Name() == ".git":
		// In a linked work tree this is a file, which points at the user's own index.
		return true
	case !found.IsDir() || path == c.original:
		return false
	case path == c.temp:
		return true
	case found.Name() == "__pycache__":
		// Python would take its bytecode for that of a swapped file of the same size and second.
		return !strings.Contains(path, "site-packages")
	}
	// Cargo's target folder is marked as a cache. So is a virtualenv that uv made, which cannot be made again.
	return exists(filepath.Join(path, "CACHEDIR.TAG")) && !exists(filepath.Join(path, "pyvenv.cfg"))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (c *Copy) copyEntry(e entry) error {
	from := filepath.Join(c.original, e.name)
	to := filepath.Join(c.Root, e.name)
	switch mode := e.info.Mode(); {
	case mode.IsDir():
		return os.MkdirAll(to, mode.Perm()|0o700)
	case mode&(fs.ModeSymlink|fs.ModeIrregular) != 0:
		// On Windows, the junctions that npm makes for a workspace are "irregular".
		return c.copyLink(from, to)
	case !mode.IsRegular():
		return nil
	}
	if err := c.copyFile(from, to, e.info); err != nil {
		return err
	}
	// make and its like go by the times.
	return os.Chtimes(to, e.info.ModTime(), e.info.ModTime())
}

// copyLink keeps a link into the project inside the copy, and one that leaves it pointing where it did.
func (c *Copy) copyLink(from, to string) error {
	target, err := os.Readlink(from)
	if err != nil {
		return err
	}
	absolute := target
	if !filepath.IsAbs(target) {
		absolute = filepath.Join(filepath.Dir(from), target)
	}
	if _, inside := pathname.Within(c.original, absolute); !inside || filepath.IsAbs(target) {
		target = c.Path(absolute)
	}
	return os.Symlink(target, to)
}

func (c *Copy) copyFile(from, to string, info fs.FileInfo) error {
	if info.Size() <= maxRewritten && c.mayNameProject(from) {
		data, err := os.ReadFile(from)
		if err != nil {
			return err
		}
		if bytes.Contains(data, []byte(c.original)) && !bytes.Contains(data, []byte{0}) {
			data = []byte(c.Redirect(string(data)))
		}
		return os.WriteFile(to, data, info.Mode().Perm())
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
