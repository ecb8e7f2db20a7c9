//go:build !linux && !darwin

package change

import (
	"io/fs"
	"time"
)

// changeTime returns the modification time, since Go's file information has no ctime here.
func changeTime(info fs.FileInfo) time.Time { return info.ModTime() }
