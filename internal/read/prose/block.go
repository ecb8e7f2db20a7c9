package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"onscope/internal/read/markdown"
)

// A block's rank says what can stand under it. Headings rank 1 to 6, and list items rank by their indentation.
const (
	rankBold = 7 + iota
	rankLeadIn
	rankItem
	// maxIndent bounds the depth of the outline.
	maxIndent = 16
)

// block is a heading, paragraph, list item or table row.
type block struct {
	text              string
	rank              int
	isRow, isUnticked bool
}

func blocks(text string) []block {
	var found []block
	for _, source := range markdown.Read(text) {
		if source.Kind != markdown.Code && source.Kind != markdown.FrontMatter {
			found = appendLines(found, source)
		}
	}
	return found
}

// appendLines makes a block of each line, since agents break lines where they mean to. A wrapped line is joined.
func appendLines(found []block, source markdown.Block) []block {
	canContinue := false
	for i, line := range source.Lines {
		if canContinue && continues(found[len(found)-1].text, line.Text) {
			found[len(found)-1].text += " " + unmark(line.Text)
			continue
		}
		canContinue = false
		// A quoted block is somebody else's words, unless it is a call-out such as "> **Note:** …".
		if source.IsQuoted && !strings.HasPrefix(line.Text, "**") && !strings.HasPrefix(line.Text, "⚠") {
			continue
		}
		b := block{text: unmark(line.Text), rank: rankOfText(line)}
		if i == 0 {
			b = withMark(b, source)
		}
		if strings.ContainsFunc(b.text, unicode.IsLetter) {
			found = append(found, b)
			canContinue = b.rank >= rankLeadIn
		}
	}
	return found
}

// continues reports whether a line is the rest of a sentence that was wrapped.
func continues(previous, line string) bool {
	first, _ := utf8.DecodeRuneInString(line)
	return unicode.IsLower(first) && len(previous) < maxSentence && !hasAnySuffix(previous, ".", ":", "。", "：")
}

// withMark applies what the mark of a heading, row or item says of its first line.
func withMark(b block, source markdown.Block) block {
	switch source.Kind {
	case markdown.Heading:
		b.rank = source.Level
		// The number of "## 1. Setup" is no word of the title.
		if inner := markdown.Read(b.text); len(inner) == 1 && inner[0].Kind == markdown.Item {
			b.text = inner[0].Text()
		}
	case markdown.Row:
		b.text = strings.TrimSpace(strings.Trim(b.text, "|"))
		b.rank = rankItem
		b.isRow = true
	case markdown.Item:
		b.rank = rankItem + min(source.Lines[0].Indent, maxIndent)
		b.isUnticked = source.Box == markdown.Unticked
	}
	return b
}

func rankOfText(line markdown.Line) int {
	if isBoldLine(line.Text) {
		return rankBold
	}
	// Lists are also written with a tick or another picture for a bullet.
	first, _ := utf8.DecodeRuneInString(line.Text)
	hasPicture := unicode.Is(unicode.So, first) && !hasAnySuffix(line.Text, ":", "：")
	if hasPicture || line.Indent > 1 {
		return rankItem + min(line.Indent, maxIndent)
	}
	return rankLeadIn
}

func isBoldLine(line string) bool {
	before, rest, _ := strings.Cut(line, "**")
	title, after, closed := strings.Cut(rest, "**")
	return closed && !strings.ContainsFunc(before+after, unicode.IsLetter) && !hasAnySuffix(title, ".", "。", "!", "！")
}

func unmark(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "**", "")) }

// isWhole reports whether the block is read as one sentence. A line that a rule below made a heading is not.
func (b block) isWhole() bool {
	if len(b.text) > maxSentence {
		return false
	}
	if b.isRow {
		return true
	}
	return b.rank < rankLeadIn && !hasAnySuffix(b.text, ".", "。")
}

// outline is the chain of sentences under which the next block may stand, outermost first.
type outline []section

type section struct {
	rank  int
	title *Sentence
}

// enter closes the sections that b ends, and returns the one that it stands under.
func (o *outline) enter(b block) *Sentence {
	for len(*o) > 0 && (*o)[len(*o)-1].rank >= b.rank {
		*o = (*o)[:len(*o)-1]
	}
	if len(*o) == 0 {
		return nil
	}
	return (*o)[len(*o)-1].title
}

// open starts a section for what may follow under b, whose last sentence is title.
func (o *outline) open(b block, title *Sentence) {
	if b.isRow {
		return
	}
	if title.IsHeading || b.rank >= rankItem {
		*o = append(*o, section{b.rank, title})
	}
}
