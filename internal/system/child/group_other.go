//go:build !unix

package child

import (
	"os/exec"
	"strconv"
)

// isolate makes cancellation end the whole process tree.
func isolate(cmd *exec.Cmd) {
	cmd.Cancel = func() error { return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run() }
}

func sweep(*exec.Cmd) {}
