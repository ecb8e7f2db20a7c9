package git

import (
	"path/filepath"
	"slices"

	"onscope/internal/system/files"
)

// FoldersDownTo lists the folders from the root of dir's project down to dir. In a monorepo each may have settings.
func FoldersDownTo(dir string) []string {
	root := ProjectRoot(dir)
	folders := []string{root}
	for dir = files.Resolve(dir); len(dir) > len(root); dir = filepath.Dir(dir) {
		folders = slices.Insert(folders, 1, dir)
	}
	return folders
}
