package files

import (
	"os"
	"path/filepath"
)

// maxLinks is the kernel's own limit on a chain of symbolic links.
const maxLinks = 40

// Resolve returns where a write to path would land: it follows symbolic links, also when the file does not exist yet.
func Resolve(path string) string {
	for range maxLinks {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
		parent := filepath.Dir(path)
		if parent == path {
			break
		}
		target, err := os.Readlink(path)
		if err != nil {
			return filepath.Join(Resolve(parent), filepath.Base(path))
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(Resolve(parent), target)
		}
		path = target
	}
	return path
}
