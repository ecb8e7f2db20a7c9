package git

import (
	"context"
	"strconv"
	"strings"
)

// MaxCommits bounds the commits that are read of one range. The newest are kept.
const MaxCommits = 1000

// Commit is one commit, and how it differs from its only parent. A merge has no deltas.
type Commit struct {
	ID      string
	Message string
	Deltas  map[string]Delta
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
	out, err := r.Output(ctx, append(args, "--")...)
	return strings.Fields(string(out)), err
}

// Commits reads commits by their ids, in the order given, with one process.
func (r Repo) Commits(ctx context.Context, ids []string) ([]Commit, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	cmd := r.Command(ctx, "diff-tree", "--stdin", "--always", "--root", "--encoding=UTF-8", "--format=%H%x00%B",
		"-r", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=all")
	cmd.Stdin = strings.NewReader(strings.Join(ids, "\n") + "\n")
	out, err := cmd.Output()
	if err != nil {
		return nil, describe(ctx, "diff-tree", err)
	}
	var commits []Commit
	for records := splitRecords(out); len(records) >= 2; {
		commit := Commit{ID: records[0], Message: strings.TrimSpace(records[1])}
		commit.Deltas, records = cutDeltas(records[2:])
		commits = append(commits, commit)
	}
	return commits, nil
}

// cutDeltas reads the records of a raw diff, such as ":100644 100644 OLD NEW M" and a path, and returns the rest.
func cutDeltas(records []string) (deltas map[string]Delta, rest []string) {
	deltas = map[string]Delta{}
	for ; len(records) >= 2; records = records[2:] {
		meta, isDelta := strings.CutPrefix(strings.TrimSpace(records[0]), ":")
		fields := strings.Fields(meta)
		if !isDelta || len(fields) != 5 {
			break
		}
		deltas[records[1]] = Delta{blobOf(fields[0], fields[2]), blobOf(fields[1], fields[3])}
	}
	return deltas, records
}

func splitRecords(out []byte) []string {
	if len(out) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
}
