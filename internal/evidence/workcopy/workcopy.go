// Package workcopy makes a throwaway copy of a project, in which a command can run without touching the original.
//
// The copy holds the ignored files too, since that is where the installed dependencies are. They are copied and
// not linked: through a link, a test runner's cache would land in the user's node_modules, and a workspace package
// would resolve to the user's source.
package workcopy

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"onscope/internal/system/files"
)

// Limits of a copy.
const (
	MaxFiles = 1_000_000
	MaxBytes = 8 << 30
	// maxNeighbours is how many of the entries beside the project get a link beside the copy.
	maxNeighbours = 1000
)

// Copy is a copy of a project. Remove it after use.
type Copy struct {
	// Root is the top of the copy.
	Root string

	original string
	// temp holds the copy and what goes with it.
	temp string
}

// Make copies the project at root, whose links are resolved, and then puts the replacements in.
func Make(ctx context.Context, root string, replacements ...Replacement) (*Copy, error) {
	temp, err := os.MkdirTemp("", "onscope-copy-")
	if err != nil {
		return nil, err
	}
	temp = files.Resolve(temp)
	// The folder keeps its name, which tools such as Docker Compose take for the project's.
	c := &Copy{Root: filepath.Join(temp, "copy", filepath.Base(root)), original: root, temp: temp}
	if err := c.fill(ctx, replacements); err != nil {
		c.Remove()
		return nil, err
	}
	return c, nil
}

func (c *Copy) fill(ctx context.Context, replacements []Replacement) error {
	if err := c.copyTree(ctx); err != nil {
		return err
	}
	if err := c.replace(ctx, replacements); err != nil {
		return err
	}
	c.linkNeighbours()
	if err := c.writePythonStartup(); err != nil {
		return err
	}
	return c.addRepository(ctx)
}

// linkNeighbours keeps a path such as Go's `replace lib => ../lib` working.
func (c *Copy) linkNeighbours() {
	parent := filepath.Dir(c.original)
	// A project that needs a neighbour and lacks its link fails in the copy, which the caller finds out.
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries[:min(len(entries), maxNeighbours)] {
		if entry.Name() != ".git" {
			_ = os.Symlink(filepath.Join(parent, entry.Name()), filepath.Join(filepath.Dir(c.Root), entry.Name()))
		}
	}
}

// Remove deletes the copy. What cannot be deleted stays in the system's temporary folder.
func (c *Copy) Remove() {
	if os.RemoveAll(c.temp) == nil {
		return
	}
	// Go's module cache, for one, makes its folders read-only.
	_ = filepath.WalkDir(c.temp, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(c.temp)
}
