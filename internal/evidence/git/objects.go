package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

var (
	// ErrTooLarge is returned for an object above the limit that the caller set.
	ErrTooLarge = errors.New("object too large")
	// ErrNoObject is returned for a name under which the repository holds no object of the kind that was asked for.
	ErrNoObject = errors.New("no such object")
)

// maxCommitSize bounds a commit's header and message.
const maxCommitSize = 4 << 20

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
func (o *Objects) Blob(name string, limit int64) ([]byte, error) { return o.read("blob", name, limit) }

// Header is what a commit says of itself.
type Header struct {
	Parents []string
	// Author is the name, address and date, all of which a rebase or a cherry-pick keeps.
	Author    string
	Committed time.Time
	Message   string
}

// Header reads a commit without its files.
func (o *Objects) Header(id string) (Header, error) {
	data, err := o.read("commit", id, maxCommitSize)
	return parseHeader(string(data)), err
}

func parseHeader(commit string) Header {
	fields, message, _ := strings.Cut(commit, "\n\n")
	header := Header{Message: message}
	for line := range strings.SplitSeq(fields, "\n") {
		name, value, _ := strings.Cut(line, " ")
		words := strings.Fields(value)
		switch {
		case name == "parent" && isID(value):
			header.Parents = append(header.Parents, value)
		case name == "author":
			header.Author = value
		case name == "committer" && len(words) >= 2:
			header.Committed = unixTime(words[len(words)-2])
		}
	}
	return header
}

func (o *Objects) read(kind, name string, limit int64) ([]byte, error) {
	data, err := o.ask(kind, name, limit)
	if err == nil || errors.Is(err, ErrNoObject) {
		return data, err
	}
	// Starting again is quicker than reading past a huge object.
	o.Close()
	switch {
	case errors.Is(err, ErrTooLarge):
		return nil, err
	case errors.Is(err, io.EOF) && o.ctx.Err() == nil:
		// In a partial clone, git dies of an object that it may not fetch.
		return nil, ErrNoObject
	}
	return nil, describe(o.ctx, "cat-file", err)
}

func (o *Objects) ask(wanted, name string, limit int64) ([]byte, error) {
	if strings.ContainsAny(name, "\r\n") {
		return nil, ErrNoObject
	}
	if err := o.start(); err != nil {
		return nil, err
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
		return nil, ErrNoObject
	}
	if size > limit {
		return nil, ErrTooLarge
	}
	// A newline follows the contents.
	data := make([]byte, size+1)
	if _, err := io.ReadFull(o.replies, data); err != nil {
		return nil, err
	}
	if kind != wanted {
		return nil, ErrNoObject
	}
	return data[:size], nil
}

func (o *Objects) start() error {
	if o.cmd != nil {
		return nil
	}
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
	o.cmd = cmd
	o.requests = requests
	o.replies = bufio.NewReader(replies)
	return nil
}

// Close ends the git process.
func (o *Objects) Close() {
	if o.cmd == nil {
		return
	}
	// The process has nothing left to tell, so how it ends is of no interest.
	_ = o.cmd.Process.Kill()
	_ = o.cmd.Wait()
	o.cmd = nil
}
