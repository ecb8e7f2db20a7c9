package diff

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Kind says which of the two texts has a line. Its value is the sign that a diff shows.
type Kind byte

// The kinds of line.
const (
	Kept    Kind = ' '
	Removed Kind = '-'
	Added   Kind = '+'
)

// Line is one line of a diff.
type Line struct {
	Kind Kind
	// Number is the line's number in the new text or, for a removed line, that of the line after it.
	Number int
	// Text has no line end.
	Text string
}

// Excerpts returns each group of changed lines with so many unchanged lines around it.
func Excerpts(before, after string, context int) (excerpts [][]Line) {
	shift := 0
	for _, hunk := range unified("", "", before, after, context).Hunks {
		var lines []Line
		number := hunk.FromLine + shift
		for _, line := range hunk.Lines {
			shown := Line{Kind: Kept, Number: number, Text: strings.TrimSuffix(line.Content, "\n")}
			switch line.Kind {
			case udiff.Delete:
				shown.Kind = Removed
				shift--
			case udiff.Insert:
				shown.Kind = Added
				shift++
				number++
			default:
				number++
			}
			lines = append(lines, shown)
		}
		excerpts = append(excerpts, lines)
	}
	return excerpts
}

// Unified returns a patch, or "" for texts that are the same.
func Unified(oldName, newName, before, after string) string {
	return unified(oldName, newName, before, after, udiff.DefaultContextLines).String()
}

func unified(oldName, newName, before, after string, context int) udiff.UnifiedDiff {
	oldLines := slices.Collect(strings.Lines(before))
	newLines := slices.Collect(strings.Lines(after))
	offsets := make([]int, len(oldLines)+1)
	for i, line := range oldLines {
		offsets[i+1] = offsets[i] + len(line)
	}
	var edits []Edit
	for _, h := range compare(oldLines, newLines) {
		text := strings.Join(newLines[h.New.First-1:h.New.End-1], "")
		edits = append(edits, Edit{Start: offsets[h.Old.First-1], End: offsets[h.Old.End-1], New: text})
	}
	// The only error is for edits that overlap or lie outside the text, which hunks never do.
	patch, _ := udiff.ToUnifiedDiff(oldName, newName, before, edits, context)
	return patch
}

// Edit replaces the bytes from Start up to End with New.
type Edit = udiff.Edit

// Edits returns small edits, down to single characters, that turn one text into the other.
func Edits(before, after string) []Edit { return udiff.Strings(before, after) }

// Apply makes edits in a text. It fails if they do not fit it.
func Apply(text string, edits []Edit) (string, error) { return udiff.Apply(text, edits) }
