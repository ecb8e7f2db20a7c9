package change

import (
	"context"
	"slices"
	"strings"

	"onscope/internal/evidence/git"
)

// origins works out what the agent's work on a file started from: the file as it was, with whatever of
// other people's work git has brought into it since. Only the rest of the difference is the agent's.
type origins struct {
	repo    git.Repo
	objects *git.Objects
	budget  *budget
	// checkouts can replace a file outright, while imports are only ever merged into it.
	checkouts, imports []arrival
	// own is what the turn's own commits changed.
	own map[string]git.Delta
}

func (o origins) read(blob git.Blob) content { return o.budget.fromGit(o.objects, blob) }

// explainsWhole reports, without reading a file, whether a path's version in git is simply somebody else's.
func (o origins) explainsWhole(path string, version git.Blob) bool {
	_, touched := o.own[path]
	return !touched && slices.ContainsFunc(o.checkouts, func(a arrival) bool {
		delta, brought := a.deltas[path]
		return brought && delta.New == version
	})
}

// before returns the version that comes closest to after, of all that git can have made from those at the start.
func (o origins) before(ctx context.Context, path string, after content, atStart ...content) content {
	starts := slices.Clone(atStart)
	for _, checkout := range o.checkouts {
		if old, brought, ok := o.versions(ctx, checkout, path); ok {
			starts = append(starts, brought, o.closestMerge(ctx, after, atStart[0], old, brought))
		}
	}
	if at := slices.IndexFunc(starts, after.equals); at >= 0 {
		return starts[at]
	}
	for _, imported := range o.imports {
		if old, brought, ok := o.versions(ctx, imported, path); ok {
			for i, start := range starts {
				starts[i] = o.closestMerge(ctx, after, start, old, brought)
			}
		}
	}
	return closest(after, starts...)
}

// versions returns the two sides of an arrival's change to a path, without what the agent's own commits put there.
func (o origins) versions(ctx context.Context, a arrival, path string) (old, brought content, ok bool) {
	delta, ok := a.deltas[path]
	if !ok {
		return old, brought, false
	}
	brought = o.read(delta.New)
	if own, touched := o.own[path]; touched && a.mayHoldOwn {
		brought = o.merge(ctx, brought, o.read(own.New), o.read(own.Old), git.KeepOurs)
	}
	return o.read(delta.Old), brought, true
}

// closestMerge returns ours with the change from base to theirs, if that comes closer to after than ours does.
func (o origins) closestMerge(ctx context.Context, after, ours, base, theirs content) content {
	versions := []content{ours}
	for _, keep := range []git.Resolution{git.KeepBoth, git.KeepTheirs, git.KeepOurs} {
		if versions[len(versions)-1].equals(after) {
			break
		}
		versions = append(versions, o.merge(ctx, ours, base, theirs, keep))
	}
	return closest(after, versions...)
}

func (o origins) merge(ctx context.Context, ours, base, theirs content, keep git.Resolution) content {
	switch {
	case ours.equals(base):
		return theirs
	case ours.equals(theirs), base.equals(theirs):
		return ours
	case ours.isText() && theirs.isText() && base.unread.IsZero():
		// If git cannot merge them, the other side's lines are merely taken for new.
		if merged, err := o.repo.MergeText(ctx, ours.text, base.text, theirs.text, keep); err == nil {
			return content{exists: true, text: merged}
		}
	case keep == git.KeepTheirs:
		return theirs
	}
	return ours
}

// closest returns the version that differs from after in the fewest lines, and of those the first.
func closest(after content, versions ...content) content {
	if len(versions) == 1 {
		return versions[0]
	}
	if at := slices.IndexFunc(versions, after.equals); at >= 0 {
		return versions[at]
	}
	distances := make([]int, len(versions))
	for i, version := range versions {
		distances[i] = distance(version.text, after.text)
	}
	return versions[slices.Index(distances, slices.Min(distances))]
}

// distance counts the lines that only one of two texts has.
func distance(one, other string) int {
	surplus := map[string]int{}
	for line := range strings.Lines(one) {
		surplus[line]++
	}
	for line := range strings.Lines(other) {
		surplus[line]--
	}
	total := 0
	for _, count := range surplus {
		total += max(count, -count)
	}
	return total
}
