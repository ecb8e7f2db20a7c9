package change

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"onscope/internal/evidence/git"
	"onscope/internal/system/files"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

// lookupTimeout bounds one question to a tree. Trees are asked long after the change was read, as by the reviewer.
const lookupTimeout = 5 * time.Second

func lookup() (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.Background(), lookupTimeout)
}

// diskTree is a project as it stands on disk.
type diskTree struct{ root string }

// Read stays inside the root, since paths come from what an agent or a reviewer wrote.
func (t diskTree) Read(path string) (string, bool) {
	location := files.Resolve(filepath.Join(t.root, path))
	if _, inside := pathname.Within(t.root, location); !inside || !filepath.IsLocal(path) {
		return "", false
	}
	found, _ := newBudget().fromDisk(location)
	return found.text, found.exists
}

func (t diskTree) FilesWith(literal string) []string {
	ctx, cancel := lookup()
	defer cancel()
	if repo := (git.Repo{Root: t.root}); repo.Exists() {
		paths, _ := repo.Records(ctx, grepArgs(literal, "--untracked")...)
		return paths
	}
	return slices.DeleteFunc(walk(ctx, t.root, "").paths, func(path string) bool {
		text, _ := t.Read(path)
		return !strings.Contains(text, literal)
	})
}

func grepArgs(literal, where string) []string {
	return []string{
		"grep", "--files-with-matches", "-z", "-I", "--no-textconv", "--no-recurse-submodules",
		"--fixed-strings", "-e", literal, where,
	}
}

// commitTree is a project as one commit has it.
type commitTree struct {
	repo   git.Repo
	commit string
}

func (t commitTree) Read(path string) (string, bool) {
	if t.commit == "" {
		// Before the first commit there are no files, and ":PATH" would name a staged one.
		return "", false
	}
	ctx, cancel := lookup()
	defer cancel()
	objects := t.repo.Objects(ctx)
	defer objects.Close()
	data, err := objects.Blob(t.commit+":"+path, MaxFile)
	return files.Text(data), err == nil
}

func (t commitTree) FilesWith(literal string) []string {
	ctx, cancel := lookup()
	defer cancel()
	paths, _ := t.repo.Records(ctx, grepArgs(literal, t.commit)...)
	for i, path := range paths {
		paths[i] = strings.TrimPrefix(path, t.commit+":")
	}
	return paths
}

// indexTree is a project as it is staged.
type indexTree struct{ repo git.Repo }

// Read asks for ":0:PATH", which is git's name for a staged file that is in no conflict.
func (t indexTree) Read(path string) (string, bool) { return commitTree{t.repo, ":0"}.Read(path) }

func (t indexTree) FilesWith(literal string) []string {
	ctx, cancel := lookup()
	defer cancel()
	paths, _ := t.repo.Records(ctx, grepArgs(literal, "--cached")...)
	return paths
}

// forest is several worktrees of one project. The first that has a path answers for it.
type forest []work.Tree

func (f forest) Read(path string) (string, bool) {
	for _, tree := range f {
		if text, ok := tree.Read(path); ok {
			return text, true
		}
	}
	return "", false
}

func (f forest) FilesWith(literal string) []string { return f[0].FilesWith(literal) }
