//go:build unix

package launch

import (
	"os"

	"golang.org/x/sys/unix"
)

// inForeground reports whether the terminal sends its signals to our process group, which the command shares.
func inForeground() bool {
	terminal, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	defer terminal.Close()
	foreground, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
	ours, ownErr := unix.Getpgid(0)
	return err == nil && ownErr == nil && foreground == ours
}
