package change

import (
	"context"
	"slices"
	"strings"

	"onscope/internal/evidence/git"
)

// history is what git knows of a work tree's life since its baseline.
// Where HEAD has not moved and git was asked nothing unusual, reading it costs only the status.
type history struct {
	graph
	status git.Status
	// moved is how HEAD's files differ from those at the start, for any reason.
	moved map[string]git.Delta
	// visited are the commits at which HEAD has stood.
	visited []string
	// head is HEAD's line, and all that of everything which the turn touched, even if it was undone.
	head, all line
	// branches are the tips that hold fresh commits which HEAD lacks.
	branches []string
	// stashed are the paths that the turn put into the stash, and left there.
	stashed map[string]bool
}

func readHistory(ctx context.Context, b *baseline, objects *git.Objects, activity Activity) (*history, error) {
	h := &history{graph: graph{
		repo: b.repo, objects: objects, activity: activity, since: b.Taken, start: b.Head,
		made: map[string]git.Move{}, commits: map[string]*commit{}, fetched: b.repo.Noted("FETCH_HEAD"),
	}}
	var err error
	if h.status, err = h.repo.Status(ctx); err != nil {
		return nil, err
	}
	if err := h.readReflog(ctx, b); err != nil {
		return nil, err
	}
	h.head = h.lineOf(h.status.Head)
	if b.late && len(h.head.bases) > 0 {
		h.start = h.head.bases[0]
	}
	if h.moved, err = h.repo.Diff(ctx, h.start, h.status.Head); err != nil {
		return nil, err
	}
	if err := h.findBranches(ctx); err != nil {
		return nil, err
	}
	h.all = h.lineOf(slices.Concat(h.visited, []string{h.status.Head}, h.branches, h.operands(Combine, Squash))...)
	if err := h.readDeltas(ctx); err != nil {
		return nil, err
	}
	return h, h.findStashed(ctx)
}

func (h *history) readReflog(ctx context.Context, b *baseline) error {
	moves, err := h.repo.Moves(ctx, b.Reflog)
	includesOlder := b.late || h.repo.HasReftable()
	for _, move := range moves {
		stamp := move.Time
		if written, loose := h.repo.WrittenAt(move.To); loose && move.Kind != git.Visited {
			stamp = written
		}
		if includesOlder && !h.isRecent(stamp) {
			continue
		}
		h.visited = append(h.visited, move.To)
		if move.Kind != git.Visited {
			h.made[move.To] = move
		}
	}
	return err
}

// operands returns the commits that the agent's operations of some kinds named.
func (h *history) operands(kinds ...OperationKind) []string {
	var ids []string
	for _, operation := range h.activity.Operations {
		if slices.Contains(kinds, operation.Kind) {
			ids = append(ids, operation.Commits...)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// findBranches finds the work that was committed and then left, by a checkout or by removing its worktree.
func (h *history) findBranches(ctx context.Context) error {
	isOutside := func(c *commit) bool { return !slices.Contains(h.head.fresh, c) }
	usedWorktree := h.activity.used(Worktree)
	if !usedWorktree && !slices.ContainsFunc(h.lineOf(h.visited...).fresh, isOutside) {
		return nil
	}
	refs, err := h.repo.Refs(ctx)
	for _, ref := range refs {
		ofRemovedWorktree := usedWorktree && ref.IsBranch && h.isRecent(ref.Committed)
		switch {
		case ref.Worktree != "" && git.Repo{Root: ref.Worktree}.Exists():
			// That work tree is judged by itself if the agent entered it, and is somebody else's if not.
		case slices.Contains(h.branches, ref.Commit):
		case ofRemovedWorktree || slices.Contains(h.visited, ref.Commit):
			if tip := h.commit(ref.Commit); tip != nil && tip.fresh && isOutside(tip) {
				h.branches = append(h.branches, tip.id)
			}
		}
	}
	return err
}

func (h *history) readDeltas(ctx context.Context) error {
	ids := make([]string, len(h.all.fresh))
	for i, c := range h.all.fresh {
		ids[i] = c.id
	}
	read, err := h.repo.Commits(ctx, ids)
	for _, one := range read {
		if c := h.commits[one.ID]; c != nil {
			c.deltas = one.Deltas
			c.Message = one.Message
		}
	}
	return err
}

func (h *history) findStashed(ctx context.Context) error {
	if !h.activity.used(Stash) {
		return nil
	}
	ids, err := h.repo.Stashes(ctx, maxStashes)
	if err != nil {
		return err
	}
	h.stashed = map[string]bool{}
	for _, id := range ids {
		if entry := h.commit(id); entry != nil && entry.fresh {
			deltas, err := h.stashDeltas(ctx, entry)
			if err != nil {
				return err
			}
			for path := range deltas {
				h.stashed[path] = true
			}
		}
	}
	return nil
}

// standing returns the fresh commits that HEAD or a branch still holds.
func (h *history) standing(ctx context.Context) []*commit {
	held := h.lineOf(append([]string{h.status.Head}, h.branches...)...).fresh
	pulledOver := slices.ContainsFunc(h.head.bases, h.cameDuringTurn)
	return slices.DeleteFunc(slices.Clone(h.all.fresh), func(c *commit) bool {
		if slices.Contains(held, c) {
			return false
		}
		if !pulledOver {
			return true
		}
		// A commit that was pushed may have come back under somebody else's.
		stands, _ := h.repo.OnSomeRef(ctx, c.id)
		return !stands
	})
}

// cameDuringTurn reports whether a commit is new enough to hold the agent's own work.
func (h *history) cameDuringTurn(id string) bool {
	if id == "" || id == h.start {
		return false
	}
	c := h.commit(id)
	return c != nil && h.isRecent(c.at)
}

func subjectOf(message string) string {
	subject, _, _ := strings.Cut(strings.TrimSpace(message), "\n")
	return subject
}
