package markdown

import (
	"regexp"
	"strings"
	"sync"
)

const (
	commentStart = "<!--"
	commentEnd   = "-->"
)

var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*m`) })

// clean removes what a paste brings along unseen: colour codes, NULs, direction marks and spaces without width.
func clean(text string) string {
	if strings.Contains(text, "\x1b") {
		text = colourCode().ReplaceAllString(text, "")
	}
	return strings.Map(func(r rune) rune {
		switch r {
		case 0, '\u200b', '\u200e', '\u200f', '\u202a', '\u202b', '\u202c', '\u202d', '\u202e', '\u2060', '\ufeff':
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// commentFilter removes comments from the lines that are not code.
// One that starts a line hides everything up to its end. One inside a line must end in the same paragraph.
type commentFilter struct {
	isOpen bool
	// unclosedUntil is the index of the line before which no comment ends, so that no line is searched twice.
	unclosedUntil int
}

// filter returns what is visible of lines[i].
func (c *commentFilter) filter(lines []string, i int) string {
	text := lines[i]
	if !c.isOpen && isLinkComment(text) {
		return ""
	}
	if !c.isOpen && !strings.Contains(text, commentStart) {
		return text
	}
	var visible strings.Builder
	for {
		if c.isOpen {
			_, after, isClosed := strings.Cut(text, commentEnd)
			if !isClosed {
				return visible.String()
			}
			c.isOpen = false
			text = after
		}
		start := findComment(text)
		if start < 0 {
			return visible.String() + text
		}
		visible.WriteString(text[:start])
		text = text[start:]
		if !strings.Contains(text, commentEnd) && !startsBlock(visible.String()) && !c.endsInParagraph(lines, i+1) {
			return visible.String() + text
		}
		c.isOpen = true
	}
}

// startsBlock reports whether only marks of quotes and lists stand before a comment.
func startsBlock(before string) bool { return strings.Trim(before, " \t>-*+.)0123456789") == "" }

func (c *commentFilter) endsInParagraph(lines []string, from int) bool {
	i := max(from, c.unclosedUntil)
	for ; i < len(lines) && strings.TrimSpace(lines[i]) != ""; i++ {
		if strings.Contains(lines[i], commentEnd) {
			return true
		}
	}
	c.unclosedUntil = i
	return false
}

// findComment returns where a comment starts outside inline code, or -1.
func findComment(text string) int {
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '`':
			i += codeSpan(text[i:]) - 1
		case strings.HasPrefix(text[i:], commentStart):
			return i
		}
	}
	return -1
}

// isLinkComment reports whether a line is Markdown's other comment, `[//]: # (text)`.
func isLinkComment(line string) bool {
	definition, isBracketed := strings.CutPrefix(strings.TrimSpace(line), "[")
	if !isBracketed {
		return false
	}
	_, target, _ := strings.Cut(definition, "]:")
	target = strings.TrimSpace(target)
	return strings.HasPrefix(target, "#") || strings.HasPrefix(target, "<>")
}
