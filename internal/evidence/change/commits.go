package change

import (
	"context"
	"maps"
	"slices"

	"onscope/internal/evidence/git"
	"onscope/internal/work"
)

func readCommits(ctx context.Context, repo git.Repo, ids []string, prefix string) ([]work.Commit, error) {
	commits, err := repo.Commits(ctx, ids)
	var described []work.Commit
	for _, commit := range commits {
		paths := slices.Sorted(maps.Keys(commit.Deltas))
		for i := range paths {
			paths[i] = prefix + paths[i]
		}
		described = append(described, work.Commit{ID: commit.ID, Message: commit.Message, Paths: paths})
	}
	return described, err
}

// ownCommits returns the commits that the agent made and that still stand.
func (c *comparison) ownCommits(ctx context.Context) ([]work.Commit, error) {
	var ids []string
	for _, move := range c.history.authored {
		if _, busy := c.activity.busyAt(move.Time); !busy && !c.activity.Everything {
			continue
		}
		if move.To == c.history.status.Head || c.history.leftBehind(ctx, commitRange{last: move.To}) {
			ids = append(ids, move.To)
		}
	}
	return readCommits(ctx, c.history.repo, ids, c.prefix)
}
