package specfile

import (
	"slices"
	"strconv"
	"strings"

	"onscope/internal/read/markdown"
	"onscope/internal/read/outline"
)

// This file reads a spec as the first release did, and must keep doing so. Scripts and reports answer by that
// release's R-numbers, and a stored dismissal is a hash of its id and its text.

// releasedLine is a line that may start a requirement.
type releasedLine struct {
	outline.Line
	label label
	// isWithdrawn is set for what is struck out or out of scope, and isContext under a heading such as Notes.
	isWithdrawn, isContext bool
}

func readAsReleased(source []outline.Line) []Requirement {
	lines := releasedLines(source)
	if keepIDs(lines) {
		adoptSiblings(lines)
		adoptRows(lines)
	} else if numberItems(lines) == 0 {
		numberOthers(lines)
	}
	var requirements []Requirement
	for i, l := range lines {
		if l.label.id != "" && !l.isWithdrawn {
			requirements = append(requirements, l.requirement(lines[i+1:]))
		}
	}
	return requirements
}

func (l releasedLine) requirement(below []releasedLine) Requirement {
	r := Requirement{ID: l.label.id, Line: l.Number, Last: l.Number}
	parts := []string{l.label.rest}
	for _, later := range below {
		opensWithdrawn := later.isWithdrawn && later.Level() > 0
		if later.label.id != "" || !l.Holds(later.Line) || opensWithdrawn {
			break
		}
		if !later.isWithdrawn {
			parts = append(parts, later.Text)
			r.Last = later.Number
		}
	}
	r.Text = Join(parts)
	return r
}

func releasedLines(source []outline.Line) []releasedLine {
	var lines []releasedLine
	var above outline.Path
	// sections holds what each line of above made of the lines under it.
	var sections []releasedLine
	for _, line := range source {
		above = above.After(line)
		if line.Level() > 0 {
			sections = sections[:len(above)-1]
			sections = append(sections, releasedSection(line, sections))
		}
		sections = sections[:len(above)]
		var l releasedLine
		if len(sections) > 0 {
			l = sections[len(sections)-1]
		}
		l.Line = line
		l.label = labelOf(line)
		l.isWithdrawn = l.isWithdrawn || isStruckOut(line.Text)
		lines = append(lines, l)
	}
	return lines
}

func releasedSection(title outline.Line, outer []releasedLine) (section releasedLine) {
	const longestTitle = 40
	if len(outer) > 0 {
		section = outer[len(outer)-1]
	}
	if len(title.Text) <= longestTitle && !words.Is("id", readLabel(title.Text).prefix) {
		section.isWithdrawn = section.isWithdrawn || words.Mentions("released.excluded", title.Text)
	}
	staysContext := section.isContext && title.Level() == outline.LeadInLevel
	section.isContext = staysContext || words.Is("released.context", title.Text)
	return section
}

// keepIDs drops the labels that are only words, and reports whether any remain.
func keepIDs(lines []releasedLine) (found bool) {
	members := map[string]int{}
	for _, l := range lines {
		members[l.label.prefix]++
	}
	var open releasedLine
	for i, l := range lines {
		mustBeSetOff := l.Kind == markdown.Paragraph || l.isContext
		isMention := mustBeSetOff && !l.label.isSetOff
		isUnderHeading := open.Kind == markdown.Heading && l.Kind != markdown.Heading
		repeatsHeading := isUnderHeading && Key(l.label.id) == Key(open.label.id)
		if isMention || repeatsHeading || !l.label.isID(members[l.label.prefix]) {
			lines[i].label = label{}
			continue
		}
		open = l
		found = found || !l.isWithdrawn
	}
	return found
}

func hasID(l releasedLine) bool { return l.label.id != "" }

// adoptSiblings names by its line an item that has no id, in a list whose other items have one.
func adoptSiblings(lines []releasedLine) {
	for start := 0; start < len(lines); start++ {
		first := lines[start]
		if first.Kind != markdown.Item {
			continue
		}
		isInList := func(l releasedLine) bool { return l.Kind == markdown.Item || first.Holds(l.Line) }
		end := start + 1
		for end < len(lines) && isInList(lines[end]) {
			end++
		}
		adoptPeers(lines[start:end])
		start = end - 1
	}
}

func adoptPeers(list []releasedLine) {
	isPeer := func(l releasedLine) bool { return l.Kind == markdown.Item && l.Depth <= list[0].Depth }
	if !slices.ContainsFunc(list, func(l releasedLine) bool { return isPeer(l) && hasID(l) }) {
		return
	}
	for i, l := range list {
		title, _, _ := strings.Cut(Narrow(l.Text), ":")
		if isPeer(l) && !hasID(l) && !words.Is("released.context", title) {
			list[i].label = label{id: lineID(l.Number), rest: l.Text}
		}
	}
}

// adoptRows does the same for a row whose id was left out.
func adoptRows(lines []releasedLine) {
	for start := 0; start < len(lines); {
		end := start + 1
		for end < len(lines) && isNextRow(lines[end-1].Line, lines[end].Line) {
			end++
		}
		table := lines[start:end]
		start = end
		if table[0].Kind != markdown.Row || !slices.ContainsFunc(table, hasID) {
			continue
		}
		for i, l := range table {
			if text := joinCells(l.Cells); l.Cells[0] == "" && !hasID(l) && text != "" {
				table[i].label = label{id: lineID(l.Number), rest: text}
			}
		}
	}
}

func isNextRow(above, below outline.Line) bool {
	return above.Kind == markdown.Row && below.Kind == markdown.Row && below.Number == above.Number+1
}

// number gives a line the next R-number, and returns the new count.
func (l *releasedLine) number(count int, text string) int {
	l.isWithdrawn = l.isWithdrawn || l.isContext || text == ""
	if !l.isWithdrawn {
		count++
	}
	l.label = label{id: "R" + strconv.Itoa(count), rest: text}
	return count
}

// numberItems numbers the outermost list items.
func numberItems(lines []releasedLine) (count int) {
	var open *releasedLine
	for i := range lines {
		l := &lines[i]
		if open != nil && open.Holds(l.Line) {
			continue
		}
		open = nil
		if l.Kind == markdown.Item {
			count = l.number(count, l.Text)
			open = l
		}
	}
	return count
}

var releasedNumber = lazy(`^\d+[.、)]?\s*`)

// numberOthers numbers the rows, headings and paragraphs that start with a number or a letter.
func numberOthers(lines []releasedLine) {
	count := 0
	for i := range lines {
		l := &lines[i]
		mayBeLettered := l.Kind == markdown.Heading || l.Kind == markdown.Paragraph
		switch {
		case l.Kind == markdown.Row && releasedNumber().MatchString(l.Cells[0]):
			count = l.number(count, strings.Join(l.Cells[1:], " | "))
		case l.Kind == markdown.Heading && releasedNumber().MatchString(l.Text):
			count = l.number(count, releasedNumber().ReplaceAllString(l.Text, ""))
		case mayBeLettered && lettered().MatchString(l.Text):
			text := lettered().ReplaceAllString(l.Text, "")
			l.isContext = l.isContext || words.Is("released.context", text)
			count = l.number(count, text)
		}
	}
}
