package change

import (
	"onscope/internal/system/files"
	"onscope/internal/work"
)

// OnDisk returns the project at root as it stands now.
func OnDisk(root string) work.Tree { return diskTree{root: files.Resolve(root)} }
