//go:build unix

package snapshot

import (
	"os"

	"golang.org/x/sys/unix"
)

// blockSize is the unit of st_blocks.
const blockSize = 512

func lstat(path string) (entry, error) { return lstatAt(unix.AT_FDCWD, path, path) }

func lstatAt(dir int, name, path string) (entry, error) {
	var stat unix.Stat_t
	err := uninterrupted(func() error { return unix.Fstatat(dir, name, &stat, unix.AT_SYMLINK_NOFOLLOW) })
	if err != nil {
		return entry{}, err
	}
	mode := uint32(stat.Mode) //nolint:unconvert // 16 bits on macOS
	e := entry{path: path, mode: mode &^ unix.S_IFMT, uid: stat.Uid, gid: stat.Gid}
	switch mode & unix.S_IFMT {
	case unix.S_IFREG:
		e.kind = regularFile
		e.size = stat.Size
		e.stamp = stamp{ctime: stat.Ctim.Nano(), mtime: stat.Mtim.Nano(), inode: stat.Ino}
		if stat.Size-stat.Blocks*blockSize > MaxHoles {
			e.problem = mostlyHoles
		}
	case unix.S_IFDIR:
		e.kind = folder
	case unix.S_IFLNK:
		e.kind = link
	default:
		e.kind = special
		e.mode = mode
	}
	return e, nil
}

// open follows no link, and does not wait if a FIFO has just taken the file's place.
// It goes round os.Open, which costs four more system calls a file to set up polling.
func open(path string, flags int) (fd int, err error) {
	err = uninterrupted(func() (err error) {
		fd, err = unix.Open(path, flags|unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_NOCTTY|unix.O_CLOEXEC, 0)
		return err
	})
	return fd, err
}

// openedFolder spares the kernel the walk of a whole path for each name.
type openedFolder struct {
	*os.File
	fd int
}

func openFolder(path string) (openedFolder, error) {
	fd, err := open(path, unix.O_DIRECTORY)
	if err != nil {
		return openedFolder{}, err
	}
	return openedFolder{os.NewFile(uintptr(fd), path), fd}, nil
}

func (f openedFolder) lstat(name, path string) (entry, error) { return lstatAt(f.fd, name, path) }

// source is an open file.
type source int

func openSource(path string) (source, error) {
	fd, err := open(path, 0)
	return source(fd), err
}

func (s source) Read(buffer []byte) (n int, err error) {
	err = uninterrupted(func() (err error) {
		n, err = unix.Read(int(s), buffer)
		return err
	})
	return max(n, 0), err
}

func (s source) Close() error { return unix.Close(int(s)) }

// uninterrupted repeats a call that one of the runtime's own signals broke off, as happens on network file systems.
func uninterrupted(call func() error) error {
	for {
		if err := call(); err != unix.EINTR { //nolint:errorlint // a system call returns a bare Errno
			return err
		}
	}
}
