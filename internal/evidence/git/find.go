package git

import (
	"os"
	"path/filepath"
	"strings"

	"onscope/internal/system/files"
)

// Find returns the work tree that holds dir. It starts no process, since the hook asks on every tool call.
func Find(dir string) (Repo, bool) {
	for dir = files.Resolve(dir); ; dir = filepath.Dir(dir) {
		if repo := (Repo{Root: dir}); repo.Exists() {
			return repo, true
		}
		if dir == filepath.Dir(dir) {
			return Repo{}, false
		}
	}
}

// ProjectRoot returns the root of the work tree that holds dir or, outside git, dir itself.
func ProjectRoot(dir string) string {
	if repo, ok := Find(dir); ok {
		return repo.Root
	}
	return files.Resolve(dir)
}

// Exists reports whether Root is the top of a work tree.
func (r Repo) Exists() bool {
	_, err := os.Lstat(filepath.Join(r.GitDir(), "HEAD"))
	return err == nil
}

// GitDir returns the work tree's own git directory: .git, or where a .git file points.
func (r Repo) GitDir() string {
	return follow(r.Root, ".git", "gitdir:", filepath.Join(r.Root, ".git"))
}

// CommonDir returns the git directory that linked worktrees share.
func (r Repo) CommonDir() string {
	dir := r.GitDir()
	return follow(dir, "commondir", "", dir)
}

// MainRoot returns the root of the main work tree, so that all worktrees of a project share one name.
func (r Repo) MainRoot() string {
	if common := r.CommonDir(); filepath.Base(common) == ".git" {
		return files.Resolve(filepath.Dir(common))
	}
	return r.Root
}

// follow reads the path that a pointer file in dir holds.
func follow(dir, name, prefix, fallback string) string {
	data, err := files.Read(filepath.Join(dir, name), 4096)
	if err != nil {
		return fallback
	}
	target := strings.TrimSpace(strings.TrimPrefix(string(data), prefix))
	if filepath.IsAbs(target) {
		return filepath.Clean(target)
	}
	return filepath.Join(dir, target)
}

// ProjectPaths returns what to protect for a project: its folder, and its git directories if they lie elsewhere.
func ProjectPaths(root string) []string {
	paths := []string{root}
	if repo, found := Find(root); found {
		paths = append(paths, repo.GitDir(), repo.CommonDir())
	}
	return paths
}
