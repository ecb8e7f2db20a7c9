package git

import (
	"context"
	"strings"

	"onscope/internal/system/files"
)

// Branch returns the name of the branch that is checked out, or "" if there is none.
func (r Repo) Branch(ctx context.Context) string {
	if !r.Exists() {
		return ""
	}
	name, _ := r.Line(ctx, "symbolic-ref", "--quiet", "--short", "HEAD")
	return name
}

// OtherWorktrees returns the HEAD and the root of each other work tree of the repository, detached ones included.
func (r Repo) OtherWorktrees(ctx context.Context) ([]Ref, error) {
	out, err := r.Output(ctx, "worktree", "list", "--porcelain")
	var heads []Ref
	var root string
	for line := range strings.SplitSeq(string(out), "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "worktree":
			root = files.Resolve(value)
		case "HEAD":
			if root != r.Root {
				heads = append(heads, Ref{Commit: value, Worktree: root})
			}
		}
	}
	return heads, err
}
