// Package specfile finds the requirements in a Markdown file, as people and their tools write them.
//
// It takes what the file marks most plainly: lines with ids, or else task boxes, or else the sections that are
// called requirements, or else its lists and the sentences that say "must". It also says what it left out.
package specfile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"onscope/internal/read/markdown"
	"onscope/internal/read/prose"
	"onscope/internal/text/locale"
)

// MaxRequirements bounds a spec. No agent can account for more in one reply.
const MaxRequirements = 1000

// MaxLines bounds the lines of a spec, since each is held against every title that is known.
const MaxLines = 20_000

// manyUnmarked is the number of plain list items above which a file is likely more than a list of requirements.
const manyUnmarked = 25

// Document is what was read in one file.
type Document struct {
	// Requirements are in the order of their lines.
	Requirements []Requirement
	LeftOut      []Omission
	// PassedOver are the texts that would be requirements, were nothing else marked more plainly.
	PassedOver []string

	repeats []repeat
	// isProse and isBareList are set when nothing in the file says which of its lines are requirements.
	isProse, isBareList bool
}

// Requirement is one thing that the file asks for.
type Requirement struct {
	// ID is the file's own id, number or title, or else an R-number.
	ID   string
	Text string
	// Line and Last are the first and the last line of Text.
	Line, Last int
	// IsTicked is set when the file marks it as done.
	IsTicked bool
	// Groups are the phases and stories that it belongs to, as ReplaceGroups spells them, and its sections' numbers.
	Groups []string
	// Former is how the first release read these lines, where that differs.
	Former []Former
}

// Former is a requirement as the first release read it.
type Former struct {
	ID, Text string
}

// repeat is an id that two requirements have. It is ambiguous if nothing tells them apart.
type repeat struct {
	id          string
	line, first int
	isAmbiguous bool
}

type reader struct {
	root       *node
	candidates []entry
	repeats    []repeat
	// chosen holds the first line of each requirement, and inDoubt the lines that may well be one.
	chosen, inDoubt map[*node]bool
	// groups and ticks remember what was found out about a section.
	groups map[*node][]string
	ticks  map[*node]bool
}

// Read reads any text, up to MaxLines. Parse also refuses one that cannot serve as a spec.
func Read(text string) Document {
	lines := readLines(firstLines(text))
	r := &reader{
		root: buildTree(lines), chosen: map[*node]bool{}, inDoubt: map[*node]bool{},
		groups: map[*node][]string{}, ticks: map[*node]bool{},
	}
	entries := r.choose()
	if len(entries) == 0 {
		// A short issue may say all that it wants under "Description".
		r.root.assignRoles(true)
		entries = r.choose()
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return a.Number - b.Number })
	released := readAsReleased(lines)
	for _, e := range entries {
		r.chosen[e.node] = true
	}
	d := Document{repeats: r.repeats}
	if !slices.ContainsFunc(entries, entry.isMarked) {
		d.isProse = !slices.ContainsFunc(entries, entry.isListed) && has(entries, worded, introduced)
		d.isBareList = len(entries) > manyUnmarked
	}
	name(entries, released)
	for _, e := range entries {
		requirement := r.requirement(e)
		if !e.isSentence {
			requirement.Former = formerNames(requirement, released)
		}
		d.Requirements = append(d.Requirements, requirement)
	}
	for _, e := range r.candidates {
		if !r.chosen[e.node] && !r.isInRequirement(e.node) {
			d.PassedOver = append(d.PassedOver, r.requirement(e).Text)
		}
	}
	d.LeftOut, _ = r.omissions(r.root)
	return d
}

// Parse reads the spec at path. It refuses a text with no requirement, or with one id twice in a list.
func Parse(path, text string) (Document, error) {
	if at := strings.IndexRune(text, utf8.RuneError); at >= 0 {
		return Document{}, notUTF8.With(path, 1+strings.Count(text[:at], "\n"))
	}
	if firstLines(text) != text {
		return Document{}, tooLong.With(path, MaxLines, MaxRequirements)
	}
	d := Read(text)
	if len(d.Requirements) == 0 {
		return d, noRequirements.With(path)
	}
	if len(d.Requirements) > MaxRequirements {
		return d, tooMany.With(path, d.Requirements[MaxRequirements].Line, MaxRequirements)
	}
	for _, r := range d.repeats {
		if r.isAmbiguous {
			return d, duplicateID.With(path, r.line, r.id, r.first)
		}
	}
	return d, nil
}

func firstLines(text string) string {
	lines := strings.SplitAfterN(text, "\n", MaxLines+1)
	if len(lines) > MaxLines {
		return strings.TrimSuffix(text, lines[MaxLines])
	}
	return text
}

func (r *reader) requirement(e entry) Requirement {
	found := Requirement{ID: e.id, Line: e.Number, Last: e.Number}
	found.Groups = append(slices.Clone(r.groupsOf(e.parent)), tagsIn(e.text)...)
	lines := []string{e.text}
	var add func(*node)
	add = func(n *node) {
		for _, child := range n.children {
			if !r.chosen[child] && !child.isLeftOut() {
				lines = append(lines, child.Text)
				found.Last = child.Number
				add(child)
			}
		}
	}
	if e.isSentence {
		found.Last = e.last
	} else {
		found.IsTicked = r.isTicked(e.node)
		add(e.node)
	}
	if found.Text = Join(lines); found.Text == "" && e.isNamed {
		found.Text = e.id
	}
	return found
}

func (r *reader) isTicked(n *node) bool {
	switch {
	case n.Box != markdown.NoBox:
		return n.openBoxes == 0
	case n.boxes > 0:
		return n.level > 0 && n.openBoxes == 0
	case n.Kind == markdown.Row:
		return n.isTickedRow()
	}
	return hasTick(n) && r.tellsTicksApart(n.parent)
}

func hasTick(n *node) bool { return strings.HasPrefix(n.unnumbered(), "✅") }

// tellsTicksApart reports whether some lines of a list lack the tick. If all have it, it is only a bullet.
func (r *reader) tellsTicksApart(parent *node) bool {
	if _, known := r.ticks[parent]; !known {
		r.ticks[parent] = slices.ContainsFunc(parent.children, func(n *node) bool {
			isCrossed := strings.HasPrefix(n.Text, "❌")
			return r.chosen[n] && !hasTick(n) && !isCrossed
		})
	}
	return r.ticks[parent]
}

func (n *node) isTickedRow() bool {
	for i, cell := range n.Cells {
		isStatus := i < len(n.Header) && words.Is("status", n.Header[i])
		isDone := words.Is("done", cell) || strings.HasPrefix(cell, "✅")
		if isStatus && isDone {
			return true
		}
	}
	return strings.EqualFold(n.Cells[0], "[x]")
}

func (r *reader) groupsOf(n *node) []string {
	if n.parent == nil {
		return nil
	}
	if _, known := r.groups[n]; !known {
		groups := slices.Clone(r.groupsOf(n.parent))
		if n.level > 0 {
			groups = append(groups, groupsIn(n.Text)...)
			if number := n.number(); number != "" {
				groups = append(groups, number)
			}
		}
		r.groups[n] = groups
	}
	return r.groups[n]
}

var tag = lazy(`\[US\d+\]`)

// tagsIn returns the story that spec-kit writes before a task, as in "T004 [P] [US1] Add the model".
func tagsIn(text string) []string { return groupsIn(tag().FindString(text)) }

func groupsIn(title string) (groups []string) {
	ReplaceGroups(prose.Fold(title[:min(len(title), maxTitle)]), func(group string) string {
		groups = append(groups, group)
		return ""
	})
	return groups
}

// Doubts says where a person should look at the reading before the work starts.
func (d Document) Doubts(path string) []locale.Message {
	var doubts []locale.Message
	var unsure, unclear []string
	for _, omission := range d.LeftOut {
		if omission.Reason == InDoubt {
			unsure = append(unsure, Lines(omission.Line, omission.Last))
		}
	}
	if len(unsure) > 0 {
		doubts = append(doubts, passedOver.With(path, some(unsure)))
	}
	if d.isProse {
		doubts = append(doubts, readFromProse.With(path))
	} else if d.isBareList {
		doubts = append(doubts, readEveryItem.With(path, len(d.Requirements)))
	}
	if len(d.repeats) > 0 {
		r := d.repeats[0]
		doubts = append(doubts, namedByLine.With(path, r.line, r.id, r.first, lineID(r.line)))
	}
	for _, r := range d.Requirements {
		if !r.IsTicked && strings.Contains(r.Text, "[NEEDS CLARIFICATION") {
			unclear = append(unclear, r.ID)
		}
	}
	if len(unclear) > 0 {
		doubts = append(doubts, needsClarifying.With(path, some(unclear)))
	}
	return doubts
}

func some(names []string) string {
	const most = 6
	if len(names) > most {
		return strings.Join(names[:most], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}
