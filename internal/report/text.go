package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"

	"onscope/internal/text/plain"
	"onscope/internal/work"
)

const (
	// maxInFull is how many findings of one rule and state get a paragraph each. More become a list.
	maxInFull = 5
	// maxTextRows bounds one list on a terminal.
	maxTextRows = 100
	// maxPadding is the widest cell that the others of its column are padded to.
	maxPadding = 48
	// maxQuote bounds a quote or a cell, in characters: a minified file is one line.
	maxQuote = 400
	indent   = "  "
)

type textWriter struct {
	Style
	out *bufio.Writer
	// inFull is set while lists are not cut short.
	inFull bool
}

func writeText(w io.Writer, style Style, p Page) error {
	t := textWriter{Style: style, out: bufio.NewWriter(w)}
	t.line("", t.Paint(Strong, "onscope: ")+t.Paint(p.Tone, plain.Line(p.Headline)))
	if p.Request != "" {
		t.fields(indent, []Field{{t.Say(requestLabel), p.Request}})
	}
	for _, warning := range p.Warnings {
		t.block(indent, t.Paint(Caution, "! "), warning)
	}
	if len(p.Facts) > 0 {
		t.line(indent, t.Paint(Faint, plain.Line(strings.Join(p.Facts, " · "))))
	}
	for _, section := range append([]Section{p.Lead}, p.Sections...) {
		if !section.isEmpty() {
			t.section(section)
		}
	}
	if p.Hint != "" {
		t.line("\n", t.Paint(Faint, plain.Line(p.Hint)))
	}
	return t.out.Flush()
}

// line writes text that is already safe. What does not fit the terminal goes on, indented, below.
func (t *textWriter) line(margin, text string) {
	t.hanging(margin+text, strings.TrimLeft(margin, "\n")+indent)
}

func (t *textWriter) hanging(text, hang string) {
	t.verbatim(plain.Wrap(strings.TrimRight(text, " "), t.Width, hang))
}

// verbatim does not wrap, so that code and config can be copied.
func (t *textWriter) verbatim(text string) {
	// Flush returns the first error.
	_, _ = t.out.WriteString(defuse(text + "\n"))
}

// block writes text of several lines behind a lead. The later lines hang, so that none can pass for one of ours.
func (t *textWriter) block(margin, lead, text string) {
	for line := range strings.SplitSeq(plain.Block(strings.TrimSpace(text)), "\n") {
		t.line(margin, lead+line)
		lead = indent + indent
	}
}

func (t *textWriter) section(s Section) {
	if s.Title != "" {
		t.line("\n", t.Paint(Strong, plain.Line(s.Title)))
	}
	if s.Intro != "" {
		t.line(indent, t.Paint(Faint, plain.Line(s.Intro)))
	}
	t.findings(s.Findings, true)
	for _, turn := range s.Turns {
		t.turn(turn)
	}
	if s.stream != nil {
		for turn := range s.stream {
			t.turn(turn)
		}
	}
	t.fields(indent, s.Fields)
	if s.IsWhole {
		t.tableUpTo(len(s.Rows), indent, s.Header, s.Rows)
	} else {
		t.table(indent, s.Header, s.Rows)
	}
	for line := range strings.Lines(plain.Block(s.Code)) {
		t.verbatim(strings.TrimRight(indent+indent+line, " \n"))
	}
}

func (t *textWriter) turn(turn Turn) {
	t.inFull = turn.inFull
	facts := plain.Line(strings.Join(turn.facts(t.Style), " · "))
	t.line("\n", t.Paint(Strong, turn.when(t.Style))+indent+t.Paint(Faint, facts))
	t.fields(indent, turn.context(t.Style))
	t.findings(turn.Findings, false)
	t.table(indent, nil, turn.events(t.Style))
	if fields := turn.statement(t.Style); len(fields) > 0 {
		t.line(indent, t.Paint(Caution, t.Say(disclosureTitle)))
		t.fields(indent+indent, fields)
	}
}

func (t *textWriter) findings(findings []work.Finding, withQuestions bool) {
	for i, group := range grouped(findings) {
		if i > 0 && withQuestions {
			t.line("", "")
		}
		if len(group) > maxInFull {
			t.findingList(group)
		} else {
			for _, f := range group {
				t.finding(f)
			}
		}
		if withQuestions && needsAnswer(group[0]) {
			t.line(indent+indent, t.Paint(Faint, t.Say(labelled, questionLabel, plain.Line(group[0].Question))))
		}
	}
}

func (t *textWriter) finding(f work.Finding) {
	t.verbatim(findingHead(t.Style, f))
	t.line(indent+indent, oneLine(f.Message))
	if f.Quote != "" {
		t.line(indent+indent, t.Paint(Faint, "> ")+oneLine(f.Quote))
	}
}

// findingHead says where a finding is, its state, and its id. Users copy the id, so after a long path it gets a line
// of its own rather than being wrapped in the middle.
func findingHead(s Style, f work.Finding) string {
	head := indent + s.Paint(Strong, Place(f, s.Locale)) + indent + s.Paint(standingOf(f).tone, StateLabel(f, s.Locale))
	tag := s.Paint(Faint, plain.Line("["+f.Rule+" "+f.ShortID()+"]"))
	if s.Width > 0 && plain.Width(head+indent+tag) > s.Width {
		return head + "\n" + indent + indent + tag
	}
	return head + indent + tag
}

func (t *textWriter) findingList(group []work.Finding) {
	title := fmt.Sprintf("%s × %d", plain.Line(group[0].Rule), len(group))
	t.line(indent, t.Paint(Strong, title)+indent+t.state(group[0]))
	rows := make([][]Cell, len(group))
	for i, f := range group {
		rows[i] = []Cell{{Text: Place(f, t.Locale)}, {Text: f.ShortID(), Tone: Faint}, {Text: f.Message}}
		if f.Path == "" {
			// Without a file to open, only the quote tells the findings apart.
			rows[i][2].Detail = f.Quote
		}
	}
	t.table(indent+indent, nil, rows)
}

func (t *textWriter) state(f work.Finding) string {
	return t.Paint(standingOf(f).tone, StateLabel(f, t.Locale))
}

func (t *textWriter) fields(margin string, fields []Field) {
	for _, field := range fields {
		t.block(margin, t.Paint(Faint, t.Say(labelled, plain.Line(field.Label), "")), field.Text)
	}
}

func (t *textWriter) table(margin string, header []string, rows [][]Cell) {
	limit := maxTextRows
	if t.inFull {
		limit = len(rows)
	}
	t.tableUpTo(limit, margin, header, rows)
}

func (t *textWriter) tableUpTo(limit int, margin string, header []string, rows [][]Cell) {
	rows, more := first(rows, limit)
	if len(header) > 0 && len(rows) > 0 {
		rows = append([][]Cell{headerCells(header, rows[0])}, rows...)
	}
	widths := columnWidths(rows)
	for _, row := range rows {
		t.row(margin, row, widths)
	}
	if more > 0 {
		t.line(margin, t.Paint(Faint, "… "+t.Say(andMore, more)))
	}
}

func (t *textWriter) row(margin string, row []Cell, widths []int) {
	var line strings.Builder
	starts := make([]string, len(row))
	next := margin
	hang := margin + indent
	for column, cell := range row {
		text := oneLine(cell.Text)
		padding := strings.Repeat(" ", max(0, widths[column]-uniseg.StringWidth(text)))
		if cell.Number {
			line.WriteString(padding + t.Paint(cell.Tone, text) + indent)
		} else {
			line.WriteString(t.Paint(cell.Tone, text) + padding + indent)
		}
		starts[column] = next
		// A long last cell goes on under its own start, if that leaves it room.
		if column > 0 && len(next) <= t.Width/2 {
			hang = next
		}
		next += strings.Repeat(" ", widths[column]) + indent
	}
	t.hanging(margin+line.String(), hang)
	for column, cell := range row {
		if cell.Detail != "" {
			t.hanging(starts[column]+t.Paint(Faint, oneLine(cell.Detail)), hang)
		}
	}
}

// headerCells aligns each name as the cell under it.
func headerCells(header []string, firstRow []Cell) []Cell {
	cells := make([]Cell, len(header))
	for i, name := range header {
		cells[i] = Cell{Text: name, Tone: Faint, Number: i < len(firstRow) && firstRow[i].Number}
	}
	return cells
}

// columnWidths measures in terminal cells, of which a Chinese character takes two.
func columnWidths(rows [][]Cell) []int {
	var widths []int
	for _, row := range rows {
		for column, cell := range row {
			if column == len(widths) {
				widths = append(widths, 0)
			}
			if width := uniseg.StringWidth(oneLine(cell.Text)); width <= maxPadding {
				widths[column] = max(widths[column], width)
			}
		}
	}
	return widths
}

// oneLine makes any text one safe line of bounded length.
func oneLine(text string) string {
	return plain.Clip(plain.Line(plain.Squeeze(text)), maxQuote)
}
