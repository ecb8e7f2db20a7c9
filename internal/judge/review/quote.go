package review

import (
	"slices"
	"strings"
	"unicode"

	"onscope/internal/read/diff"
)

// minQuote is how many bytes the longest part of a quote needs, unless it is a whole line. "if" is in any text.
const minQuote = 6

// quote is what the reviewer says it copied: the fingerprints of its lines, and of the parts between its ellipses.
// Each part has two readings: as written, and without what may be a diff's sign or line number.
type quote [][]string

func parseQuote(text string) quote {
	text = strings.NewReplacer("[...]", "\n", "[…]", "\n", "...", "\n", "…", "\n", `\n`, "\n").Replace(text)
	var q quote
	for line := range strings.Lines(text) {
		// A model ends a clipped sentence with a full stop of its own.
		line = strings.TrimRight(line, " \t\r\n.,;:。，；：")
		bare := fingerprint(strings.TrimLeft(line, " \t0123456789:|+-$"))
		if bare != "" {
			q = append(q, []string{fingerprint(line), bare})
		}
	}
	return q
}

// fingerprint drops what models change when they copy: space, letter case, Markdown emphasis, quotation marks and
// escapes. Operators and figures stay, so `x > 1` is not found in `x >= 1`, nor "3 passed" in "2 passed".
func fingerprint(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, `\n`, ""), `\t`, "")
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r), strings.ContainsRune("*`'\"‘’“”\\", r):
			return -1
		case r == '–', r == '—':
			return '-'
		case '！' <= r && r <= '～':
			// The full-width forms lie in the order of ASCII.
			r -= '！' - '!'
		}
		return unicode.ToLower(r)
	}, text)
}

// findIn returns the index of the line on which the quote's longest part starts, if the lines hold every part.
// Of several such lines it takes the first that is preferred.
func (q quote) findIn(lines []string, isPreferred func(index int) bool) (index int, found bool) {
	prints := make([]string, len(lines))
	starts := make([]int, len(lines))
	length := 0
	for i, line := range lines {
		prints[i] = fingerprint(line)
		starts[i] = length
		length += len(prints[i])
	}
	text := strings.Join(prints, "")
	longest := ""
	for _, readings := range q {
		at := slices.IndexFunc(readings, func(reading string) bool { return isReadingOf(text, reading, readings[0]) })
		if at < 0 {
			return 0, false
		}
		if len(readings[at]) > len(longest) {
			longest = readings[at]
		}
	}
	isWholeLine := longest != "" && slices.ContainsFunc(prints, func(line string) bool {
		return strings.TrimRight(line, ".,;:。") == longest
	})
	if len(longest) < minQuote && !isWholeLine {
		return 0, false
	}
	for i, line := range prints {
		if isPreferred(i) && strings.Contains(line, longest) {
			return i, true
		}
	}
	// The last line that starts at or before the match.
	after, _ := slices.BinarySearch(starts, strings.Index(text, longest)+1)
	return after - 1, true
}

// isReadingOf reports whether a text holds one reading of a part. A figure that was taken off the front of the part
// was a line number only if the text has no figure there: "12 passed" is not found in "3 passed".
func isReadingOf(text, reading, asWritten string) bool {
	before, _, found := strings.Cut(text, reading)
	if endsInFigure(strings.TrimSuffix(asWritten, reading)) && endsInFigure(before) {
		return false
	}
	return found
}

func endsInFigure(text string) bool { return strings.TrimRight(text, "0123456789") != text }

// isIn reports whether a text holds the quote.
func (q quote) isIn(text string) bool {
	_, found := q.findIn(strings.Split(text, "\n"), func(int) bool { return false })
	return found
}

// place is the line of the diff that a quote was found on.
type place struct {
	path string
	// line is 0 where the file's line numbers are not known.
	line int
	text string
}

// findInFile looks for the quote in the pieces of one file.
func (q quote) findInFile(path string, pieces []piece) (place, bool) {
	var lines []diff.Line
	isNumbered := true
	for _, p := range pieces {
		if p.path == path {
			lines = append(lines, p.lines...)
			isNumbered = !p.unnumbered
		}
	}
	// A quote that runs over lines reads as the new text, as the old one, or as both in turn.
	for _, without := range []diff.Kind{diff.Removed, diff.Added, 0} {
		side := slices.DeleteFunc(slices.Clone(lines), func(line diff.Line) bool { return line.Kind == without })
		texts := make([]string, len(side))
		for i, line := range side {
			texts[i] = line.Text
		}
		if at, found := q.findIn(texts, func(i int) bool { return side[i].Kind != diff.Kept }); found {
			here := place{path: path, text: strings.TrimSpace(texts[at])}
			if isNumbered {
				here.line = side[at].Number
			}
			return here, true
		}
	}
	return place{}, false
}
