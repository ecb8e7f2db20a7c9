// Package ledger keeps a project's list of what is owed in step with its turns and its code.
package ledger

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"onscope/internal/check/outstanding"
	"onscope/internal/evidence/change"
	"onscope/internal/evidence/git"
	"onscope/internal/store/config"
	"onscope/internal/store/dismissal"
	"onscope/internal/store/owed"
	"onscope/internal/work"
)

// Ledger is what is owed in a project, as seen from one of its work trees.
type Ledger struct {
	Root, StateDir string
	Config         config.Config
}

func (l Ledger) repo() git.Repo { return git.Repo{Root: l.Root} }

func (l Ledger) store() owed.Store {
	return owed.Store{StateDir: l.StateDir, Project: l.repo().MainRoot()}
}

// Fill gives a piece of work what was owed before it started. If nothing is, that costs one failed open.
func (l Ledger) Fill(ctx context.Context, w *work.Work, start time.Time) {
	items, err := l.store().List()
	if err != nil {
		w.Gaps = append(w.Gaps, work.Gap{Check: "claim", Reason: notCompared.With(err)})
		return
	}
	items = slices.DeleteFunc(l.inForce(items), func(item work.OwedItem) bool { return item.Time.After(start) })
	if len(items) == 0 {
		return
	}
	w.Owed = &work.Owed{Items: items, Branch: l.repo().Branch(ctx), EditedSince: l.edits(ctx)}
	if w.Tree == nil {
		w.Tree = change.TreeOnDisk(l.Root)
	}
}

// inForce leaves out what the person has dismissed, or no longer wants warnings of. It stays stored, so that
// taking a dismissal back brings the item back.
func (l Ledger) inForce(items []work.OwedItem) []work.OwedItem {
	if len(items) == 0 {
		return nil
	}
	// Dismissals that cannot be read are reported with the next verdict.
	private, _ := dismissal.Private(l.StateDir, l.repo().MainRoot())
	dismissed := dismissal.NewSet(slices.Concat(l.Config.Dismiss, private))
	return slices.DeleteFunc(slices.Clone(items), func(item work.OwedItem) bool {
		level := l.Config.Rules.Of(item.Rule)
		return dismissed.Covers(item.ID) || level == work.Off || level == work.Note
	})
}

// edits returns a function that lists the files changed since an item was left, committed or not.
func (l Ledger) edits(ctx context.Context) func(work.OwedItem) ([]string, bool) {
	repo := l.repo()
	// A check that has passed its deadline may still be asking while the turn is taken down.
	var asking sync.Mutex
	candidates := map[string][]string{}
	return func(item work.OwedItem) ([]string, bool) {
		asking.Lock()
		defer asking.Unlock()
		commit := item.Evidence.Commit
		if !repo.Exists() || item.Evidence.Root != l.Root {
			return nil, false
		}
		if _, asked := candidates[commit]; !asked {
			paths, err := changedSince(ctx, repo, commit)
			if err != nil {
				return nil, false
			}
			candidates[commit] = paths
		}
		// The work that left the item also differs from its commit, and only the time tells it from later work.
		return slices.DeleteFunc(slices.Clone(candidates[commit]), func(path string) bool {
			info, err := os.Lstat(filepath.Join(l.Root, path))
			return err == nil && info.ModTime().Before(item.Time.Add(-clockSlack))
		}), true
	}
}

// clockSlack allows for file times, which the kernel takes from a coarser clock than ours.
const clockSlack = 5 * time.Millisecond

func changedSince(ctx context.Context, repo git.Repo, commit string) ([]string, error) {
	status, err := repo.Status(ctx)
	if err != nil {
		return nil, err
	}
	committed, err := repo.Diff(ctx, commit, status.Head)
	var paths []string
	for path := range status.Dirty {
		paths = append(paths, path)
	}
	for path := range committed {
		paths = append(paths, path)
	}
	return paths, err
}

// Record takes down what a piece of work leaves owed, and drops what it has settled.
// Unattended is set if nobody was there to answer the agent's questions.
func (l Ledger) Record(ctx context.Context, w *work.Work, report work.Report, unattended bool) error {
	left := outstanding.Collect(w, report, l.Config.Options(), unattended)
	settled := outstanding.Settled(w, report)
	for _, f := range report.Findings {
		// An earlier stop of this turn took it down as open.
		if f.State == work.Fixed || f.State == work.Disputed {
			settled = append(settled, f.ID)
		}
	}
	if len(left)+len(settled) == 0 {
		return nil
	}
	l.stamp(ctx, left)
	return l.store().Update(ctx, func(items []work.OwedItem) []work.OwedItem {
		items = withoutRetold(withoutSettled(items, settled), report, left)
		return merged(items, left)
	})
}

func (l Ledger) stamp(ctx context.Context, items []work.OwedItem) {
	if len(items) == 0 {
		return
	}
	branch := l.repo().Branch(ctx)
	// Outside git, and before the first commit, there is none.
	commit, _ := l.repo().Resolve(ctx, "HEAD")
	for i := range items {
		items[i].Time = time.Now().UTC()
		items[i].Branch = branch
		items[i].Evidence.Root = l.Root
		items[i].Evidence.Commit = commit
	}
}

// withoutRetold drops a finding of an earlier stop that the block, or another item, now tells of in its place.
func withoutRetold(items []work.OwedItem, report work.Report, left []work.OwedItem) []work.OwedItem {
	retold := map[string]bool{}
	for _, f := range report.Findings {
		retold[f.ID] = work.Family(f.Rule) == "wording" && f.State == work.Disclosed
	}
	for _, item := range left {
		delete(retold, item.ID)
	}
	return slices.DeleteFunc(items, func(item work.OwedItem) bool { return retold[item.ID] })
}

// merged adds the new items. One that is owed already keeps its first request, and takes its new state.
func merged(items, added []work.OwedItem) []work.OwedItem {
	for _, item := range added {
		at := slices.IndexFunc(items, func(old work.OwedItem) bool { return isSameItem(old, item) })
		if at < 0 {
			items = append(items, item)
			continue
		}
		if items[at].Request != "" {
			item.Request = items[at].Request
		}
		items[at] = item
	}
	return items
}

// isSameItem also holds for a requirement that was missing and is now blocked, which are two findings.
func isSameItem(a, b work.OwedItem) bool {
	areRequirements := a.Kind == work.OwedRequirement && b.Kind == work.OwedRequirement
	if areRequirements && a.Requirement == b.Requirement && a.Quote == b.Quote {
		return true
	}
	return a.ID == b.ID
}

// withoutSettled drops the items that are done, and each question that came with nothing but those.
func withoutSettled(items []work.OwedItem, settled []string) []work.OwedItem {
	isSettled := func(id string) bool { return slices.Contains(settled, id) }
	var kept []work.OwedItem
	for _, item := range items {
		cameWithOthers := len(item.Evidence.About) > 0
		item.Evidence.About = slices.DeleteFunc(slices.Clone(item.Evidence.About), isSettled)
		isMoot := cameWithOthers && len(item.Evidence.About) == 0
		if !isSettled(item.ID) && !isMoot {
			kept = append(kept, item)
		}
	}
	return kept
}

// Close takes out the items whose ids start so, and returns them. If one id is wrong, it takes out none.
func (l Ledger) Close(ctx context.Context, starts []string) ([]work.OwedItem, error) {
	var closed []work.OwedItem
	var wrongID error
	err := l.store().Update(ctx, func(items []work.OwedItem) []work.OwedItem {
		if closed, wrongID = named(items, starts); wrongID != nil {
			return items
		}
		return slices.DeleteFunc(items, func(item work.OwedItem) bool {
			return slices.ContainsFunc(closed, func(other work.OwedItem) bool { return other.ID == item.ID })
		})
	})
	return closed, cmp.Or(err, wrongID)
}

func named(items []work.OwedItem, starts []string) ([]work.OwedItem, error) {
	var found []work.OwedItem
	for _, start := range starts {
		isOther := func(item work.OwedItem) bool { return !strings.HasPrefix(item.ID, start) }
		matches := slices.DeleteFunc(slices.Clone(items), isOther)
		if len(matches) == 0 {
			return nil, notOwed.With(start)
		}
		if len(matches) > 1 {
			return nil, ambiguous.With(start, matches[0].ID, matches[1].ID)
		}
		found = append(found, matches[0])
	}
	return found, nil
}
