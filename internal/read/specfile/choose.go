package specfile

import (
	"slices"

	"onscope/internal/read/markdown"
)

// choose returns the requirements: what the file marks most plainly as such. It notes what it passed over in doubt.
func (r *reader) choose() []entry {
	r.candidates = candidates(r.root)
	all := slices.Clone(r.candidates)
	labelled := r.labelled()
	// The ids of milestones or options do not outrank a section that is called "Requirements".
	if has(labelled, demanded) || !has(all, demanded, boxed) {
		if len(labelled) > 0 {
			r.doubt(all, entry.isPlainlyAsked)
			return withSiblings(labelled)
		}
	}
	r.repeats = nil
	isChosen := chooser(all)
	isTaskList := r.root.hasNumberedBox && has(all, boxed)
	r.doubt(all, func(e entry) bool {
		if isTaskList {
			return e.isPlainlyAsked()
		}
		return slices.Contains([]rank{demanded, added, worded, listed, introduced}, e.rank)
	})
	return slices.DeleteFunc(all, func(e entry) bool { return !isChosen(e) })
}

func has(entries []entry, ranks ...rank) bool { return slices.ContainsFunc(entries, ranked(ranks...)) }

func ranked(ranks ...rank) func(entry) bool {
	return func(e entry) bool { return slices.Contains(ranks, e.rank) }
}

func chooser(all []entry) func(entry) bool {
	isNumberedTask := func(e entry) bool { return e.rank == boxed && e.number != "" }
	switch {
	case slices.ContainsFunc(all, isNumberedTask):
		return ranked(boxed)
	case has(all, boxed):
		// Other lines beside the boxes of a section tell how to do them.
		return func(e entry) bool { return e.rank == boxed || e.isAskedApartFromBoxes() }
	case has(all, demanded):
		return ranked(demanded, added, worded)
	case has(all, told):
		return ranked(told, added, worded)
	}
	if start := startOfProse(all); start > 0 {
		return func(e entry) bool { return e.Number >= start || !e.isListed() }
	}
	switch {
	case has(all, listed):
		return ranked(listed, aimed, added, worded)
	case has(all, added, worded, titled):
		return ranked(added, worded, titled, introduced)
	}
	return ranked(aimed, introduced)
}

// startOfProse returns the line from which a spec states its requirements in prose, or 0 if it does not.
// A list above that line sets the scene.
func startOfProse(all []entry) int {
	const fewest = 2
	inProse := slices.DeleteFunc(slices.Clone(all), func(e entry) bool { return e.rank != worded || e.isListed() })
	if len(inProse) < fewest {
		return 0
	}
	start := inProse[0].Number
	lists := map[*node]bool{}
	for _, e := range all {
		if e.isListed() && e.Number < start {
			lists[e.parent] = true
			if e.rank != listed && e.rank != aimed {
				return 0
			}
		}
	}
	if len(lists) >= len(inProse) {
		return 0
	}
	return start
}

func (e entry) isAskedApartFromBoxes() bool {
	heading := e.node
	for heading.Kind != markdown.Heading && heading.parent != nil {
		heading = heading.parent
	}
	if e.level == 0 && heading.boxes > 0 {
		return false
	}
	return e.rank == demanded || e.rank == added
}

// isPlainlyAsked reports whether leaving an entry out needs saying even in a file that has ids or numbered tasks.
func (e entry) isPlainlyAsked() bool {
	if e.rank == boxed {
		return e.Box != markdown.Ticked
	}
	isUnderHeading := e.parent.Kind == markdown.Heading && e.parent.own.asks()
	return isUnderHeading && e.isListed() && e.label.id == ""
}

func (r *reader) doubt(entries []entry, isInDoubt func(entry) bool) {
	for _, e := range entries {
		if isInDoubt(e) {
			r.inDoubt[e.node] = true
		}
	}
}
