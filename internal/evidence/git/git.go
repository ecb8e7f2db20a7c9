// Package git runs the git program so that it writes nothing, runs nothing that
// a repository's config names, and answers the same whatever the user's settings.
package git

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"time"

	"onscope/internal/text/plain"
)

// Repo is one work tree.
type Repo struct {
	Root string
	// Index, if set, is the index file to read instead of the work tree's own.
	Index string
	// Cache, if set, is a private folder for answers that seldom change. Each saves a git process.
	Cache string
	// overrides are config settings beside those that every command gets.
	overrides []setting
}

// Command prepares a git command in the work tree. Commands that compare file
// contents, such as status, also need [Repo.WithoutFilters].
func (r Repo) Command(ctx context.Context, args ...string) *exec.Cmd {
	global := []string{"--no-optional-locks", "--no-pager", "--no-replace-objects"}
	cmd := exec.CommandContext(ctx, "git", slices.Concat(global, r.configFlags(), args)...)
	cmd.Dir = r.Root
	cmd.Env = r.environment()
	// A child of a killed git may hold the pipes open.
	cmd.WaitDelay = 200 * time.Millisecond
	return cmd
}

// Output runs git and returns its stdout.
func (r Repo) Output(ctx context.Context, args ...string) ([]byte, error) {
	out, err := r.Command(ctx, args...).Output()
	return out, describe(ctx, args[0], err)
}

// Line runs git and returns its one line of output.
func (r Repo) Line(ctx context.Context, args ...string) (string, error) {
	out, err := r.Output(ctx, args...)
	return string(bytes.TrimSpace(out)), err
}

// Records runs git with -z among its arguments, and returns the records.
func (r Repo) Records(ctx context.Context, args ...string) ([]string, error) {
	out, err := r.Output(ctx, args...)
	return splitRecords(out), err
}

func splitRecords(out []byte) []string {
	if len(out) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
}

// IsNo reports whether git exited 1, which its queries use to say "there is none".
func IsNo(err error) bool { return exitCode(err) == 1 }

// exitCode returns the code with which git exited, or -1 if the error is of another kind.
func exitCode(err error) int {
	var exit *exec.ExitError
	if errors.As(err, &exit) {
		return exit.ExitCode()
	}
	return -1
}

// exitError shows what git said, and still unwraps to its exit status.
type exitError struct{ *exec.ExitError }

func (e exitError) Unwrap() error { return e.ExitError }

func (e exitError) Error() string {
	if said := plain.Squeeze(string(e.Stderr)); said != "" {
		return plain.Clip(said, 400)
	}
	return e.ExitError.Error()
}

func describe(ctx context.Context, subcommand string, err error) error {
	var exit *exec.ExitError
	switch {
	case err == nil:
		return nil
	case errors.Is(err, exec.ErrNotFound):
		return missing.With()
	case ctx.Err() != nil:
		return timedOut.With(subcommand)
	case errors.As(err, &exit):
		return failed.With(subcommand, exitError{exit})
	}
	return failed.With(subcommand, err)
}
