package files

import (
	"os"
	"syscall"
)

// HasOtherNames reports whether a file is hard-linked.
func HasOtherNames(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var info syscall.ByHandleFileInformation
	return syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &info) == nil && info.NumberOfLinks > 1
}
