package git

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"onscope/internal/system/files"
)

// Delta is one path's versions in two commits.
type Delta struct{ Old, New Blob }

// Diff returns the paths that differ between two commits. An empty id stands for no commit.
func (r Repo) Diff(ctx context.Context, from, to string) (map[string]Delta, error) {
	if from == to {
		return nil, nil
	}
	var err error
	for _, side := range []*string{&from, &to} {
		if *side == "" && err == nil {
			*side, err = r.Line(ctx, "hash-object", "-t", "tree", "--stdin")
		}
	}
	if err != nil {
		return nil, err
	}
	records, err := r.Records(ctx, "diff-tree", "-r", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=all", from, to)
	deltas, _ := cutDeltas(records)
	return deltas, err
}

// Commit returns the id of the commit that a revision names, or "" if it names none.
func (r Repo) Commit(ctx context.Context, revision string) (string, error) {
	id, err := r.Line(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", revision+"^{commit}")
	if IsNo(err) {
		return "", nil
	}
	return id, err
}

// IsShallow reports whether the repository lacks part of its history.
func (r Repo) IsShallow() bool {
	_, err := os.Stat(filepath.Join(r.CommonDir(), "shallow"))
	return err == nil
}

// OnSomeRef reports whether a branch or a tag still leads to a commit.
func (r Repo) OnSomeRef(ctx context.Context, commit string) (bool, error) {
	ref, err := r.Line(ctx, "for-each-ref", "--count=1", "--contains", commit, "refs/heads", "refs/tags", "refs/remotes")
	return ref != "", err
}

// Move is one step of HEAD.
type Move struct {
	From, To string
	// Time is cut to the second.
	Time time.Time
	// Authored is set for a new commit made here, as opposed to one that was merged, picked or checked out.
	Authored bool
}

// maxReflog bounds how much of the end of the reflog is read.
const maxReflog = 1 << 20

func (r Repo) reflogPath() string { return filepath.Join(r.GitDir(), "logs", "HEAD") }

// ReflogSize marks the present place in HEAD's reflog, for Moves.
func (r Repo) ReflogSize() int64 {
	info, err := os.Stat(r.reflogPath())
	if err != nil {
		return 0
	}
	return info.Size()
}

// Moves returns HEAD's steps after a place in the reflog, oldest first. It is empty where there is no reflog file.
func (r Repo) Moves(after int64) []Move {
	size := r.ReflogSize()
	if size <= after {
		return nil
	}
	var moves []Move
	for line := range strings.Lines(files.Tail(r.reflogPath(), min(size-after, maxReflog))) {
		head, message, _ := strings.Cut(line, "\t")
		fields := strings.Fields(head)
		if len(fields) < 4 || len(fields[0]) != len(fields[1]) || strings.Trim(fields[0]+fields[1], "0123456789abcdef") != "" {
			continue
		}
		seconds, _ := strconv.ParseInt(fields[len(fields)-2], 10, 64)
		action, _, _ := strings.Cut(message, ":")
		authored := action == "commit" || action == "commit (amend)" || action == "commit (initial)" || action == "revert"
		moves = append(moves, Move{blobOf("", fields[0]).ID, blobOf("", fields[1]).ID, time.Unix(seconds, 0), authored})
	}
	return moves
}

// MovesByDate stands in for Moves without a reflog: the commits from one head to another that were made since a time.
func (r Repo) MovesByDate(ctx context.Context, from, to string, since time.Time) ([]Move, error) {
	args := []string{"rev-list", "--reverse", "--first-parent", "--no-merges", "--parents", "--timestamp", "--max-age=" + strconv.FormatInt(since.Unix(), 10), to}
	if from != "" {
		args = append(args, "^"+from)
	}
	out, err := r.Output(ctx, args...)
	var moves []Move
	for line := range strings.Lines(string(out)) {
		// A first commit has no parent to fill the third field.
		if fields := append(strings.Fields(line), ""); len(fields) >= 3 {
			seconds, _ := strconv.ParseInt(fields[0], 10, 64)
			moves = append(moves, Move{fields[2], fields[1], time.Unix(seconds, 0), true})
		}
	}
	return moves, err
}
