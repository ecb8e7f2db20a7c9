package change

import (
	"context"
	"maps"
	"slices"
	"strings"

	"onscope/internal/evidence/git"
)

// arrival is a set of changes that git can have brought into the work tree, and that the agent did not write.
type arrival struct {
	deltas map[string]git.Delta
	// mayHoldOwn is set for what was fetched during the turn: the agent may have pushed its own work there.
	mayHoldOwn bool
}

// span is the two commits between which an arrival lies. An empty id stands for no commit.
type span struct{ from, to string }

// checkouts returns how the commits that a line stands on differ from the start.
func (h *history) checkouts(ctx context.Context, of line) ([]arrival, error) {
	var spans []span
	for _, base := range of.bases {
		spans = append(spans, span{h.start, base})
	}
	return h.readSpans(ctx, spans)
}

// imports returns what was merged, picked, reverted on request or taken from the stash.
// One that was not used after all does no harm, since it explains nothing.
func (h *history) imports(ctx context.Context) ([]arrival, error) {
	merged, err := h.mergedSpans(ctx)
	if err != nil {
		return nil, err
	}
	arrivals, err := h.readSpans(ctx, slices.Concat(merged, h.pickedSpans(), h.revertedSpans()))
	if err != nil {
		return nil, err
	}
	for _, c := range h.all.fresh {
		if h.isCopy(c) {
			arrivals = append(arrivals, arrival{deltas: c.deltas})
		}
	}
	for _, entry := range h.oldCommits(h.operands(Stash)) {
		deltas, err := h.stashDeltas(ctx, entry)
		if err != nil {
			return nil, err
		}
		arrivals = append(arrivals, arrival{deltas: deltas})
	}
	return arrivals, nil
}

// mergedSpans returns what each line of older commits has gained since it parted from the start.
func (h *history) mergedSpans(ctx context.Context) ([]span, error) {
	if h.start == "" {
		return nil, nil
	}
	var spans []span
	for _, base := range slices.Concat(h.all.bases, h.lineOf(h.repo.Noted("MERGE_HEAD")...).bases) {
		if base == h.start {
			continue
		}
		fork, err := h.repo.MergeBase(ctx, h.start, base)
		if err != nil {
			return nil, err
		}
		spans = append(spans, span{fork, base})
		// After a checkout of an older commit, what the start had gained can be merged in again.
		spans = append(spans, span{fork, h.start})
	}
	return spans, nil
}

func (h *history) pickedSpans() []span {
	var spans []span
	inProgress := slices.Concat(h.repo.Noted("CHERRY_PICK_HEAD"), h.repo.Noted("REBASE_HEAD"))
	for _, c := range h.oldCommits(append(h.operands(Pick), inProgress...)) {
		spans = append(spans, span{c.parent(), c.id})
	}
	return spans
}

func (h *history) revertedSpans() []span {
	ids := h.operands(Revert)
	for _, c := range h.all.fresh {
		// Git writes this line itself, also where no hook saw the command.
		if _, rest, found := strings.Cut(c.Message, "This reverts commit "); found {
			ids = append(ids, rest[:min(len(rest), len(c.id))])
		}
	}
	var spans []span
	for _, c := range slices.Backward(h.oldCommits(ids)) {
		spans = append(spans, span{c.id, c.parent()})
	}
	// `git checkout HEAD~1 -- FILE` is a revert too.
	for _, c := range h.oldCommits(h.operands(Combine)) {
		spans = append(spans, span{h.start, c.id})
	}
	// An agent that reverts a test or a fix of its own accord answers for that.
	if len(spans) == 0 || h.activity.RevertAsked == nil || !h.activity.RevertAsked() {
		return nil
	}
	return spans
}

// oldCommits returns those of some commits that the turn did not make, oldest first.
func (h *history) oldCommits(ids []string) []*commit {
	var old []*commit
	for _, id := range ids {
		if c := h.commit(id); c != nil && !c.fresh {
			old = append(old, c)
		}
	}
	slices.SortStableFunc(old, func(a, b *commit) int { return a.at.Compare(b.at) })
	return old
}

func (c *commit) parent() string {
	if len(c.Parents) == 0 {
		return ""
	}
	return c.Parents[0]
}

// stashDeltas returns what an entry of the stash holds. Its third parent, if it has one, holds the untracked files.
func (h *history) stashDeltas(ctx context.Context, entry *commit) (map[string]git.Delta, error) {
	deltas, err := h.repo.Diff(ctx, entry.parent(), entry.id)
	if err != nil || len(entry.Parents) < 3 {
		return deltas, err
	}
	untracked, err := h.repo.Diff(ctx, "", entry.Parents[2])
	maps.Copy(deltas, untracked)
	return deltas, err
}

func (h *history) readSpans(ctx context.Context, spans []span) ([]arrival, error) {
	var arrivals []arrival
	for i, s := range spans {
		if s.from == s.to || slices.Contains(spans[:i], s) {
			continue
		}
		deltas, err := h.diff(ctx, s)
		if err != nil {
			return nil, err
		}
		arrivals = append(arrivals, arrival{deltas, h.cameDuringTurn(s.to)})
	}
	return arrivals, nil
}

func (h *history) diff(ctx context.Context, s span) (map[string]git.Delta, error) {
	if s == (span{h.start, h.status.Head}) {
		return h.moved, nil
	}
	return h.repo.Diff(ctx, s.from, s.to)
}

// ownDeltas returns each path's version before the first and after the last commit that was written during the turn.
func (h *history) ownDeltas() map[string]git.Delta {
	own := map[string]git.Delta{}
	for _, c := range h.all.fresh {
		if h.isCopy(c) {
			continue
		}
		for path, delta := range c.deltas {
			if earlier, touched := own[path]; touched {
				delta.Old = earlier.Old
			}
			own[path] = delta
		}
	}
	return own
}
