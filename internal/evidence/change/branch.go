package change

import (
	"context"
	"maps"
	"slices"

	"onscope/internal/evidence/git"
	"onscope/internal/work"
)

func describeCommit(id, message string, deltas map[string]git.Delta, prefix string) work.Commit {
	paths := slices.Sorted(maps.Keys(deltas))
	for i := range paths {
		paths[i] = prefix + paths[i]
	}
	return work.Commit{ID: id, Message: message, Paths: paths}
}

func (c *comparison) isOnOtherBranch(path string) bool {
	made := c.lastCommit[path]
	return made != nil && !slices.Contains(c.history.head.fresh, made)
}

// compareBranch adds the work that was committed to a branch which HEAD has left, as that branch's tip has it.
func (c *comparison) compareBranch(ctx context.Context, tip string) error {
	branch := c.history.lineOf(tip)
	moved, err := c.repo.Diff(ctx, c.history.start, tip)
	if err != nil {
		return err
	}
	origins := c.origins
	if origins.checkouts, err = c.history.checkouts(ctx, branch); err != nil {
		return err
	}
	touched := c.pathsLeftOn(branch)
	for _, path := range ownFirst(slices.Collect(maps.Keys(touched))) {
		made := touched[path]
		delta, differs := moved[path]
		if !differs || !c.budget.admit(c.prefix+path) {
			continue
		}
		atStart, err := c.atStart(path, moved)
		if err != nil {
			return err
		}
		after := origins.read(delta.New)
		if file, changed := compare(c.prefix+path, origins.before(ctx, path, after, atStart...), after); changed {
			file.ChangedAt = made.at
			file.Unattributed = !c.activity.committedAt(made.at) && !c.activity.wrote(c.locate(path))
			c.found.files = append(c.found.files, file)
		}
	}
	return nil
}

// pathsLeftOn returns the last commit of each path whose work on a branch has not reached the work tree.
// Work that was merged, squashed or picked into the work tree is judged as it stands there, where it may be fixed.
func (c *comparison) pathsLeftOn(branch line) map[string]*commit {
	h := c.history
	copied := h.lineOf(h.operands(Squash)...).fresh
	for _, id := range h.operands(Pick) {
		copied = append(copied, h.commit(id))
	}
	touched := map[string]*commit{}
	for _, made := range branch.fresh {
		if slices.Contains(h.head.fresh, made) {
			continue
		}
		for path := range made.deltas {
			_, committedHere := h.moved[path]
			_, dirty := h.status.Dirty[path]
			changedHere := committedHere || dirty
			if !changedHere || !slices.Contains(copied, made) {
				touched[path] = made
			}
		}
	}
	return touched
}
