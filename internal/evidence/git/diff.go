package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Delta is one path's versions in two commits.
type Delta struct{ Old, New Blob }

// rawDiff are the flags for the output that cutDeltas reads.
var rawDiff = []string{"-r", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=all"}

// Diff returns the paths that differ between two commits. An empty id stands for no commit.
func (r Repo) Diff(ctx context.Context, from, to string) (map[string]Delta, error) {
	if from == to {
		return nil, nil
	}
	return r.diff(ctx, []string{"diff-tree"}, from, to)
}

// Staged returns the paths that differ between a commit and the index. An empty id stands for no commit.
func (r Repo) Staged(ctx context.Context, from string) (map[string]Delta, error) {
	// Even this command compares a file that is as new as the index with its entry, through its filter.
	unfiltered, err := r.WithoutFilters(ctx)
	if err != nil {
		return nil, err
	}
	return unfiltered.diff(ctx, []string{"diff-index", "--cached", "--diff-filter=u"}, from)
}

func (r Repo) diff(ctx context.Context, command []string, commits ...string) (map[string]Delta, error) {
	if none := slices.Index(commits, ""); none >= 0 {
		emptyTree, err := r.Line(ctx, "hash-object", "-t", "tree", "--stdin")
		if err != nil {
			return nil, err
		}
		commits[none] = emptyTree
	}
	records, err := r.Records(ctx, slices.Concat(command, rawDiff, commits, []string{"--"})...)
	deltas, _ := cutDeltas(records)
	return deltas, err
}

// cutDeltas reads the records of a raw diff, such as ":100644 100644 OLD NEW M" and a path, and returns the rest.
// A merge has a colon, a mode and an id more for each further parent.
func cutDeltas(records []string) (deltas map[string]Delta, rest []string) {
	deltas = map[string]Delta{}
	for ; len(records) >= 2; records = records[2:] {
		meta := strings.TrimSpace(records[0])
		parents := len(meta) - len(strings.TrimLeft(meta, ":"))
		fields := strings.Fields(meta[parents:])
		if parents == 0 || len(fields) != 2*parents+3 {
			break
		}
		modes := fields[:parents+1]
		ids := fields[parents+1:]
		deltas[records[1]] = Delta{blobOf(modes[0], ids[0]), blobOf(modes[parents], ids[parents])}
	}
	return deltas, records
}

// Resolution says which side of a conflict a merge of texts keeps.
type Resolution string

// The ways to resolve a conflict.
const (
	KeepOurs   Resolution = "--ours"
	KeepTheirs Resolution = "--theirs"
	KeepBoth   Resolution = "--union"
)

// MergeText returns ours with the changes that lead from base to theirs.
func (r Repo) MergeText(ctx context.Context, ours, base, theirs string, keep Resolution) (string, error) {
	dir, err := os.MkdirTemp("", "onscope-merge-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	names := []string{filepath.Join(dir, "ours"), filepath.Join(dir, "base"), filepath.Join(dir, "theirs")}
	for i, text := range []string{ours, base, theirs} {
		if err := os.WriteFile(names[i], []byte(text), 0o600); err != nil {
			return "", err
		}
	}
	merged, err := r.Output(ctx, append([]string{"merge-file", "--stdout", string(keep)}, names...)...)
	return string(merged), err
}
