package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// MaxCommits bounds the commits that are read of one range. The newest are kept.
const MaxCommits = 1000

// Commit is one commit, and how it differs from its first parent.
// A merge has deltas only for the paths in which it differs from all its parents.
type Commit struct {
	ID      string
	Message string
	Deltas  map[string]Delta
}

// Resolve returns the id of the commit that a revision names, or "" if it names none.
func (r Repo) Resolve(ctx context.Context, revision string) (string, error) {
	id, err := r.Line(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", revision+"^{commit}")
	if IsNo(err) {
		return "", nil
	}
	return id, err
}

// ResolveAll returns the ids of the commits that revisions and ranges name. Words that name none are passed over.
func (r Repo) ResolveAll(ctx context.Context, words []string, most int) ([]string, error) {
	// --max-count would undo a --no-walk that stood before it.
	flags := []string{"rev-list", "--max-count=" + strconv.Itoa(most), "--no-walk=unsorted", "--ignore-missing"}
	return r.ids(ctx, slices.Concat(flags, []string{"--end-of-options"}, words))
}

// Between returns the ids of the commits that head has and base lacks, oldest first. An empty id stands for no commit.
func (r Repo) Between(ctx context.Context, base, head string) ([]string, error) {
	if head == "" || head == base {
		return nil, nil
	}
	args := []string{"rev-list", "--reverse", "--topo-order", "--max-count=" + strconv.Itoa(MaxCommits), head}
	if base != "" {
		args = append(args, "^"+base)
	}
	return r.ids(ctx, args)
}

func (r Repo) ids(ctx context.Context, revList []string) ([]string, error) {
	out, err := r.Output(ctx, append(revList, "--")...)
	return strings.Fields(string(out)), err
}

// MergeBase returns the best common ancestor of two commits, or "" if they have none.
func (r Repo) MergeBase(ctx context.Context, one, other string) (string, error) {
	id, err := r.Line(ctx, "merge-base", one, other)
	if IsNo(err) {
		return "", nil
	}
	return id, err
}

// Commits reads commits by their ids, in the order given, with one process.
func (r Repo) Commits(ctx context.Context, ids []string) ([]Commit, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	args := []string{"diff-tree", "--stdin", "--always", "--root", "-c", "--raw"}
	format := []string{"--encoding=UTF-8", "--format=%H%x00%B"}
	cmd := r.Command(ctx, slices.Concat(args, format, rawDiff)...)
	cmd.Stdin = strings.NewReader(strings.Join(ids, "\n") + "\n")
	out, err := cmd.Output()
	if err != nil {
		return nil, describe(ctx, "diff-tree", err)
	}
	var commits []Commit
	for records := splitRecords(out); len(records) >= 2; {
		commit := Commit{ID: records[0], Message: strings.TrimSpace(records[1])}
		records = records[2:]
		if len(records) > 0 && records[0] == "" {
			// An empty record follows the message of a merge.
			records = records[1:]
		}
		commit.Deltas, records = cutDeltas(records)
		commits = append(commits, commit)
	}
	return commits, nil
}

// IsShallow reports whether the repository lacks part of its history.
func (r Repo) IsShallow() bool {
	_, err := os.Stat(filepath.Join(r.CommonDir(), "shallow"))
	return err == nil
}

// WrittenAt returns when an object was put into this repository, if it has not been packed since.
// Unlike a commit's own date, that time is finer than a second, and is not the committer's to choose.
func (r Repo) WrittenAt(id string) (time.Time, bool) {
	if !isID(id) {
		return time.Time{}, false
	}
	info, err := os.Stat(filepath.Join(r.CommonDir(), "objects", id[:2], id[2:]))
	if err != nil {
		return time.Time{}, false
	}
	return info.ModTime(), true
}

// isID reports whether a word is a whole object id, by SHA-1 or SHA-256.
func isID(word string) bool {
	if len(word) != 40 && len(word) != 64 {
		return false
	}
	return strings.Trim(word, "0123456789abcdef") == ""
}
