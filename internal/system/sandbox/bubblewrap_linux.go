package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// enterBubblewrap becomes bwrap, which stays outside the sandbox as the command's parent.
func enterBubblewrap(paths, argv []string) error {
	if _, err := exec.LookPath("bwrap"); err != nil {
		return notFound.With("bwrap")
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	// No new session, so that the command keeps the terminal.
	command := []string{"bwrap", "--die-with-parent", "--dev-bind", "/", "/"}
	if os.Geteuid() == 0 {
		// Root would keep the power to answer "read-only file system" with a remount.
		command = append(command, "--cap-drop", "CAP_SYS_ADMIN")
	}
	for _, path := range paths {
		command = append(command, "--ro-bind", path, path)
	}
	// Ctrl-C reaches bwrap too. It would die of it, and take along a command that meant to carry on or to clean up.
	if err := maskSignals(unix.SIG_BLOCK); err != nil {
		return err
	}
	return become(append(append(command, "--", self, HelperCommand, releaseStep), argv...))
}

func release(argv []string) error {
	if err := maskSignals(unix.SIG_UNBLOCK); err != nil {
		return err
	}
	return become(argv)
}

// maskSignals blocks or unblocks, for the program that this thread becomes, the signals that ask a process to end.
func maskSignals(how int) error {
	runtime.LockOSThread()
	var set unix.Sigset_t
	for _, signal := range []syscall.Signal{unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGTERM} {
		set.Val[0] |= 1 << (signal - 1)
	}
	return unix.PthreadSigmask(how, &set, nil)
}

// signalChild signals the one child of bwrap, waiting for it if bwrap has only just started.
func signalChild(parent *os.Process, signal os.Signal) error {
	for deadline := time.Now().Add(StartTimeout); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if err := parent.Signal(syscall.Signal(0)); err != nil {
			return err
		}
		if child, found := childOf(parent.Pid); found {
			defer child.Release() //nolint:errcheck // it only closes a descriptor
			return child.Signal(signal)
		}
	}
	return parent.Kill()
}

// childOf reads every process's parent, since /proc/PID/task/TID/children is missing from some kernels.
func childOf(parent int) (*os.Process, bool) {
	// The pattern is well formed.
	statuses, _ := filepath.Glob("/proc/[0-9]*/status")
	for _, path := range statuses {
		status, err := os.ReadFile(path)
		if err != nil || !strings.Contains(string(status), fmt.Sprintf("\nPPid:\t%d\n", parent)) {
			continue
		}
		if pid, err := strconv.Atoi(filepath.Base(filepath.Dir(path))); err == nil {
			child, err := os.FindProcess(pid)
			return child, err == nil
		}
	}
	return nil, false
}
