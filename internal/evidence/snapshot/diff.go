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
	Changes    []EntryChange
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
		isExcluded := func(e *entry) bool { return underAny(before.excluded, e.path) }
		before.entries = slices.DeleteFunc(slices.Clone(s.entries), isExcluded)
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
		case old == nil, now == nil, old.kind != regularFile, now.kind != regularFile:
		case old.size != now.size, old.value == "":
			// Reading the file would tell no more: its size has changed, or there is no hash to compare with.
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
				old = before[i]
				i++
			}
			if order >= 0 {
				now = after[j]
				j++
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
	repositoryIsBlind := b[place{e.path, repositoryItem}] || b[place{path: e.path}]
	if e.item != "" && repositoryIsBlind {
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
	diff := Diff{Changes: []EntryChange{}, NotCovered: []Gap{}, Scope: s.Scope()}
	blind := blindSpots{}
	for old, now := range pairs(s.entries, present) {
		// A folder sorts before all that it holds, so its blind spot is known in time.
		e := now
		hadProblem := old != nil && old.problem != ""
		if e == nil || hadProblem {
			e = old
		}
		if e.problem != "" {
			diff.NotCovered = append(diff.NotCovered, s.gap(e, old != nil && old.problem == ""))
		}
		onBothSides := old != nil && now != nil
		if onBothSides || !blind.hide(e) {
			diff.Changes = append(diff.Changes, s.changes(old, now)...)
		}
		if e.problem != "" && e.kind != regularFile {
			blind[place{e.path, e.item}] = true
		}
	}
	return diff
}

// changes lists how one entry differs. Either side may be nil.
func (s *Snapshot) changes(old, now *entry) []EntryChange {
	switch {
	case old != nil && old.kind == repository, now != nil && now.kind == repository:
		return nil
	case old == nil:
		return []EntryChange{s.change(Added, now, "", now.summary())}
	case now == nil:
		return []EntryChange{s.change(Removed, old, old.summary(), "")}
	case old.kind == unknown || now.kind == unknown:
		return nil
	case old.kind != now.kind:
		return []EntryChange{s.change(Replaced, now, string(old.subject()), string(now.subject()))}
	}
	return s.edits(old, now)
}

// edits lists how an entry that has kept its kind differs.
func (s *Snapshot) edits(old, now *entry) []EntryChange {
	var changes []EntryChange
	if old.mode != now.mode {
		changes = append(changes, s.change(ModeChanged, now, old.permissions(), now.permissions()))
	}
	if old.uid != now.uid || old.gid != now.gid {
		changes = append(changes, s.change(OwnerChanged, now, old.owner(), now.owner()))
	}
	lacksValue := old.value == "" || now.value == ""
	unread := old.kind == regularFile && lacksValue
	switch {
	case old.size != now.size, !unread && old.value != now.value:
		changes = append(changes, s.change(Modified, now, old.summary(), now.summary()))
	case unread && old.stamp != now.stamp && len(changes) == 0:
		changes = append(changes, s.change(Touched, now, "", ""))
	}
	return changes
}

func (s *Snapshot) change(kind ChangeKind, e *entry, before, after string) EntryChange {
	change := EntryChange{
		Kind: kind, Subject: e.subject(), Path: s.display(e.path), Before: readable(before), After: readable(after),
	}
	if parts := strings.SplitN(e.item, ":", 3); len(parts) == 3 {
		change.Name = readable(parts[2])
	}
	return change
}

func (e *entry) permissions() string { return fmt.Sprintf("%04o", e.mode) }

func (e *entry) owner() string { return fmt.Sprintf("%d:%d", e.uid, e.gid) }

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
