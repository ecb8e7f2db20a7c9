package launch

import (
	"context"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"onscope/internal/agent"
	"onscope/internal/system/child"
	"onscope/internal/system/sandbox"
)

// relay keeps the signals that ask a process to end from ending onscope, which must still clean up and report.
// While the command runs they are passed on to it; before and after, they cancel what onscope is doing.
type relay struct {
	ending  []os.Signal
	arrived chan os.Signal
	// relayed is set once the command has been asked to end.
	relayed bool
}

func newRelay() *relay {
	ending := child.EndingSignals()
	r := &relay{ending: ending, arrived: make(chan os.Signal, len(ending))}
	signal.Notify(r.arrived, ending...)
	return r
}

func (r *relay) close() { signal.Stop(r.arrived) }

// interruptible returns a context that the next signal cancels.
func (r *relay) interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, r.ending...)
}

// confinement is a sandbox, and the paths that it makes unwritable. The zero value is none.
type confinement struct {
	backend sandbox.Backend
	paths   []string
}

// execute runs a launch to its end, and returns its exit code: 128+N after signal N, as a shell has it.
func (r *relay) execute(s Setting, launch agent.Launch, within confinement) (int, error) {
	argv := append([]string{launch.Program}, launch.Args...)
	send := child.Signal
	if within.backend != "" {
		wrapped, err := within.backend.Wrap(argv, within.paths...)
		if err != nil {
			return 0, err
		}
		defer wrapped.Close()
		argv = wrapped.Argv
		send = wrapped.Signal
	}
	if len(r.arrived) > 0 {
		return 0, stoppedEarly.With()
	}
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env = launch.Env
	cmd.Stdin = s.Stdin
	cmd.Stdout = s.Stdout
	cmd.Stderr = s.Stderr
	// A server that the agent left running may hold a pipe open.
	cmd.WaitDelay = time.Second
	if err := cmd.Start(); err != nil {
		return 0, cannotStart.With(launch.Program, err)
	}
	err := r.wait(cmd, send)
	if launch.Finish != nil {
		if problem := launch.Finish(); problem != nil {
			s.Warn(problem)
		}
	}
	if cmd.ProcessState == nil {
		return 0, err
	}
	if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal()), nil
	}
	return cmd.ProcessState.ExitCode(), nil
}

func (r *relay) wait(cmd *exec.Cmd, send func(*os.Process, os.Signal) error) error {
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for {
		select {
		case err := <-ended:
			return err
		case received := <-r.arrived:
			r.relayed = true
			// The terminal has sent its Ctrl-C to the command too, and many programs take a second one as "abort".
			fromKeyboard := received == os.Interrupt || received == syscall.SIGQUIT
			if !fromKeyboard || !inForeground() {
				// The command may just have ended.
				_ = send(cmd.Process, received)
			}
		}
	}
}
