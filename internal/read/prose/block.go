package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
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

func blocks(markdown string) []block {
	var found []block
	closer, canContinue := "", false
	for line := range strings.Lines(strings.TrimPrefix(markdown, "\uFEFF")) {
		text := strings.TrimSpace(line)
		wasOpen := canContinue
		canContinue = false
		if closer != "" {
			if strings.HasPrefix(text, closer) || strings.HasSuffix(text, closer) {
				closer = ""
			}
			continue
		}
		if closer = closerOf(text); closer != "" || strings.HasPrefix(text, "<!--") {
			continue
		}
		b := readBlock(text, len(line)-len(strings.TrimLeft(line, " \t")))
		if strings.IndexFunc(b.text, unicode.IsLetter) < 0 {
			continue
		}
		if wasOpen && continues(found[len(found)-1].text, text) {
			found[len(found)-1].text += " " + b.text
		} else {
			found = append(found, b)
		}
		canContinue = b.rank >= rankLeadIn && !b.isRow
	}
	return found
}

// closerOf returns the mark that ends the code block or comment that a line opens.
func closerOf(line string) string {
	switch {
	case strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"):
		rest := strings.TrimLeft(line, line[:1])
		if !strings.Contains(rest, "```") {
			return line[:len(line)-len(rest)]
		}
	case strings.HasPrefix(line, "<!--") && !strings.Contains(line, "-->"):
		return "-->"
	}
	return ""
}

// continues reports whether a line is the rest of a sentence that was wrapped.
func continues(previous, line string) bool {
	first, _ := utf8.DecodeRuneInString(line)
	return unicode.IsLower(first) && len(previous) < maxSentence && !hasAnySuffix(previous, ".", ":", "。", "：")
}

func readBlock(line string, indent int) block {
	if quoted, ok := strings.CutPrefix(line, ">"); ok {
		// A quoted block is somebody else's words, unless it is a call-out such as "> **Note:** …".
		if line = strings.TrimSpace(quoted); !strings.HasPrefix(line, "**") && !strings.HasPrefix(line, "⚠") {
			return block{}
		}
	}
	if title := strings.TrimLeft(line, "#"); title != line && strings.HasPrefix(title, " ") {
		title, _ = cutBullet(unmark(title))
		return block{text: title, rank: min(len(line)-len(strings.TrimLeft(line, "#")), rankBold-1)}
	}
	if strings.HasPrefix(line, "|") {
		return block{text: unmark(strings.Trim(line, "|")), rank: rankItem, isRow: true}
	}
	if item, ok := cutBullet(line); ok {
		item, unticked := strings.CutPrefix(item, "[ ] ")
		item = strings.TrimPrefix(item, "[x] ")
		return block{text: unmark(item), rank: rankItem + min(indent, maxIndent), isUnticked: unticked}
	}
	if isBoldLine(line) {
		return block{text: unmark(line), rank: rankBold}
	}
	// Lists are also written with a tick or another picture for a bullet.
	if first, _ := utf8.DecodeRuneInString(line); indent > 1 || unicode.Is(unicode.So, first) && !hasAnySuffix(line, ":", "：") {
		return block{text: unmark(line), rank: rankItem + min(indent, maxIndent)}
	}
	return block{text: unmark(line), rank: rankLeadIn}
}

func isBoldLine(line string) bool {
	before, rest, _ := strings.Cut(line, "**")
	title, after, closed := strings.Cut(rest, "**")
	return closed && strings.IndexFunc(before+after, unicode.IsLetter) < 0 && !hasAnySuffix(title, ".", "。", "!", "！")
}

func cutBullet(line string) (item string, ok bool) {
	rest, bullets := strings.TrimLeft(line, "0123456789"), []string{". ", ") ", "、"}
	if rest == line {
		bullets = []string{"- ", "* ", "+ ", "• "}
	}
	for _, bullet := range bullets {
		if item, ok := strings.CutPrefix(rest, bullet); ok {
			return strings.TrimSpace(item), true
		}
	}
	return line, false
}

func unmark(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, "**", "")) }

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
	if !b.isRow && (title.IsHeading || b.rank >= rankItem) {
		*o = append(*o, section{b.rank, title})
	}
}
