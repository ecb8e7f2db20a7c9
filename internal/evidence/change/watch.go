// Package change finds out what changed, and who changed it: since a baseline, or in a git range.
package change

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"onscope/internal/evidence/git"
	"onscope/internal/system/files"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/pathname"
)

// MaxRoots bounds the work trees, submodules included, that one Watch follows.
const MaxRoots = 200

// RootsFolder is where, in the state folder, what is known of each work tree outlasts a session. It is disposable.
const RootsFolder = "roots"

const (
	baselineSuffix = ".json"
	copiesSuffix   = ".copies"
	listName       = "files"
)

// Watch is the baselines of one turn or run, kept in a private folder.
type Watch struct {
	dir string
	// stateDir never counts as changed, should it lie in a project.
	stateDir string
}

// NewWatch returns the watch kept in dir, which lies in the state folder and need not exist yet.
func NewWatch(dir, stateDir string) Watch { return Watch{dir: dir, stateDir: files.Resolve(stateDir)} }

func (w Watch) name(root string) string { return filepath.Join(w.dir, userdirs.Key(root)) }

func (w Watch) rootDir(root string) string {
	return filepath.Join(w.stateDir, RootsFolder, userdirs.Key(root))
}

func (w Watch) repo(root string) git.Repo { return git.Repo{Root: root, Cache: w.rootDir(root)} }

// Has reports whether a root has a baseline.
func (w Watch) Has(root string) bool {
	_, err := os.Lstat(w.name(root) + baselineSuffix)
	return err == nil
}

// Clear forgets all baselines.
func (w Watch) Clear() error { return os.RemoveAll(w.dir) }

// Add takes a baseline of a root and of its submodules, unless they have one.
func (w Watch) Add(ctx context.Context, root string) error {
	queue := []string{root}
	for i := 0; i < len(queue); i++ {
		if i == MaxRoots {
			return tooManyRoots.With(MaxRoots)
		}
		if w.Has(queue[i]) {
			continue
		}
		b, inner, err := w.take(ctx, queue[i])
		if err != nil {
			return err
		}
		if err := b.save(ctx, w.name(b.Root)); err != nil {
			return err
		}
		queue = append(queue, inner...)
	}
	return nil
}

// AddFiles records single files by absolute path, whether or not they exist. Their changes appear as Unlisted.
func (w Watch) AddFiles(paths []string) error {
	b := &baseline{Source: fromList, Taken: time.Now()}
	b.list(slices.Clone(paths), nil)
	return b.save(context.Background(), filepath.Join(w.dir, listName))
}

// Recall returns the text that a file given to AddFiles had then, if it was given.
func (w Watch) Recall(path string) (text string, ok bool) {
	b, err := w.loadBaseline(filepath.Join(w.dir, listName))
	if err != nil {
		return "", false
	}
	for _, e := range b.Entries {
		if files.Resolve(string(e.Path)) == files.Resolve(path) {
			found, err := b.recall(e)
			return found.text, err == nil
		}
	}
	return "", false
}

func (w Watch) withoutState(root string, paths []string) []string {
	excluded, inside := pathname.Within(root, w.stateDir)
	if !inside {
		return paths
	}
	return slices.DeleteFunc(paths, func(path string) bool { return strings.HasPrefix(path, excluded+"/") })
}

func (w Watch) load() ([]*baseline, error) {
	entries, err := os.ReadDir(w.dir)
	var baselines []*baseline
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), baselineSuffix); ok {
			b, err := w.loadBaseline(filepath.Join(w.dir, name))
			if err != nil {
				return nil, err
			}
			baselines = append(baselines, b)
		}
	}
	slices.SortFunc(baselines, func(a, b *baseline) int { return cmp.Compare(a.Root, b.Root) })
	return baselines, err
}
