// Package sandbox starts a command for which the operating system makes some paths unwritable.
//
// It protects those paths and nothing else: the command may still read everything,
// write elsewhere and use the network, as a coding agent's client must.
package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// Backend is a means of making paths unwritable.
type Backend string

// The backends.
const (
	Bubblewrap Backend = "bubblewrap"
	Landlock   Backend = "landlock"
	// Seatbelt is macOS's sandbox-exec. It has never been run by this project's tests.
	Seatbelt Backend = "sandbox-exec"
)

// Limits of a sandbox.
const (
	// MaxPaths is how many paths can be protected at once. Each is a mount, and each mount slows the next.
	MaxPaths = 1000
	// StartTimeout bounds the trial start of one backend.
	StartTimeout = 10 * time.Second
)

// Unprotected says what the backend leaves open.
func (b Backend) Unprotected() locale.Message {
	switch {
	case b == Landlock:
		return landlockLimits.With()
	case b == Seatbelt:
		return seatbeltLimits.With()
	case os.Geteuid() == 0:
		return rootLimits.With()
	}
	return mountLimits.With()
}

// Detect returns the best backend that really starts here and refuses a trial write, or an
// error that says why each failed.
// Given backends, it tries only those: see [Need.Backends].
func Detect(ctx context.Context, only ...Backend) (Backend, error) {
	var failures error
	for _, backend := range platformBackends() {
		if len(only) > 0 && !slices.Contains(only, backend) {
			continue
		}
		err := backend.try(ctx)
		if err == nil {
			return backend, nil
		}
		if err = because.With(backend, err); failures != nil {
			err = andAlso.With(failures, err)
		}
		failures = err
	}
	if failures == nil {
		failures = unsupported.With()
	}
	return "", unavailable.With(failures)
}

func (b Backend) try(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "onscope-sandbox-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	self, err := os.Executable()
	if err != nil {
		return err
	}
	wrapped, err := b.Wrap([]string{self, HelperCommand, trialStep, dir}, dir)
	if err != nil {
		return err
	}
	defer wrapped.Close()
	ctx, cancel := context.WithTimeout(ctx, StartTimeout)
	defer cancel()
	trial := exec.CommandContext(ctx, wrapped.Argv[0], wrapped.Argv[1:]...)
	trial.WaitDelay = time.Second
	output, err := trial.CombinedOutput()
	if string(output) == trialPassed {
		return err
	}
	said := strings.TrimPrefix(plain.Squeeze(string(output)), "onscope: ")
	return errors.New(plain.Line(plain.Clip(cmp.Or(said, fmt.Sprint(trial.ProcessState)), 300)))
}

// Wrapped is a command inside a sandbox. Start Argv as the command itself would be started: its folder,
// environment, streams and terminal pass through, and so does its exit code (128+N after signal N under bubblewrap).
type Wrapped struct {
	Argv []string

	backend Backend
	scratch string
}

// Wrap prepares a command for which the paths, which must exist, are unwritable. Call Close when it has ended.
//
// Under Landlock nothing new can be made directly in a folder above a protected path, such as
// the home folder. Create first whatever the command needs there.
func (b Backend) Wrap(argv []string, paths ...string) (*Wrapped, error) {
	if len(argv) == 0 {
		return nil, noCommand.With()
	}
	// A missing program is reported from here, where the error can still be told from the program's own.
	if _, err := exec.LookPath(argv[0]); err != nil && filepath.Base(argv[0]) == argv[0] {
		return nil, notFound.With(argv[0])
	}
	paths, err := protectable(paths)
	if err != nil {
		return nil, err
	}
	if b == Seatbelt {
		return &Wrapped{Argv: seatbeltCommand(paths, argv), backend: b}, nil
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	wrapped := &Wrapped{backend: b}
	temp := files.Resolve(os.TempDir())
	if b == Landlock && slices.ContainsFunc(paths, func(path string) bool { return holds(temp, path) }) {
		if wrapped.scratch, err = os.MkdirTemp(temp, "onscope-"); err != nil {
			return nil, err
		}
	}
	wrapped.Argv = slices.Concat([]string{self, HelperCommand, string(b), wrapped.scratch}, paths, []string{"--"}, argv)
	return wrapped, nil
}

// Signal sends a signal to the command itself. Bubblewrap would not pass it on.
func (w *Wrapped) Signal(started *os.Process, signal os.Signal) error {
	if w.backend == Bubblewrap {
		return signalChild(started, signal)
	}
	return started.Signal(signal)
}

// Close removes the temporary folder that the command may have been given.
func (w *Wrapped) Close() error { return os.RemoveAll(w.scratch) }

// protectable resolves the paths, and drops each that lies within another.
func protectable(paths []string) ([]string, error) {
	resolved := map[string]bool{}
	for _, path := range paths {
		target, err := filepath.Abs(path)
		if err == nil {
			target, err = filepath.EvalSymlinks(target)
		}
		if err != nil {
			return nil, cannotProtect.With(path, err)
		}
		resolved[target] = true
	}
	var outermost []string
	for path := range resolved {
		if !slices.ContainsFunc(ancestors(path), func(dir string) bool { return resolved[dir] }) {
			outermost = append(outermost, path)
		}
	}
	if len(outermost) > MaxPaths {
		return nil, tooMany.With(len(outermost), MaxPaths)
	}
	slices.Sort(outermost)
	return outermost, nil
}

// ancestors returns the folders above a path, nearest first.
func ancestors(path string) []string {
	var dirs []string
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return dirs
}

func holds(dir, path string) bool { return slices.Contains(ancestors(path), dir) }
