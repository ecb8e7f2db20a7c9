// Package outline shows Markdown line by line, with the headings and lead-ins above each line.
// Specs and closing reports are read this way, since people put one entry on each line of a paragraph.
package outline

import (
	"strings"

	"onscope/internal/read/markdown"
)

// Line is one line that is not blank, without the marks that give its kind.
type Line struct {
	// Kind is Paragraph for every line of an item or a paragraph but the first.
	Kind   markdown.Kind
	Number int
	Text   string
	// Depth is a heading's level, and the indentation of any other line.
	Depth int
	// Ordinal is the number of an item in an ordered list.
	Ordinal string
	Box     markdown.Box
	// Cells and Header are those of a table row and of its table.
	Cells, Header []string
	// AfterGap is set after a blank line, and on the first line of a code block.
	AfterGap bool
}

// LeadInLevel ranks a line in bold, or one that ends in a colon, below every real heading.
const LeadInLevel = 7

// Read returns the lines of a text, without front matter and the headers of tables.
func Read(text string) []Line {
	var lines []Line
	for _, block := range markdown.Read(text) {
		if block.Kind != markdown.FrontMatter && !block.IsHeader {
			lines = append(lines, linesOf(block)...)
		}
	}
	return lines
}

func linesOf(block markdown.Block) []Line {
	var lines []Line
	for i, source := range block.Lines {
		if source.Text == "" {
			continue
		}
		l := Line{
			Kind: block.Kind, Number: source.Number, Text: source.Text, Depth: source.Indent,
			Cells: block.Cells, Header: block.Header, AfterGap: i == 0 && block.AfterGap,
		}
		switch {
		case l.Kind == markdown.Code:
			l.AfterGap = len(lines) == 0
		case l.Kind == markdown.Heading:
			l.Depth = block.Level
			l.Box = block.Box
		case i > 0:
			l.Kind = markdown.Paragraph
		default:
			l.Ordinal = block.Ordinal
			l.Box = block.Box
		}
		lines = append(lines, l)
	}
	return lines
}

// Level returns the rank of a line that opens a section, or 0.
func (l Line) Level() int {
	if l.Kind == markdown.Heading {
		return l.Depth
	}
	if l.Kind != markdown.Paragraph || l.Depth > 0 {
		return 0
	}
	bare := strings.TrimRight(l.Text, "*")
	if l.IsBold() || strings.HasSuffix(bare, ":") || strings.HasSuffix(bare, "：") {
		return LeadInLevel
	}
	return 0
}

// IsBold reports whether the whole line is in bold.
func (l Line) IsBold() bool {
	inner, opens := strings.CutPrefix(l.Text, "**")
	return opens && len(inner) > 2 && strings.Index(inner, "**") == len(inner)-2
}

// Holds reports whether a later line, and so far all between them, belongs to what l began.
func (l Line) Holds(later Line) bool {
	switch {
	case l.Kind == markdown.Heading:
		return later.Kind != markdown.Heading || later.Depth > l.Depth
	case l.Kind == markdown.Row || later.Kind == markdown.Heading:
		return false
	case later.Kind == markdown.Code || later.Depth > l.Depth:
		return true
	case later.Kind == markdown.Paragraph:
		return !later.AfterGap
	}
	return l.Kind == markdown.Paragraph
}

// Path is the headings and lead-ins above a line, outermost first.
type Path []Line

// After returns the path as it stands once a line has been read.
func (p Path) After(l Line) Path {
	level := l.Level()
	if level == 0 {
		// A paragraph ends the list that a lead-in introduced.
		endsList := l.Kind == markdown.Paragraph && l.AfterGap && l.Depth == 0
		if endsList && len(p) > 0 && p[len(p)-1].Level() == LeadInLevel {
			return p[:len(p)-1]
		}
		return p
	}
	for len(p) > 0 && p[len(p)-1].Level() >= level {
		p = p[:len(p)-1]
	}
	return append(p, l)
}
