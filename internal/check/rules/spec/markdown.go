package spec

import (
	"strings"

	"onscope/internal/read/markdown"
)

type lineKind int

const (
	paragraph lineKind = iota
	heading
	item
	row
	fenced
)

// line is one line of Markdown that is not blank, without the marks that give its kind.
type line struct {
	kind   lineKind
	number int
	text   string
	// depth is a heading's level, and the indentation of any other line.
	depth int
	// ordinal is the number of an item in an ordered list.
	ordinal string
	// cells and header are those of a table row and of its table.
	cells, header []string
	// afterGap is set after a blank line, and on the first line of a code block.
	afterGap bool
}

// leadInLevel ranks a line in bold, or one that ends in a colon, below every real heading.
const leadInLevel = 7

var lineKinds = map[markdown.Kind]lineKind{
	markdown.Heading: heading, markdown.Item: item, markdown.Row: row, markdown.Code: fenced,
}

func readLines(text string) []line {
	var lines []line
	for _, block := range markdown.Read(text) {
		if block.Kind != markdown.FrontMatter && !block.IsHeader {
			lines = append(lines, linesOf(block)...)
		}
	}
	return lines
}

func linesOf(block markdown.Block) []line {
	var lines []line
	for i, source := range block.Lines {
		if source.Text == "" {
			continue
		}
		l := line{kind: lineKinds[block.Kind], number: source.Number, text: source.Text, depth: source.Indent}
		l.cells = block.Cells
		l.header = block.Header
		l.afterGap = i == 0 && block.AfterGap
		switch {
		case l.kind == fenced:
			l.afterGap = len(lines) == 0
		case l.kind == heading:
			l.depth = block.Level
		case i > 0:
			l.kind = paragraph
		default:
			l.ordinal = block.Ordinal
		}
		lines = append(lines, l)
	}
	return lines
}

// level returns the rank of a line that opens a section, or 0.
func (l line) level() int {
	inBold := len(l.text) > 4 && strings.HasPrefix(l.text, "**") && strings.Index(l.text[2:], "**") == len(l.text)-4
	switch {
	case l.kind == heading:
		return l.depth
	case l.kind == paragraph && l.depth == 0 && (inBold || strings.HasSuffix(narrow(strings.TrimRight(l.text, "*")), ":")):
		return leadInLevel
	}
	return 0
}

// holds reports whether a later line, and so far all between them, belongs to what l began.
func (l line) holds(later line) bool {
	switch {
	case l.kind == heading:
		return later.kind != heading || later.depth > l.depth
	case l.kind == row || later.kind == heading:
		return false
	case later.kind == fenced || later.depth > l.depth:
		return true
	case later.kind == paragraph:
		return !later.afterGap
	}
	return l.kind == paragraph
}

// outline is the headings above a line, outermost first.
type outline []line

func (o outline) after(l line) outline {
	level := l.level()
	// A paragraph ends the list that a lead-in introduced.
	if level == 0 && l.kind == paragraph && l.afterGap && l.depth == 0 && len(o) > 0 && o[len(o)-1].level() == leadInLevel {
		return o[:len(o)-1]
	}
	if level == 0 {
		return o
	}
	for len(o) > 0 && o[len(o)-1].level() >= level {
		o = o[:len(o)-1]
	}
	return append(o, l)
}

func withoutEmphasis(text string) string { return strings.ReplaceAll(text, "**", "") }
