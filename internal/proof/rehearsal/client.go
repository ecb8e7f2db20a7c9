// Package rehearsal starts a real client for doctor and the acceptance card, and says plainly how a start went wrong.
package rehearsal

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"onscope/internal/agent"
	"onscope/internal/system/child"
	"onscope/internal/text/plain"
)

// maxQuoted bounds, in bytes, how much of a client's last words a message repeats.
const maxQuoted = 400

// Client is an installed client.
type Client struct {
	*agent.Client
	Path string
	// Timeout bounds each run.
	Timeout time.Duration
}

// Find looks for a client on PATH.
func Find(client *agent.Client, timeout time.Duration) (Client, error) {
	path, err := exec.LookPath(client.Program)
	if err != nil {
		return Client{}, notInstalled.With(client.Title, client.Program)
	}
	return Client{client, path, timeout}, nil
}

// Run runs the client, or a program that starts it, to its end. Any exit code but 0 is an error.
func (c Client) Run(ctx context.Context, run agent.Invocation) (child.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	argv := append([]string{run.Program}, run.Args...)
	ended, err := child.Run(ctx, child.Command{Argv: argv, Dir: run.Dir, Env: run.Environ()})
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return ended, timedOut.With(c.Title, c.Timeout)
	case errors.Is(err, context.Canceled):
		return ended, interrupted.With()
	case err != nil:
		return ended, cannotStart.With(c.Title, err)
	case ended.ExitCode != 0:
		return ended, crashed.With(c.Title, ended.ExitCode, lastWords(ended))
	}
	return ended, nil
}

// NeverCalled is the error for a run that ended well without a request to the scripted model.
func (c Client) NeverCalled(ended child.Result) error {
	return neverCalled.With(c.Title, lastWords(ended))
}

func lastWords(ended child.Result) any {
	for _, output := range []string{ended.Stderr, ended.Stdout} {
		if words := plain.Squeeze(plain.Tail(output, maxQuoted)); words != "" {
			return plain.Line(words)
		}
	}
	return saidNothing
}

// Folder makes a private temporary folder, and returns its path without symbolic links, as clients report it.
func Folder() (path string, remove func(), err error) {
	made, err := os.MkdirTemp("", "onscope-")
	if err != nil {
		return "", nil, err
	}
	remove = func() { _ = os.RemoveAll(made) }
	if path, err = filepath.EvalSymlinks(made); err != nil {
		remove()
	}
	return path, remove, err
}

// TempEnv points a program's temporary files at a folder, so that they go with it.
func TempEnv(dir string) []string { return []string{"TMPDIR=" + dir, "TEMP=" + dir, "TMP=" + dir} }
