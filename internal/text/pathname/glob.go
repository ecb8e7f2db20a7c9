package pathname

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Match reports whether a path relative to the root matches the globs, read as in .gitignore: a folder covers all
// below it, a glob without a slash applies at any depth, and one that starts with ! takes back what came before it.
func Match(globs []string, path string) bool {
	for _, glob := range slices.Backward(globs) {
		if matchOne(Fold(strings.TrimPrefix(glob, "!")), Fold(path)) {
			return !IsException(glob)
		}
	}
	return false
}

// IsException reports whether a glob takes paths out of its list.
func IsException(glob string) bool { return strings.HasPrefix(glob, "!") }

func matchOne(glob, path string) bool {
	glob = strings.TrimSuffix(filepath.ToSlash(glob), "/")
	// A name such as app/[id]/page.tsx is meant as it stands more often than as a character class.
	if literal := strings.TrimPrefix(glob, "./"); path == literal || strings.HasPrefix(path, literal+"/") {
		return true
	}
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
	return doublestar.MatchUnvalidated(glob, path) || doublestar.MatchUnvalidated(glob+"/**", path)
}

// ValidGlob reports whether Match understands a glob.
func ValidGlob(glob string) bool {
	return strings.TrimSpace(glob) != "" && doublestar.ValidatePattern(filepath.ToSlash(glob))
}
