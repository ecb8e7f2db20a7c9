//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

// isolate gives the program a session of its own, so that it has no terminal and its processes
// can be signalled together.
// They are asked to end before they are killed, because a client ends the commands that it has detached.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
}

// sweep kills what is left of the program's process group. Mostly nothing is, and the call fails.
func sweep(cmd *exec.Cmd) { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
