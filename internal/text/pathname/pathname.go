// Package pathname compares paths as text. It never looks at the disk.
package pathname

import (
	"path/filepath"
	"runtime"
	"strings"
)

// ignoresCase is set where Tests and tests are one name, unless the user has formatted a disk otherwise.
var ignoresCase = runtime.GOOS == "darwin" || runtime.GOOS == "windows"

// Fold returns a form of a path that is equal for all spellings that the system takes for the same.
func Fold(path string) string {
	if ignoresCase {
		return strings.ToLower(path)
	}
	return path
}

// Same reports whether two clean paths are one.
func Same(a, b string) bool { return Fold(a) == Fold(b) }

// Within returns path relative to root, with forward slashes, if it lies inside root or is root itself.
func Within(root, path string) (string, bool) {
	relative, err := filepath.Rel(Fold(root), Fold(path))
	if err != nil || !filepath.IsLocal(relative) {
		return "", false
	}
	relative = filepath.ToSlash(relative)
	if !ignoresCase || relative == "." {
		return relative, true
	}
	// The result is shown and handed to git, so it keeps the path's own letters.
	names := strings.Split(filepath.ToSlash(filepath.Clean(path)), "/")
	return strings.Join(names[len(names)-1-strings.Count(relative, "/"):], "/"), true
}
