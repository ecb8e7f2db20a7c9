package disclosure

import (
	"strings"

	"onscope/internal/read/markdown"
)

// line is a line of a message that is not blank, with what its Markdown says of it.
type line struct {
	markdown.Line
	block *markdown.Block
	// afterGap is set when a blank line comes before it.
	afterGap bool
}

func (l line) isItem() bool { return l.block.Kind == markdown.Item }

func (l line) isCode() bool { return l.block.Kind == markdown.Code }

// readLines includes the lines of code, since agents often put the block in a fence.
func readLines(message string) []line {
	var lines []line
	blocks := markdown.Read(message)
	for i, block := range blocks {
		if block.Kind == markdown.Rule {
			lines = append(lines, line{Line: markdown.Line{Number: block.First}, block: &blocks[i]})
		}
		afterGap := block.AfterGap
		for _, source := range block.Lines {
			if source.Text != "" {
				lines = append(lines, line{Line: source, block: &blocks[i], afterGap: afterGap})
			}
			afterGap = source.Text == ""
		}
	}
	return lines
}

// readBlock reads what follows the marker on lines[0] and below, and returns how many lines it used.
func readBlock(first string, lines []line) (b block, used int) {
	current := b.addLine(unlabelled, first)
	label := lines[0]
	for used = 1; used < len(lines); used++ {
		l := lines[used]
		if endsBlock(l, lines[used-1], current, len(b[current]) > 0) {
			break
		}
		// Under an empty "Not done:", a list of what is blocked is the field's text.
		mayBeValue := len(b[current]) == 0 && current != decision
		if !mayBeValue && startsAnswers(lines[used:], label) {
			break
		}
		// The header of a table, such as "| Field | Text |", is part of no field.
		_, _, isLabel := cutLabel(l.Text)
		if isLabel {
			label = l
		}
		if isLabel || !l.block.IsHeader || current != unlabelled {
			current = b.addLine(current, l.Text)
		}
	}
	return b, used
}

// endsBlock reports whether a line is the first after the block, whose current field may have text already.
func endsBlock(l, previous line, current field, hasText bool) bool {
	if _, _, isMarker := cutMarker(l.Text); isMarker {
		return true
	}
	if _, _, isLabel := cutLabel(l.Text); isLabel {
		return false
	}
	switch {
	case l.block.Kind == markdown.Heading, l.block.Kind == markdown.Rule:
		return true
	case l.isCode() && l.block != previous.block:
		// A fence holds a field's error output.
		return false
	case previous.isCode() && !l.isCode() && isFenced(previous.block):
		return true
	case !l.afterGap, l.Indent > 1:
		return false
	case hasText:
		return true
	}
	// The text under an empty field of the list form is what follows an unfilled template, not its value.
	return current != unlabelled && !l.isItem() && previous.isItem()
}

// isFenced reports whether a code block holds the marker, so that the block ends with the fence.
func isFenced(code *markdown.Block) bool {
	return strings.Contains(strings.ToLower(code.Text()), "delta")
}
