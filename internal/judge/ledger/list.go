package ledger

import (
	"context"
	"slices"
	"sync"
	"time"

	"onscope/internal/check/outstanding"
	"onscope/internal/evidence/change"
	"onscope/internal/evidence/git"
	"onscope/internal/work"
)

const (
	// maxOtherRefs and maxStashes bound the search for an item that the work tree does not show. The newest are read.
	maxOtherRefs = 30
	maxStashes   = 5
	// longestTurn is how long before an item was taken down its code may have been committed.
	longestTurn = 7 * 24 * time.Hour
)

// List returns what is owed, the oldest first, and closes what the code shows to be done or gone.
// An item that there is no time to look for stays.
func (l Ledger) List(ctx context.Context) ([]work.OwedItem, error) {
	items, err := l.store().List()
	if len(items) == 0 {
		return nil, err
	}
	search := l.newSearch(ctx)
	var closed []work.OwedItem
	var ids []string
	for i, item := range items {
		if !outstanding.IsInCode(item) || ctx.Err() != nil {
			continue
		}
		found, stands := search.here.Holds(item)
		items[i] = found
		if !stands && !search.standsElsewhere(item) && ctx.Err() == nil {
			closed = append(closed, item)
			ids = append(ids, item.ID)
		}
	}
	if len(closed) > 0 {
		// The list is right even if it cannot be saved, as in a read-only sandbox. The next look closes them again.
		_ = l.store().Update(ctx, func(stored []work.OwedItem) []work.OwedItem {
			return withoutSettled(stored, notRenewed(stored, closed))
		})
	}
	return l.inForce(withoutSettled(items, ids)), nil
}

// notRenewed returns the ids of the closed items that no other session has taken down again meanwhile.
func notRenewed(stored, closed []work.OwedItem) []string {
	var ids []string
	for _, item := range closed {
		isSame := func(other work.OwedItem) bool { return other.ID == item.ID && other.Time.Equal(item.Time) }
		if slices.ContainsFunc(stored, isSame) {
			ids = append(ids, item.ID)
		}
	}
	return ids
}

// place is somewhere beside this work tree where unfinished work can lie: a branch, a stash or another work tree.
type place struct {
	code    outstanding.Code
	changed time.Time
	// shared is the code where its history parts from this work tree's.
	shared func() (outstanding.Code, error)
}

// search looks for items that this work tree does not show. It asks git only when there is one.
type search struct {
	Ledger
	here   outstanding.Code
	branch func() string
	places func() ([]place, error)
}

func (l Ledger) newSearch(ctx context.Context) search {
	return search{
		Ledger: l,
		here:   l.codeIn(change.TreeOnDisk(l.Root)),
		branch: sync.OnceValue(func() string { return l.repo().Branch(ctx) }),
		places: sync.OnceValues(func() ([]place, error) { return l.otherPlaces(ctx) }),
	}
}

func (l Ledger) codeIn(tree work.Tree) outstanding.Code {
	return outstanding.Code{Tree: tree, Options: l.Config.Options()}
}

// standsElsewhere reports whether an item is only out of sight. A place counts if it brought the fault in.
// One that shares the fault with our own history does not: this work tree has then put it right.
func (s search) standsElsewhere(item work.OwedItem) bool {
	places, err := s.places()
	if err != nil {
		return true
	}
	for _, p := range places {
		if p.changed.Before(item.Time.Add(-longestTurn)) {
			continue
		}
		if _, stands := p.code.Holds(item); !stands {
			continue
		}
		shared, err := p.shared()
		if err != nil {
			return true
		}
		if _, inherited := shared.Holds(item); !inherited && !s.isRedoneHere(item, shared) {
			return true
		}
	}
	return false
}

// isRedoneHere reports whether the item's own branch has a finished version of new code, whose unfinished one
// lingers in a stash or on a remote after an amend.
func (s search) isRedoneHere(item work.OwedItem, shared outstanding.Code) bool {
	return item.Branch == s.branch() && item.Evidence.Root == s.Root && s.here.Has(item) && !shared.Has(item)
}

func (l Ledger) otherPlaces(ctx context.Context) ([]place, error) {
	repo := l.repo()
	if !repo.Exists() {
		return nil, nil
	}
	head, err := repo.Resolve(ctx, "HEAD")
	if err != nil {
		return nil, err
	}
	refs, err := l.tips(ctx)
	if err != nil {
		return nil, err
	}
	var places []place
	for _, ref := range refs {
		p := place{code: l.codeIn(change.TreeOfCommit(repo, ref.Commit)), changed: ref.Committed}
		if ref.Worktree != "" {
			p = place{code: l.codeIn(change.TreeOnDisk(ref.Worktree)), changed: time.Now()}
		}
		p.shared = sync.OnceValues(func() (outstanding.Code, error) {
			var base string
			var err error
			if head != "" {
				base, err = repo.MergeBase(ctx, head, ref.Commit)
			}
			return l.codeIn(change.TreeOfCommit(repo, base)), err
		})
		places = append(places, p)
	}
	return places, nil
}

// tips lists the other work trees, the branches, the newest tags and remote branches, and the stashes.
func (l Ledger) tips(ctx context.Context) ([]git.Ref, error) {
	repo := l.repo()
	refs, err := repo.Refs(ctx)
	if err != nil {
		return nil, err
	}
	tips, err := repo.OtherWorktrees(ctx)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(refs, func(a, b git.Ref) int { return b.Committed.Compare(a.Committed) })
	for i, ref := range refs {
		// A local branch is always read, since it may be the only copy of the work.
		isWorthReading := ref.IsBranch || i < maxOtherRefs
		if ref.Worktree == "" && isWorthReading {
			tips = append(tips, ref)
		}
	}
	stashes, err := repo.Stashes(ctx, maxStashes)
	for _, stash := range stashes {
		tips = append(tips, git.Ref{Commit: stash, Committed: time.Now()})
		// Untracked files are stashed in a commit of their own.
		if untracked, _ := repo.Resolve(ctx, stash+"^3"); untracked != "" {
			tips = append(tips, git.Ref{Commit: untracked, Committed: time.Now()})
		}
	}
	return tips, err
}
