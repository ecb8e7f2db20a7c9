package specfile

import (
	"slices"
	"strings"

	"onscope/internal/read/markdown"
	"onscope/internal/read/prose"
)

// requirementTitle matches the heading that OpenSpec gives a requirement.
var requirementTitle = lazy(`^[*_]*(?:requirement|需求|要求)[*_ ]*:[*_ ]*[^*_ ]`)

// labelled returns the requirements that the file gives an id or a name, and the entries that stand among them.
func (r *reader) labelled() []entry {
	members := map[string]int{}
	// outsideContext holds the prefixes of real ids. Risks and decisions are numbered too.
	outsideContext := map[string]bool{}
	for n := range r.root.all() {
		members[n.label.prefix]++
		if n.role != context || n.Box != markdown.NoBox {
			outsideContext[n.label.prefix] = true
		}
	}
	var entries []entry
	for n := range r.root.all() {
		switch {
		case n.Kind == markdown.Heading && requirementTitle().MatchString(prose.Fold(n.Text)):
			_, name, _ := strings.Cut(strings.Replace(n.Text, "：", ":", 1), ":")
			entries = append(entries, entry{node: n, id: Join([]string{name}), rank: demanded, isNamed: true})
		case n.opensWithID(members[n.label.prefix]) && outsideContext[n.label.prefix]:
			entries = append(entries, entry{node: n, id: n.label.id, text: n.label.rest, rank: n.rankOfID()})
		}
	}
	return r.withoutRepeats(entries)
}

func (n *node) opensWithID(members int) bool {
	switch {
	case n.isWrapped, isStruckOut(n.label.rest):
		return false
	case n.Box != markdown.NoBox:
		// A list of one task is "[ ] T001 Add the model", with no other id to compare it with.
		return n.label.isID(members + 1)
	case n.Kind == markdown.Paragraph || n.role == context:
		return n.label.isSetOff && n.label.isID(members)
	}
	return n.label.isID(members)
}

func (n *node) rankOfID() rank {
	if n.Box != markdown.NoBox || n.role.asks() || words.Is("id", n.label.prefix) {
		return demanded
	}
	return listed
}

// withoutRepeats keeps, of the lines that start with one id, the one that states the requirement.
// The others refer to it, as in "T001 has to land before T002" or in a table of who does what.
func (r *reader) withoutRepeats(entries []entry) []entry {
	stating := map[string]entry{}
	for _, e := range entries {
		if best, seen := stating[Key(e.id)]; !seen || e.weight() > best.weight() {
			stating[Key(e.id)] = e
		}
	}
	var kept []entry
	for _, e := range entries {
		best := stating[Key(e.id)]
		switch {
		case e.node == best.node:
		case e.Kind != best.Kind, e.weight() < best.weight(), e.role == context:
			continue
		case e.parent == best.parent && e.Box == markdown.NoBox:
			r.repeats = append(r.repeats, repeat{id: e.id, line: e.Number, first: best.Number, isAmbiguous: true})
		case e.text == best.text && !e.isNamed:
			continue
		default:
			// Generated task lists do use an id twice, and each story may have its own AC1.
			r.repeats = append(r.repeats, repeat{id: e.id, line: e.Number, first: best.Number})
			e.text = e.id + " " + e.text
			e.id = lineID(e.Number)
		}
		kept = append(kept, e)
	}
	return kept
}

// weight is how surely a line states a requirement.
func (e entry) weight() int {
	switch {
	case e.role == context:
		return 0
	case e.Box != markdown.NoBox, e.Kind == markdown.Heading:
		return 3
	case e.Kind == markdown.Row:
		return 1
	}
	return 2
}

// withSiblings adds each item or row without an id that stands in a list with ids, so that it is not lost in silence.
func withSiblings(entries []entry) []entry {
	hasID := map[*node]bool{}
	for _, e := range entries {
		hasID[e.node] = true
	}
	seen := map[*node]bool{}
	for _, e := range entries {
		if seen[e.parent] {
			continue
		}
		seen[e.parent] = true
		for list := range e.parent.lists() {
			if slices.ContainsFunc(list, func(n *node) bool { return hasID[n] }) {
				entries = append(entries, adopt(list, hasID)...)
			}
		}
	}
	return entries
}

func adopt(list []*node, hasID map[*node]bool) []entry {
	var adopted []entry
	for _, n := range list {
		// A row with text where the id belongs is a caption.
		isCaption := n.Kind == markdown.Row && n.Cells[0] != ""
		// So is an item that only groups others, as in "- Export:" above "- R1: as CSV".
		isGroup := slices.ContainsFunc(n.children, func(child *node) bool { return hasID[child] })
		if hasID[n] || isCaption || isGroup || n.role == context || n.isLeftOut() {
			continue
		}
		if text := n.unnumbered(); text != "" {
			adopted = append(adopted, entry{node: n, id: lineID(n.Number), text: text})
		}
	}
	return adopted
}

// lists yields each run of items, and each table, among a node's children.
func (n *node) lists() func(func([]*node) bool) {
	return func(yield func([]*node) bool) {
		for rest := n.children; len(rest) > 0; {
			end := 1
			for end < len(rest) && rest[end].followsInList(rest[end-1]) {
				end++
			}
			if rest[0].isListed() && !yield(rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

func (n *node) followsInList(above *node) bool {
	if n.Kind == markdown.Row {
		return isNextRow(above.Line, n.Line)
	}
	return n.Kind == markdown.Item && above.Kind == markdown.Item
}
