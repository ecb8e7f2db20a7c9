package spec

import (
	"strings"
	"unicode"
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

var (
	headingMark = lazy(`^([#＃]{1,6})\s*(.*?)[\s#]*$`)
	itemMark    = lazy(`^(?:[-*+–][\s\p{Zs}]+|[•・●－＊][\s\p{Zs}]*|[(（]?([0-9０-９]{1,4})(?:[.)][\s\p{Zs}]+|[、．）][\s\p{Zs}]*))`)
	// tightMark is a list mark typed without its space, as in 1.Export or -匯出. Neither 3.x nor -race is one.
	tightMark   = lazy(`^([0-9]{1,4})[.)](?:\p{Han}|\pL{2})|^-(?:\p{Han}|\p{Lu}\p{Ll})`)
	checkbox    = lazy(`^\[[ xX✓✔~-]?\][\s\p{Zs}]*`)
	comment     = lazy(`(?s)<!--.*?-->`)
	frontMatter = lazy(`(?s)\A---\n[\w-]+: .*?\n---\n`)
	// invisible is what a paste brings along unseen: colour codes, NULs, direction marks and spaces without width.
	invisible = lazy(`\x1b\[[0-9;]*m|[\x00\x{200b}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2060}\x{feff}]`)
	tableRule = lazy(`^[\s|:-]*-[\s|:-]*$`)
)

func readLines(markdown string) []line {
	blank := func(hidden string) string { return strings.Repeat("\n", strings.Count(hidden, "\n")) }
	markdown = invisible().ReplaceAllString(strings.ReplaceAll(markdown, "\r\n", "\n"), "")
	markdown = comment().ReplaceAllStringFunc(frontMatter().ReplaceAllStringFunc(markdown, blank), blank)
	r := lineReader{afterGap: true}
	for i, raw := range strings.Split(markdown, "\n") {
		r.read(i+1, raw)
	}
	return r.lines
}

type lineReader struct {
	lines    []line
	fence    string
	header   []string
	afterGap bool
}

func (r *lineReader) read(number int, raw string) {
	text := strings.TrimLeftFunc(raw, func(c rune) bool { return unicode.IsSpace(c) || c == '>' && r.fence == "" })
	l := line{number: number, text: strings.TrimSpace(text), afterGap: r.afterGap}
	l.depth = len(strings.ReplaceAll(raw[:len(raw)-len(text)], "\t", "    "))
	switch {
	case r.fence != "" && strings.HasPrefix(l.text, r.fence):
		r.fence = ""
		return
	case l.text == "":
		r.afterGap, r.header = r.afterGap || r.fence == "", nil
		return
	case r.fence != "":
		l.kind = fenced
	case strings.HasPrefix(l.text, "~~~"), strings.HasPrefix(l.text, "```") && !strings.Contains(strings.TrimLeft(l.text, "`"), "`"):
		r.fence, r.afterGap = l.text[:len(l.text)-len(strings.TrimLeft(l.text, l.text[:1]))], true
		return
	case tableRule().MatchString(l.text) || strings.Trim(l.text, "=") == "":
		r.underline(l)
		return
	default:
		r.classify(&l)
	}
	r.lines, r.afterGap = append(r.lines, l), false
}

// underline reads a row of dashes, which makes the line above it a table's header or a heading.
func (r *lineReader) underline(l line) {
	if l.afterGap || len(r.lines) == 0 {
		return
	}
	switch above := &r.lines[len(r.lines)-1]; {
	case strings.Contains(l.text, "|"):
		r.header = splitCells(above.text)
		r.lines = r.lines[:len(r.lines)-1]
	case above.kind == paragraph && l.text[0] == '=':
		above.kind, above.depth = heading, 1
	case above.kind == paragraph && above.afterGap:
		above.kind, above.depth = heading, 2
	}
}

func (r *lineReader) classify(l *line) {
	if mark := headingMark().FindStringSubmatch(l.text); mark != nil {
		l.kind, l.depth, l.text = heading, len([]rune(mark[1])), mark[2]
	} else if mark := itemMark().FindStringSubmatch(l.text); mark != nil {
		l.kind, l.ordinal, l.text = item, narrow(mark[1]), l.text[len(mark[0]):]
	} else if mark := tightMark().FindStringSubmatch(l.text); mark != nil {
		l.kind, l.ordinal, l.text = item, mark[1], l.text[len(mark[1])+1:]
	} else if l.text[0] == '|' || r.header != nil && strings.Contains(l.text, "|") {
		l.kind, l.cells, l.header = row, splitCells(l.text), r.header
	}
	if box := checkbox().FindString(l.text); box != "" {
		if l.text = l.text[len(box):]; l.kind == paragraph {
			l.kind = item
		}
	}
}

func splitCells(text string) []string {
	var cells []string
	start, inCode := 0, false
	text = strings.Trim(text, "|") + "|"
	for i := range len(text) {
		switch {
		case text[i] == '`':
			inCode = !inCode
		case text[i] == '|' && (i == len(text)-1 || !inCode && (i == 0 || text[i-1] != '\\')):
			cells = append(cells, strings.TrimSpace(strings.ReplaceAll(text[start:i], `\|`, "|")))
			start = i + 1
		}
	}
	return cells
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
