//go:build !unix

package child

import (
	"os/exec"
	"syscall"
)

// isolate makes cancellation end the whole process tree.
func isolate(cmd *exec.Cmd) {
	cmd.Cancel = func() error { return Signal(cmd.Process, syscall.SIGTERM) }
}

func sweep(*exec.Cmd) {}
