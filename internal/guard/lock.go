package guard

import (
	"os"
	"path/filepath"
	"strings"

	"onscope/internal/evidence/git"
	"onscope/internal/system/files"
	"onscope/internal/text/pathname"
)

// lockedName returns the name, relative to the project, under which a write to a path would hit a lock.
func lockedName(settings Settings, named string) (string, bool) {
	// A link can lead into a locked folder, and a locked name can be a link.
	linkItself := filepath.Join(files.Resolve(filepath.Dir(named)), filepath.Base(named))
	for _, path := range []string{files.Resolve(named), linkItself, named} {
		root := treeOf(settings.Root, path)
		if relative, inside := pathname.Within(root, path); inside && pathname.Match(settings.Config.Lock, relative) {
			return relative, true
		}
		relative, inside := pathname.Within(strings.ToLower(root), strings.ToLower(path))
		if inside && pathname.Match(lowerCase(settings.Config.Lock), relative) && ignoresCase(root) {
			return relative, true
		}
	}
	return "", false
}

// treeOf returns the project's root, or that of the worktree of it that holds a path.
func treeOf(root, path string) string {
	if repo, found := git.Find(filepath.Dir(path)); found && repo.MainRoot() == (git.Repo{Root: root}).MainRoot() {
		return repo.Root
	}
	return root
}

func lowerCase(globs []string) (lower []string) {
	for _, glob := range globs {
		lower = append(lower, strings.ToLower(glob))
	}
	return lower
}

// ignoresCase reports whether Tests and tests are one name in a folder, as is usual on macOS and Windows.
// It asks the disk about a name that is there, since each of those systems can also be set up the other way.
func ignoresCase(folder string) bool {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if upper := strings.ToUpper(entry.Name()); upper != entry.Name() {
			one, _ := os.Stat(filepath.Join(folder, entry.Name()))
			other, _ := os.Stat(filepath.Join(folder, upper))
			return os.SameFile(one, other)
		}
	}
	return false
}
