// Package git runs the git program so that it writes nothing, runs nothing that
// a repository's config names, and answers the same whatever the user's settings.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

var (
	missing = locale.T("git was not found; install it, or add it to PATH",
		"找不到 git，請安裝或將它加入 PATH", "找不到 git，请安装或将它加入 PATH")
	timedOut = locale.T("git %s did not answer in time", "git %s 未在時限內回應", "git %s 未在时限内响应")
	failed   = locale.T("git %s failed: %s", "git %s 失敗：%s", "git %s 失败：%s")
)

// Repo is one work tree.
type Repo struct {
	Root string
	// settings are further config overrides, as key and value.
	settings [][2]string
}

// Command prepares a git command in the work tree. Commands that compare file
// contents, such as status, also need [Repo.WithoutFilters].
func (r Repo) Command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"--no-optional-locks", "--no-pager", "--no-replace-objects"}, args...)...)
	cmd.Dir = r.Root
	cmd.Env = r.environment()
	// A child of a killed git may hold the pipes open.
	cmd.WaitDelay = 200 * time.Millisecond
	return cmd
}

func (r Repo) environment() []string {
	// A git hook's variables would point every command at another repository or index.
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"}, name)
	})
	// No protocol is allowed, because a partial clone would otherwise fetch, through a helper of its choice.
	env = append(env, "LC_ALL=C", "GIT_TERMINAL_PROMPT=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
	settings := append([][2]string{
		{"core.fsmonitor", ""}, {"core.hooksPath", os.DevNull}, {"log.showSignature", "false"},
		{"color.ui", "false"}, {"core.quotePath", "false"}, {"core.trustctime", "true"}, {"core.checkStat", "default"},
	}, r.settings...)
	// The user's own overrides, such as safe.directory in a container, keep their places in front.
	var inherited int
	_, _ = fmt.Sscan(os.Getenv("GIT_CONFIG_COUNT"), &inherited)
	for i, setting := range settings {
		env = append(env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", inherited+i, setting[0]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", inherited+i, setting[1]))
	}
	return append(env, fmt.Sprintf("GIT_CONFIG_COUNT=%d", inherited+len(settings)))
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

// WithoutFilters returns the same work tree with every configured content filter switched off.
func (r Repo) WithoutFilters(ctx context.Context) (Repo, error) {
	keys, err := r.Records(ctx, "config", "-z", "--name-only", "--get-regexp", `^filter\.`)
	if err != nil && !IsNo(err) {
		return r, err
	}
	for _, key := range keys {
		driver := key[:strings.LastIndexByte(key, '.')]
		r.settings = append(r.settings, [2]string{driver + ".clean", ""}, [2]string{driver + ".process", ""}, [2]string{driver + ".required", "false"})
	}
	return r, nil
}

// IsNo reports whether git exited 1, which its queries use to say "there is none".
func IsNo(err error) bool {
	var exit *exec.ExitError
	return errors.As(err, &exit) && exit.ExitCode() == 1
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
