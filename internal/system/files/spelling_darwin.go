package files

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// pathOnDisk returns the kernel's path for a file, or "".
func pathOnDisk(path string) string {
	fd, err := unix.Open(path, unix.O_EVTONLY|unix.O_NONBLOCK|unix.O_NOCTTY|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer unix.Close(fd)
	buffer := new([unix.PathMax]byte)
	var pinner runtime.Pinner
	pinner.Pin(buffer)
	defer pinner.Unpin()
	if _, err := unix.FcntlInt(uintptr(fd), unix.F_GETPATH, int(uintptr(unsafe.Pointer(buffer)))); err != nil {
		return ""
	}
	return unix.ByteSliceToString(buffer[:])
}
