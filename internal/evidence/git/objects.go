package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
)

// ErrTooLarge is returned for an object above the limit that the caller set.
var ErrTooLarge = errors.New("object too large")

// Objects reads many objects through one git process, started on first use.
type Objects struct {
	ctx  context.Context
	repo Repo

	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

// Objects returns a reader, which must be closed.
func (r Repo) Objects(ctx context.Context) *Objects { return &Objects{ctx: ctx, repo: r} }

// Blob returns the contents of a blob, named by its id or as REV:PATH, of at most limit bytes.
func (o *Objects) Blob(name string, limit int64) ([]byte, error) {
	data, err := o.blob(name, limit)
	if err != nil && !errors.Is(err, errNoSuchBlob) {
		// Starting again is quicker than reading past a huge object.
		o.Close()
	}
	if errors.Is(err, ErrTooLarge) {
		return nil, err
	}
	return data, describe(o.ctx, "cat-file", err)
}

var errNoSuchBlob = errors.New("no such object")

func (o *Objects) blob(name string, limit int64) ([]byte, error) {
	if strings.ContainsAny(name, "\r\n") {
		return nil, errNoSuchBlob
	}
	if o.cmd == nil {
		if err := o.start(); err != nil {
			return nil, err
		}
	}
	if _, err := io.WriteString(o.requests, name+"\n"); err != nil {
		return nil, err
	}
	header, err := o.replies.ReadString('\n')
	if err != nil {
		return nil, err
	}
	var (
		id, kind string
		size     int64
	)
	if _, err := fmt.Sscan(header, &id, &kind, &size); err != nil || strings.HasSuffix(header, " missing\n") {
		return nil, errNoSuchBlob
	}
	if size > limit {
		return nil, ErrTooLarge
	}
	data := make([]byte, size+1)
	if _, err := io.ReadFull(o.replies, data); err != nil {
		return nil, err
	}
	if kind != "blob" {
		return nil, errNoSuchBlob
	}
	return data[:size], nil
}

func (o *Objects) start() error {
	cmd := o.repo.Command(o.ctx, "cat-file", "--batch")
	requests, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	o.cmd, o.requests, o.replies = cmd, requests, bufio.NewReader(replies)
	return nil
}

// Close ends the git process.
func (o *Objects) Close() {
	if o.cmd != nil {
		// The process has nothing left to tell, so how it ends is of no interest.
		_, _ = o.cmd.Process.Kill(), o.cmd.Wait()
		o.cmd = nil
	}
}
