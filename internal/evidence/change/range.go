package change

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"onscope/internal/evidence/git"
	"onscope/internal/work"
)

// Range is a commit, and what is compared with it.
type Range struct {
	Repo git.Repo
	// Base is empty before the first commit.
	Base string
	// Head is empty for the working tree or, if Staged is set, for the index.
	Head   string
	Staged bool
}

// Before returns the project as the base has it.
func (r Range) Before() work.Tree { return commitTree{r.Repo, r.Base} }

// After returns the project as the head, the index or the working tree has it.
func (r Range) After() work.Tree {
	switch {
	case r.Staged:
		return indexTree{r.Repo}
	case r.Head == "":
		return diskTree{r.Repo.Root}
	}
	return commitTree{r.Repo, r.Head}
}

func (r Range) readsDisk() bool { return r.Head == "" && !r.Staged }

// Change reads the changed files and the commits. With a head, it reads only git objects.
func (r Range) Change(ctx context.Context) (*work.Change, error) {
	change := &work.Change{Base: r.Base, Head: r.Head}
	remaining := newBudget()
	err := r.addTo(ctx, change, "", remaining)
	remaining.account(change)
	return change, err
}

func (r Range) addTo(ctx context.Context, change *work.Change, prefix string, remaining *budget) error {
	deltas, tip, err := r.deltas(ctx)
	if err != nil {
		return err
	}
	if err := r.addCommits(ctx, change, tip); err != nil {
		return err
	}
	objects := r.Repo.Objects(ctx)
	defer objects.Close()
	origins := origins{repo: r.Repo, objects: objects, budget: remaining}
	if origins.imports, err = r.merging(ctx, tip); err != nil {
		return err
	}
	for _, path := range ownFirst(slices.Collect(maps.Keys(deltas))) {
		if !remaining.admit(prefix + path) {
			continue
		}
		var after content
		if r.readsDisk() {
			after, _ = remaining.fromDisk(filepath.Join(r.Repo.Root, path))
		} else {
			after = origins.read(deltas[path].New)
		}
		before := origins.before(ctx, path, after, origins.read(deltas[path].Old))
		if file, changed := compare(prefix+path, before, after); changed {
			change.Files = append(change.Files, file)
		}
		// No rule misses the text of a deleted file, yet it may have held tests.
		if before.unfetched && !after.exists && isSource(path) {
			gap := work.Gap{Check: "code", Path: prefix + path, Reason: before.unread, Incomplete: true}
			change.Gaps = append(change.Gaps, gap)
		}
	}
	if err := ctx.Err(); err != nil || !r.readsDisk() {
		return err
	}
	return r.addSubmodules(ctx, change, prefix, remaining)
}

// deltas returns the paths that may differ, and the last commit of the range.
func (r Range) deltas(ctx context.Context) (deltas map[string]git.Delta, tip string, err error) {
	if r.Head != "" {
		deltas, err = r.Repo.Diff(ctx, r.Base, r.Head)
		return deltas, r.Head, err
	}
	if r.Staged {
		if tip, err = r.Repo.Resolve(ctx, "HEAD"); err == nil {
			deltas, err = r.Repo.Staged(ctx, r.Base)
		}
		return deltas, tip, err
	}
	status, err := r.Repo.Status(ctx)
	if err != nil {
		return nil, "", err
	}
	committed, err := r.Repo.Diff(ctx, r.Base, status.Head)
	deltas = make(map[string]git.Delta, len(status.Dirty))
	for path, inHead := range status.Dirty {
		deltas[path] = git.Delta{Old: inHead}
	}
	maps.Copy(deltas, committed)
	return deltas, status.Head, err
}

// merging returns what a merge that is about to be committed brings: the other branch's work is not this commit's.
func (r Range) merging(ctx context.Context, tip string) ([]arrival, error) {
	if !r.Staged || tip == "" {
		return nil, nil
	}
	var arrivals []arrival
	for _, other := range r.Repo.Noted("MERGE_HEAD") {
		fork, err := r.Repo.MergeBase(ctx, tip, other)
		if err != nil {
			return nil, err
		}
		deltas, err := r.Repo.Diff(ctx, fork, other)
		if err != nil {
			return nil, err
		}
		arrivals = append(arrivals, arrival{deltas: deltas})
	}
	return arrivals, nil
}

func (r Range) addCommits(ctx context.Context, change *work.Change, tip string) error {
	ids, err := r.Repo.Between(ctx, r.Base, tip)
	if err != nil {
		return err
	}
	commits, err := r.Repo.Commits(ctx, ids)
	for _, one := range commits {
		change.Commits = append(change.Commits, describeCommit(one.ID, one.Message, one.Deltas, ""))
	}
	return err
}

func (r Range) addSubmodules(ctx context.Context, change *work.Change, prefix string, remaining *budget) error {
	roots, err := r.Repo.Submodules(ctx)
	if err != nil {
		return err
	}
	for _, root := range roots {
		inner := Range{Repo: git.Repo{Root: root}}
		if inner.Base, err = inner.Repo.Resolve(ctx, "HEAD"); err != nil {
			return err
		}
		if err := inner.addTo(ctx, change, prefix+prefixOf(r.Repo.Root, root), remaining); err != nil {
			return err
		}
	}
	return nil
}
