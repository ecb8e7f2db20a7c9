package specfile

import (
	"iter"
	"slices"
	"strings"

	"onscope/internal/read/markdown"
	"onscope/internal/read/outline"
)

// node is a line with the lines that belong to it.
type node struct {
	outline.Line
	parent   *node
	children []*node
	label    label
	// level ranks a line that opens a section, as outline.Line.Level does. It is 0 for any other line.
	level int
	// own is what the line's title says, and role what follows from it and the titles above.
	own, role role
	// isWrapped is set for a line that only continues the one above it.
	isWrapped bool
	// last is the number of the last line that it holds.
	last int
	// boxes and openBoxes count the task boxes that it holds, its own included.
	boxes, openBoxes int
	// hasList is set when one of its children is, or leads in to, a list or a table.
	hasList bool
	// hasNumberedBox is set when it holds a task such as "[ ] 1.2 Add the table".
	hasNumberedBox bool
}

// The levels of the lines that act as headings without being marked as such, and of the document itself.
const (
	rootLevel     = -1
	letteredLevel = outline.LeadInLevel
	boldLevel     = letteredLevel + 1
	leadInLevel   = boldLevel + 1
)

var (
	contentsLink = lazy(`^\[[^\]]*\]\(#[^)]*\)$`)
	lettered     = lazy(`^(?:[(（]?(?:[一二三四五六七八九十]{1,3}[、．.)）]|[a-z][)）])|[①-⑳])\s*`)
	// A number without a dot inside needs a mark after it: "3 retries" is none.
	writtenNumber = lazy(`^[*_]*(?:(\d{1,3}(?:\.\d{1,3})+)(?:[.、):]|[*_]* |$)|(\d{1,3})(?:[、):]|\.(?:[ *]|$)))[*_ ]*`)
)

func readLines(text string) []outline.Line {
	return slices.DeleteFunc(outline.Read(text), func(l outline.Line) bool {
		return contentsLink().MatchString(l.Text)
	})
}

func labelOf(l outline.Line) label {
	switch l.Kind {
	case markdown.Row:
		return rowLabel(l.Cells)
	case markdown.Code:
		return label{}
	}
	return readLabel(l.Text)
}

func buildTree(lines []outline.Line) *node {
	root := &node{level: rootLevel}
	open := root
	for _, l := range lines {
		n := newNode(l)
		for !open.holds(n) {
			open = open.parent
		}
		n.parent = open
		open.children = append(open.children, n)
		open.hasList = open.hasList || n.isListed()
		n.isWrapped = n.continuesText() && open.level == 0
		if !n.isWrapped && n.Kind != markdown.Code {
			open = n
		}
	}
	root.sumUp()
	root.assignRoles(false)
	return root
}

func newNode(l outline.Line) *node {
	n := &node{Line: l, label: labelOf(l), level: l.Level()}
	if l.Kind != markdown.Paragraph || l.Depth > 0 {
		return n
	}
	switch {
	case len(l.Text) <= maxTitle && lettered().MatchString(l.Text):
		n.level = letteredLevel
	case l.IsBold():
		n.level = boldLevel
	case n.level > 0:
		n.level = leadInLevel
	case l.AfterGap && isBareTitle(l.Text):
		n.level = boldLevel
	}
	return n
}

// isBareTitle finds a heading that has lost its marks, as in text pasted from a web page.
func isBareTitle(text string) bool {
	const longest = 24
	return len(text) <= longest && !strings.ContainsAny(text, ".。:：,，") && roleOf(text) != unknown
}

func (n *node) isListed() bool { return n.Kind == markdown.Item || n.Kind == markdown.Row }

func (n *node) continuesText() bool {
	if n.Kind != markdown.Paragraph || n.AfterGap || n.level > 0 {
		return false
	}
	return !n.label.isSetOff && n.number() == ""
}

func (n *node) holds(later *node) bool {
	switch {
	case n.level == rootLevel:
		return true
	case later.level > 0:
		return n.holdsSection(later)
	case n.level > letteredLevel:
		return n.leadsInTo(later)
	case n.level > 0:
		return true
	case later.Kind == markdown.Paragraph && later.Depth <= n.Depth:
		return n.Kind != markdown.Row && later.continuesText()
	case n.Kind == markdown.Paragraph && later.isListed():
		return n.label.isSetOff || n.number() != ""
	}
	return n.Holds(later.Line)
}

func (n *node) holdsSection(later *node) bool {
	if n.level > 0 {
		return n.level < later.level
	}
	// "R1: Export" owns the "Details:" under it.
	isLabelled := n.Kind == markdown.Paragraph && n.label.isSetOff
	return isLabelled && later.level == leadInLevel && later.label.id == ""
}

// leadsInTo ends a lead-in at the paragraph after its list, or after its one paragraph if it ends in a colon.
func (n *node) leadsInTo(later *node) bool {
	if later.Kind != markdown.Paragraph || later.Depth > 0 {
		return true
	}
	if n.level == boldLevel {
		return !n.hasList
	}
	return len(n.children) == 0 || !later.AfterGap
}

// sumUp counts what each node holds.
func (n *node) sumUp() {
	n.last = n.Number
	if n.Box != markdown.NoBox {
		n.boxes = 1
		n.hasNumberedBox = n.number() != ""
		if n.Box != markdown.Ticked {
			n.openBoxes = 1
		}
	}
	for _, child := range n.children {
		child.sumUp()
		n.last = child.last
		n.boxes += child.boxes
		n.openBoxes += child.openBoxes
		n.hasNumberedBox = n.hasNumberedBox || child.hasNumberedBox
		leadsIn := child.level == leadInLevel && child.hasList
		n.hasList = n.hasList || leadsIn
	}
}

// number returns the number that the file gives a line: that of "1.2 Add the table", or of an ordered item.
func (n *node) number() string {
	text := n.body()
	if n.Kind == markdown.Row {
		text = n.Cells[0] + ":"
	}
	if m := writtenNumber().FindStringSubmatch(Narrow(text)); m != nil {
		return m[1] + m[2]
	}
	return n.Ordinal
}

// body is the text without the star by which Kiro marks a task as optional.
func (n *node) body() string { return strings.TrimPrefix(n.Text, "* ") }

// unnumbered is the text without its number or letter.
func (n *node) unnumbered() string {
	if n.Kind == markdown.Row && n.number() != "" {
		return joinCells(n.Cells[1:])
	}
	if n.Kind == markdown.Row {
		return joinCells(n.Cells)
	}
	text := after(n.body(), writtenNumber().FindString(Narrow(n.body())))
	return lettered().ReplaceAllString(text, "")
}

// isLeftOut reports whether the file itself says that a node, with all that it holds, is not to be done.
func (n *node) isLeftOut() bool {
	isOptional := n.Box != markdown.NoBox && n.body() != n.Text
	isStruck := !n.isWrapped && isStruckOut(n.unnumbered())
	return n.role == excluded || isOptional || isStruck
}

// all yields a node and those under it in order, without what the file leaves out.
func (n *node) all() iter.Seq[*node] {
	return func(yield func(*node) bool) { n.walk(yield) }
}

func (n *node) walk(yield func(*node) bool) bool {
	if n.isLeftOut() {
		return true
	}
	return yield(n) && !slices.ContainsFunc(n.children, func(child *node) bool { return !child.walk(yield) })
}

// wrappedText is a line with the lines that continue it.
func (n *node) wrappedText() string {
	lines := []string{n.unnumbered()}
	for _, child := range n.children {
		if child.isWrapped {
			lines = append(lines, child.Text)
		}
	}
	return Join(lines)
}

// section returns the nearest heading or lead-in above a node, or the root.
func (n *node) section() *node {
	above := n.parent
	for above.level == 0 {
		above = above.parent
	}
	return above
}
