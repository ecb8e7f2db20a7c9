package snapshot

import (
	"context"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"
)

// Diff is what changed since a snapshot. Its slices are never nil.
type Diff struct {
	Changes    []Change
	NotCovered []Gap
	Scope      Scope
}

// Changed reports whether anything that is covered changed.
func (d Diff) Changed() bool { return len(d.Changes) > 0 }

// Incomplete reports whether something that the snapshot covers could not be examined now.
// An incomplete diff without changes is no verdict.
func (d Diff) Incomplete() bool {
	return slices.ContainsFunc(d.NotCovered, func(gap Gap) bool { return gap.Lost })
}

// Diff compares the snapshot with the present. It reads only the files that their change time cannot vouch for.
func (s *Snapshot) Diff(ctx context.Context, options Options) (Diff, error) {
	before := *s
	if before.exclude(options.Exclude); !slices.Equal(before.excluded, s.excluded) {
		before.entries = slices.DeleteFunc(slices.Clone(s.entries), func(e *entry) bool { return underAny(before.excluded, e.path) })
	}
	meter := startMeter(options.Progress)
	defer meter.stop()
	trusted := &before
	if options.Rehash {
		trusted = nil
	}
	present := scan(ctx, before.roots, before.excluded, trusted, meter)
	var unread []*entry
	for old, now := range pairs(before.entries, present) {
		switch {
		case old == nil || now == nil || old.kind != regularFile || now.kind != regularFile || old.size != now.size || old.value == "":
		case !options.Rehash && old.stamp == now.stamp && old.stamp.vouches(s.taken):
			now.value = old.value
		case now.problem == "":
			unread = append(unread, now)
		}
	}
	hashAll(ctx, unread, meter)
	if err := ctx.Err(); err != nil {
		return Diff{}, err
	}
	diff := before.compare(present)
	diff.Scope.Rehashed = options.Rehash
	return diff, nil
}

// pairs yields the entries of two sorted lists side by side, with nil where one list lacks an entry.
func pairs(before, after []*entry) iter.Seq2[*entry, *entry] {
	return func(yield func(old, now *entry) bool) {
		for i, j := 0, 0; i < len(before) || j < len(after); {
			order := -1
			if i == len(before) {
				order = 1
			} else if j < len(after) {
				order = compareEntries(before[i], after[j])
			}
			var old, now *entry
			if order <= 0 {
				old, i = before[i], i+1
			}
			if order >= 0 {
				now, j = after[j], j+1
			}
			if !yield(old, now) {
				return
			}
		}
	}
}

// place identifies an entry.
type place struct{ path, item string }

// blindSpots holds the folders and repositories whose inside was not seen, before or now.
type blindSpots map[place]bool

// hide reports whether an entry that only one side has may just have been out of sight on the other.
func (b blindSpots) hide(e *entry) bool {
	if len(b) == 0 {
		return false
	}
	if e.item != "" && (b[place{e.path, repositoryItem}] || b[place{path: e.path}]) {
		return true
	}
	for child, dir := e.path, filepath.Dir(e.path); dir != child; child, dir = dir, filepath.Dir(dir) {
		if b[place{path: dir}] {
			return true
		}
	}
	return false
}

func (s *Snapshot) compare(present []*entry) Diff {
	diff := Diff{Changes: []Change{}, NotCovered: []Gap{}, Scope: s.Scope()}
	blind := blindSpots{}
	for old, now := range pairs(s.entries, present) {
		// A folder sorts before all that it holds, so its blind spot is known in time.
		e := now
		if e == nil || old != nil && old.problem != "" {
			e = old
		}
		if e.problem != "" {
			diff.NotCovered = append(diff.NotCovered, s.gap(e, old != nil && old.problem == ""))
		}
		if old != nil && now != nil || !blind.hide(e) {
			diff.Changes = append(diff.Changes, s.changes(old, now)...)
		}
		if e.problem != "" && e.kind != regularFile {
			blind[place{e.path, e.item}] = true
		}
	}
	return diff
}

// changes lists how one entry differs. Either side may be nil.
func (s *Snapshot) changes(old, now *entry) []Change {
	switch {
	case old != nil && old.kind == repository, now != nil && now.kind == repository:
		return nil
	case old == nil:
		return []Change{s.change(Added, now, "", now.summary())}
	case now == nil:
		return []Change{s.change(Removed, old, old.summary(), "")}
	case old.kind == unknown || now.kind == unknown:
		return nil
	case old.kind != now.kind:
		return []Change{s.change(Replaced, now, string(old.subject()), string(now.subject()))}
	}
	var changes []Change
	if old.mode != now.mode {
		changes = append(changes, s.change(ModeChanged, now, fmt.Sprintf("%04o", old.mode), fmt.Sprintf("%04o", now.mode)))
	}
	if old.uid != now.uid || old.gid != now.gid {
		changes = append(changes, s.change(OwnerChanged, now, fmt.Sprintf("%d:%d", old.uid, old.gid), fmt.Sprintf("%d:%d", now.uid, now.gid)))
	}
	unread := old.kind == regularFile && (old.value == "" || now.value == "")
	switch {
	case old.size != now.size, !unread && old.value != now.value:
		changes = append(changes, s.change(Modified, now, old.summary(), now.summary()))
	case unread && old.stamp != now.stamp && len(changes) == 0:
		changes = append(changes, s.change(Touched, now, "", ""))
	}
	return changes
}

func (s *Snapshot) change(kind ChangeKind, e *entry, before, after string) Change {
	change := Change{Kind: kind, Subject: e.subject(), Path: s.display(e.path), Before: readable(before), After: readable(after)}
	if parts := strings.SplitN(e.item, ":", 3); len(parts) == 3 {
		change.Name = readable(parts[2])
	}
	return change
}

// summary returns the value of an entry, where a person can make something of it.
func (e *entry) summary() string {
	if subject := e.subject(); subject == File || subject == Stash {
		return ""
	}
	return e.value
}

func (e *entry) subject() Subject {
	switch {
	case e.kind == folder:
		return Folder
	case e.kind == link:
		return Link
	case e.kind == special:
		return Special
	case e.item == headItem:
		return Head
	case strings.HasPrefix(e.item, refItem):
		return Ref
	case strings.HasPrefix(e.item, stashItem):
		return Stash
	case strings.HasPrefix(e.item, indexItem):
		return IndexEntry
	}
	return File
}
