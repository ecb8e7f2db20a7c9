package git

import (
	"context"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"onscope/internal/system/files"
)

// lastingRefs are the refs that keep a commit alive.
var lastingRefs = []string{"refs/heads", "refs/tags", "refs/remotes"}

// Ref is a branch, a remote's branch or a lightweight tag.
type Ref struct {
	Commit    string
	Committed time.Time
	IsBranch  bool
	// Worktree is the root of the work tree that has the branch checked out, if any has.
	Worktree string
}

// Refs lists the refs that point straight at a commit.
func (r Repo) Refs(ctx context.Context) ([]Ref, error) {
	const format = "--format=%(objectname) %(committerdate:unix) %(refname) %(worktreepath)"
	out, err := r.Output(ctx, append([]string{"for-each-ref", format}, lastingRefs...)...)
	var refs []Ref
	for line := range strings.SplitSeq(string(out), "\n") {
		if fields := strings.SplitN(line, " ", 4); len(fields) == 4 && fields[1] != "" {
			isBranch := strings.HasPrefix(fields[2], "refs/heads/")
			refs = append(refs, Ref{fields[0], unixTime(fields[1]), isBranch, fields[3]})
		}
	}
	return refs, err
}

// OnSomeRef reports whether a branch or a tag still leads to a commit.
func (r Repo) OnSomeRef(ctx context.Context, commit string) (bool, error) {
	ref, err := r.Line(ctx, append([]string{"for-each-ref", "--count=1", "--contains", commit}, lastingRefs...)...)
	return ref != "", err
}

// Stashes returns the ids of the newest entries of the stash.
func (r Repo) Stashes(ctx context.Context, most int) ([]string, error) {
	limit := "--max-count=" + strconv.Itoa(most)
	return r.ids(ctx, []string{"rev-list", "--walk-reflogs", limit, "--ignore-missing", "refs/stash"})
}

// Noted returns the commits that git has noted in a file such as MERGE_HEAD or FETCH_HEAD. It starts no process.
func (r Repo) Noted(name string) []string {
	text, _ := files.ReadText(filepath.Join(r.GitDir(), name))
	var ids []string
	for line := range strings.Lines(text) {
		if id, _, _ := strings.Cut(strings.TrimSpace(line), "\t"); isID(id) {
			ids = append(ids, id)
		}
	}
	return ids
}
