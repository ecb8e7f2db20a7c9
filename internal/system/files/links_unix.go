//go:build unix

package files

import "syscall"

// HasOtherNames reports whether a file is hard-linked.
func HasOtherNames(path string) bool {
	var stat syscall.Stat_t
	return syscall.Stat(path, &stat) == nil && stat.Nlink > 1
}
