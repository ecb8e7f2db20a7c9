package verify

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"onscope/internal/check/facts/record"
	"onscope/internal/evidence/git"
	"onscope/internal/evidence/workcopy"
	"onscope/internal/system/child"
	"onscope/internal/system/sandbox"
	"onscope/internal/text/pathname"
	"onscope/internal/text/plain"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

const (
	// maxOutput is how many bytes are kept of the end of a run's output.
	maxOutput = 16 << 10
	// heartbeat is how often the user hears that a run is still going.
	heartbeat = 30 * time.Second
	// maxShown is the length in characters at which a command, or a line of its output, is cut in a sentence.
	maxShown = 300
)

// cannotStartCodes are a shell's exit codes for a program that is not executable or not there. 9009 is cmd's.
var cannotStartCodes = []int{126, 127, 9009}

func maskedLine(text string) string { return secret.Scrub(plain.Squeeze(text), maxShown) }

// environ is ours without what git sets for its hooks: with that, a test's `git add` would stage into the commit.
func environ() []string { return git.WithoutHookVariables(os.Environ()) }

func (v Verifier) runInPlace(ctx context.Context) (*work.VerifyRun, error) {
	return v.execute(ctx, child.Shell(v.Command, v.Folder, environ()))
}

// runInCopy makes a copy for this run alone, so that no run finds what another has built or cached.
func (v Verifier) runInCopy(
	ctx context.Context, versions []workcopy.Replacement, backend sandbox.Backend,
) (*work.VerifyRun, error) {
	copied, err := workcopy.Make(ctx, v.Root, versions...)
	if ctx.Err() != nil && err != nil {
		return nil, interrupted.With()
	}
	if err != nil {
		return nil, noCopy.With(err)
	}
	defer copied.Remove()
	folder := copied.Path(v.Folder)
	// The folder may be one that the change has added.
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, noCopy.With(err)
	}
	command := child.Shell(copied.Redirect(v.Command), folder, copied.Environ(environ()))
	if _, inside := pathname.Within(v.Root, copied.Root); backend != "" && !inside {
		wrapped, err := backend.Wrap(command.Argv, v.Root)
		if err != nil {
			return nil, err
		}
		defer wrapped.Close()
		command.Argv = wrapped.Argv
	}
	run, err := v.execute(ctx, command)
	if err != nil {
		return nil, err
	}
	run.InCopy = true
	// The copy is gone by the time that anyone reads a stack trace.
	run.Output = strings.ReplaceAll(run.Output, copied.Root, v.Root)
	return run, nil
}

// execute returns an error if the command did not start or did not finish.
func (v Verifier) execute(ctx context.Context, command child.Command) (*work.VerifyRun, error) {
	limited, cancel := context.WithTimeout(ctx, v.Timeout)
	defer cancel()
	var output tail
	command.Output = &output
	ran := work.Command{Line: v.Command, Outcome: work.Passed, Start: time.Now()}
	stopBeating := v.beat(ran.Start)
	ended, err := child.Run(limited, command)
	stopBeating()
	ran.End = time.Now()
	ran.Output = output.String()
	switch {
	case ctx.Err() != nil:
		return nil, interrupted.With()
	case errors.Is(limited.Err(), context.DeadlineExceeded):
		// A runner that is told to end may well exit with 0.
		return nil, withLastLine(timedOut.With(v.Timeout), ran.Output)
	case err != nil:
		return nil, err
	case slices.Contains(cannotStartCodes, ended.ExitCode):
		return nil, withLastLine(didNotStart.With(ended.ExitCode), ran.Output)
	case ended.ExitCode != 0:
		ran.Outcome = work.Failed
	}
	run := &work.VerifyRun{
		Outcome: ran.Outcome, ExitCode: ended.ExitCode, Milliseconds: ran.End.Sub(ran.Start).Milliseconds(),
		Output: ran.Output, Ran: ran,
	}
	if record.Outcome(ran) == work.Failed {
		run.Outcome = work.Failed
	}
	return run, nil
}

func withLastLine(problem error, output string) error {
	output = strings.TrimSpace(output)
	if output == "" {
		return problem
	}
	return lastPrinted.With(problem, maskedLine(output[strings.LastIndexByte(output, '\n')+1:]))
}

// beat reports progress until the function that it returns is called.
func (v Verifier) beat(start time.Time) (stop func()) {
	done := make(chan struct{})
	var beating sync.WaitGroup
	beating.Go(func() {
		for ticks := time.Tick(heartbeat); ; {
			select {
			case <-done:
				return
			case <-ticks:
				v.Progress(stillRunning.With(time.Since(start).Round(time.Second), v.Timeout))
			}
		}
	})
	return func() {
		close(done)
		beating.Wait()
	}
}
