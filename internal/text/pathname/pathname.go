// Package pathname compares paths as text. It never looks at the disk.
package pathname

import "path/filepath"

// Within returns path relative to root, with forward slashes, if it lies inside root or is root itself.
func Within(root, path string) (string, bool) {
	relative, err := filepath.Rel(root, path)
	if err != nil || !filepath.IsLocal(relative) {
		return "", false
	}
	return filepath.ToSlash(relative), true
}
