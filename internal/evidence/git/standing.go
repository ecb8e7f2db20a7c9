package git

import (
	"context"
	"maps"
	"slices"
	"time"

	"onscope/internal/work"
)

// questionTimeout bounds one question to a Standing.
const questionTimeout = 5 * time.Second

// Standing tells what a work tree has committed and pushed.
type Standing struct{ Repo Repo }

// StandingOf returns the Standing of a project, or nil if it is no work tree.
func StandingOf(root string) work.Repository {
	if repo := (Repo{Root: root}); repo.Exists() {
		return Standing{repo}
	}
	return nil
}

// Uncommitted lists the modified and untracked files.
func (s Standing) Uncommitted() (paths []string, known bool) {
	ctx, cancel := context.WithTimeout(context.Background(), questionTimeout)
	defer cancel()
	status, err := s.Repo.Status(ctx)
	return slices.Sorted(maps.Keys(status.Dirty)), err == nil
}

// IsPushed reports whether a remote-tracking branch holds a commit.
func (s Standing) IsPushed(revision string) (pushed, known bool) {
	unpushed, err := s.ask("rev-list", "--max-count=1", revision, "--not", "--remotes", "--")
	return err == nil && unpushed == "", err == nil
}

// HasCommit reports whether an id, which may be abbreviated, is that of a commit.
func (s Standing) HasCommit(id string) (exists, known bool) {
	_, err := s.ask("rev-parse", "--verify", "--quiet", "--end-of-options", id+"^{commit}")
	return err == nil, err == nil || IsNo(err)
}

func (s Standing) ask(args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), questionTimeout)
	defer cancel()
	return s.Repo.Line(ctx, args...)
}
