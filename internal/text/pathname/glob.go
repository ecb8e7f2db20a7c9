package pathname

import (
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Match reports whether a path relative to the root matches one of the globs, read as in .gitignore:
// a folder covers all below it, and a glob without a slash applies at any depth.
func Match(globs []string, path string) bool {
	for _, glob := range globs {
		glob = strings.TrimSuffix(filepath.ToSlash(glob), "/")
		// A name such as app/[id]/page.tsx is meant as it stands more often than as a character class.
		if literal := strings.TrimPrefix(glob, "./"); path == literal || strings.HasPrefix(path, literal+"/") {
			return true
		}
		if !strings.Contains(glob, "/") {
			glob = "**/" + glob
		}
		glob = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
		if doublestar.MatchUnvalidated(glob, path) || doublestar.MatchUnvalidated(glob+"/**", path) {
			return true
		}
	}
	return false
}

// ValidGlob reports whether Match understands a glob.
func ValidGlob(glob string) bool {
	return strings.TrimSpace(glob) != "" && doublestar.ValidatePattern(filepath.ToSlash(glob))
}
