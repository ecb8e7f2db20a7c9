package workcopy

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"onscope/internal/evidence/git"
)

// Replacement is another version of one file. With neither Blob nor Text, the file is taken out.
type Replacement struct {
	// Path is relative to the root, with forward slashes.
	Path string
	Blob git.Blob
	// Text, if set, takes the place of Blob.
	Text *string
}

func (r Replacement) removes() bool { return r.Blob.ID == "" && r.Text == nil }

// replace works through an os.Root, so that no link in the project can lead a write out of the copy.
func (c *Copy) replace(ctx context.Context, replacements []Replacement) error {
	root, err := os.OpenRoot(c.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	latest := map[string]Replacement{}
	for _, r := range replacements {
		latest[r.Path] = r
	}
	// All go before any is written, since a folder may take the place of a file.
	for path := range latest {
		if err := remove(root, filepath.FromSlash(path)); err != nil {
			return cannotReplace.With(path, err)
		}
	}
	objects := git.Repo{Root: c.original}.Objects(ctx)
	defer objects.Close()
	for path, r := range latest {
		if r.removes() {
			continue
		}
		if err := c.write(root, objects, r); err != nil {
			return cannotReplace.With(path, err)
		}
	}
	return nil
}

// remove also takes out the folders that it leaves empty, which Python would still import as packages.
func remove(root *os.Root, name string) error {
	if _, err := root.Lstat(name); err != nil {
		return nil
	}
	if err := root.RemoveAll(name); err != nil {
		return err
	}
	for folder := filepath.Dir(name); folder != "."; folder = filepath.Dir(folder) {
		if info, err := root.Lstat(folder); err != nil || !info.IsDir() || root.Remove(folder) != nil {
			break
		}
	}
	return nil
}

func (c *Copy) write(root *os.Root, objects *git.Objects, r Replacement) error {
	name := filepath.FromSlash(r.Path)
	data, err := r.content(objects)
	if err = errors.Join(err, root.MkdirAll(filepath.Dir(name), 0o755)); err != nil {
		return err
	}
	if r.Blob.Special && r.Text == nil {
		return root.Symlink(string(data), name)
	}
	if c.mayNameProject(name) && !slices.Contains(data, 0) {
		data = []byte(c.Redirect(string(data)))
	}
	return root.WriteFile(name, data, c.modeOf(name, data))
}

func (r Replacement) content(objects *git.Objects) ([]byte, error) {
	if r.Text != nil {
		return []byte(*r.Text), nil
	}
	const maxBlob = 512 << 20
	return objects.Blob(r.Blob.ID, maxBlob)
}

// modeOf keeps the mode that the file has in the project. One that is gone from there is executable if it is a script.
func (c *Copy) modeOf(name string, data []byte) fs.FileMode {
	if info, err := os.Stat(filepath.Join(c.original, name)); err == nil && info.Mode().IsRegular() {
		return info.Mode().Perm()
	}
	if bytes.HasPrefix(data, []byte("#!")) {
		return 0o755
	}
	return 0o644
}
