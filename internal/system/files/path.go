package files

import (
	"os"
	"path/filepath"
	"strings"
)

// maxLinks is the kernel's own limit on a chain of symbolic links.
const maxLinks = 40

// Resolve returns where a write to path would land: it follows symbolic links, also when the file does not exist yet.
func Resolve(path string) string {
	for range maxLinks {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return asSpelledOnDisk(resolved, pathOnDisk)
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

// asSpelledOnDisk gives a path the disk's own letter case, so that `cd ~/code/PAY` does not make a second project.
// The system's answer is taken for nothing else: of a hard link, it may give another name.
func asSpelledOnDisk(path string, ask func(string) string) string {
	if spelled := ask(path); strings.EqualFold(spelled, path) {
		return spelled
	}
	return path
}
