package review

import (
	"slices"
	"strings"

	"onscope/internal/read/diff"
	"onscope/internal/text/plain"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

// piece is a run of lines of one file's diff: the unit in which a diff is cut, shown and quoted.
type piece struct {
	path  string
	lines []diff.Line
	// continues is set when the piece follows the one before it without a gap.
	continues bool
	// unnumbered is set when only excerpts of the file are known, so that its line numbers mean nothing.
	unnumbered bool
}

// piecesOf cuts a file's diff into pieces of at most so many lines.
func piecesOf(file work.File, context, most int) (pieces []piece) {
	if !file.Unread.IsZero() {
		return nil
	}
	for _, excerpt := range diff.Excerpts(file.Before, file.After, context) {
		continues := false
		for lines := range slices.Chunk(excerpt, most) {
			pieces = append(pieces, piece{
				path: file.Path, lines: lines, continues: continues, unnumbered: file.Fragment,
			})
			continues = true
		}
	}
	return pieces
}

// masked returns the piece without its secrets, and with no line of more than so many characters.
func (p piece) masked(longestLine int) piece {
	// A private key spans lines, so they are masked together.
	texts := strings.Split(secret.Mask(p.text(diff.Kept, diff.Added, diff.Removed)), "\n")
	lines := slices.Clone(p.lines)
	if len(texts) != len(lines) {
		texts = alignMasked(lines, texts)
	}
	for i := range lines {
		lines[i].Text = plain.Clip(texts[i], longestLine)
	}
	p.lines = lines
	return p
}

// alignMasked gives each line its text again after a secret of several lines has become one word.
// Whatever lies between the first and the last line that masking changed is hidden.
func alignMasked(lines []diff.Line, masked []string) []string {
	texts := slices.Repeat([]string{secret.Masked}, len(lines))
	most := min(len(lines), len(masked))
	for i := 0; i < most && lines[i].Text == masked[i]; i++ {
		texts[i] = masked[i]
	}
	for i := 1; i <= most && lines[len(lines)-i].Text == masked[len(masked)-i]; i++ {
		texts[len(lines)-i] = masked[len(masked)-i]
	}
	return texts
}

// text joins the lines of some kinds.
func (p piece) text(kinds ...diff.Kind) string {
	var texts []string
	for _, line := range p.lines {
		if slices.Contains(kinds, line.Kind) {
			texts = append(texts, line.Text)
		}
	}
	return strings.Join(texts, "\n")
}

func (p piece) holdsLine(number int) bool {
	return p.lines[0].Number <= number && number <= p.lines[len(p.lines)-1].Number
}
