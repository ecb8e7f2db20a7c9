package specfile

import (
	"strconv"

	"onscope/internal/read/markdown"
)

// Reason says why some lines are no requirement.
type Reason string

// The reasons. Their values appear in the JSON of `onscope spec`.
const (
	// Background is under a heading such as Notes or Audience.
	Background Reason = "background"
	// NotAsked is struck out, optional, out of scope or left for later.
	NotAsked Reason = "not-asked"
	// Unmarked has no id, box or heading that makes it a requirement.
	Unmarked Reason = "unmarked"
	// InDoubt reads like a requirement, in a file that marks its requirements in another way.
	InDoubt Reason = "in-doubt"
)

// Omission is a stretch of lines that is no requirement.
type Omission struct {
	Line, Last int
	// Text is that of its first line.
	Text   string
	Reason Reason
}

// Lines writes a stretch of lines as "7" or "7-9".
func Lines(first, last int) string {
	if first == last {
		return strconv.Itoa(first)
	}
	return strconv.Itoa(first) + "-" + strconv.Itoa(last)
}

// omissions returns what is left out under a node, and whether it holds a requirement.
func (r *reader) omissions(n *node) (found []Omission, holdsRequirement bool) {
	holdsRequirement = r.chosen[n]
	// run is the omission that the next line joins, if it is left out for the same reason.
	run := -1
	for _, child := range n.children {
		inner, holds := r.omissions(child)
		if holds {
			holdsRequirement = true
			found = append(found, inner...)
			run = -1
			continue
		}
		omission := Omission{Line: child.Number, Last: child.last, Text: Join([]string{child.Text})}
		omission.Reason = r.reasonFor(child, inner)
		switch {
		case child.isWrapped, child.Kind == markdown.Code:
		case omission.Reason != NotAsked && r.isInRequirement(n):
		case run >= 0 && child.level == 0 && found[run].Reason == omission.Reason:
			found[run].Last = child.last
		default:
			run = len(found)
			if child.level > 0 {
				run = -1
			}
			found = append(found, omission)
		}
	}
	return found, holdsRequirement
}

func (r *reader) isInRequirement(n *node) bool {
	for ; n != nil; n = n.parent {
		if r.chosen[n] {
			return true
		}
	}
	return false
}

func (r *reader) reasonFor(n *node, inner []Omission) Reason {
	if n.isLeftOut() {
		return NotAsked
	}
	for _, omission := range inner {
		if omission.Reason == InDoubt {
			return InDoubt
		}
	}
	switch {
	case r.inDoubt[n]:
		return InDoubt
	case n.role == context:
		return Background
	}
	return Unmarked
}
