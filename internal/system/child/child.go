// Package child runs a headless program to its end or to a deadline, and leaves none of its processes behind.
package child

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os/exec"
	"strings"
	"time"
)

const (
	// grace is how long a program has to end by itself once it is told to, and its children to close its output.
	grace = 2 * time.Second
	// maxOutput bounds what is kept of each output stream.
	maxOutput = 16 << 20
)

// Command is a program to run.
type Command struct {
	Argv []string
	Dir  string
	// Env is the whole environment. Of two values for a name, the later wins.
	Env   []string
	Stdin string
	// Output, if set, gets stdout and stderr together, and the Result neither.
	Output io.Writer
}

// Result is how a program ended.
type Result struct {
	Stdout, Stderr string
	// ExitCode is -1 after a signal.
	ExitCode int
}

// Run returns an error if the program could not be started, or the context's if that ended first.
func Run(ctx context.Context, command Command) (Result, error) {
	var stdout, stderr capped
	cmd := exec.CommandContext(ctx, command.Argv[0], command.Argv[1:]...)
	cmd.Dir = command.Dir
	cmd.Env = append([]string{}, command.Env...)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if command.Output != nil {
		cmd.Stdout = command.Output
		cmd.Stderr = command.Output
	}
	if command.Stdin != "" {
		cmd.Stdin = strings.NewReader(command.Stdin)
	}
	cmd.WaitDelay = grace
	isolate(cmd)
	if err := cmd.Start(); err != nil {
		return Result{ExitCode: -1}, err
	}
	err := cmd.Wait()
	sweep(cmd)
	result := Result{Stdout: stdout.kept.String(), Stderr: stderr.kept.String(), ExitCode: cmd.ProcessState.ExitCode()}
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return result, nil
	}
	return result, ctx.Err()
}

// capped keeps the start of a stream.
type capped struct{ kept bytes.Buffer }

func (c *capped) Write(data []byte) (int, error) {
	c.kept.Write(data[:min(len(data), maxOutput-c.kept.Len())])
	return len(data), nil
}
