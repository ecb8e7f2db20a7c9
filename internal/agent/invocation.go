package agent

import (
	"context"
	"os"
	"os/exec"
	"syscall"
	"time"

	"onscope/internal/system/child"
)

// graceTime is how long a client that was asked to end may take before it is killed.
const graceTime = 2 * time.Second

// Invocation is one way to start a client.
type Invocation struct {
	// Program is the executable: a name to look up on PATH, or a path.
	Program string
	Args    []string
	// Dir is the working folder. Empty means onscope's own.
	Dir string
	// Env is the whole environment. Nil means onscope's own.
	Env []string
}

// Environ returns the invocation's environment with further NAME=VALUE entries, which win.
func (i Invocation) Environ(more ...string) []string {
	if i.Env == nil {
		return append(os.Environ(), more...)
	}
	return append(i.Env[:len(i.Env):len(i.Env)], more...)
}

// Command prepares the process. When ctx is done it is asked to end, and killed if it does not.
func (i Invocation) Command(ctx context.Context) *exec.Cmd {
	cmd := exec.CommandContext(ctx, i.Program, i.Args...)
	cmd.Dir = i.Dir
	cmd.Env = i.Env
	// A client from npm is a wrapper that passes SIGTERM on, but would leave its child behind if it were killed.
	cmd.Cancel = func() error { return child.Signal(cmd.Process, syscall.SIGTERM) }
	cmd.WaitDelay = graceTime
	return cmd
}
