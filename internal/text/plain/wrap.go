package plain

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Width is how many columns s takes on a terminal: two for a Chinese character, and none for a colour code.
func Width(s string) int {
	width := 0
	for s != "" {
		visible, rest, _ := strings.Cut(s, "\x1b[")
		width += uniseg.StringWidth(visible)
		_, s, _ = strings.Cut(rest, "m")
	}
	return width
}

// Wrap breaks each line of s to fit a width, and starts what it carries over with hang. It never breaks a path, a flag
// or an id, even one that is too long. A width of 0 leaves s as it is.
func Wrap(s string, width int, hang string) string {
	if width <= 0 {
		return s
	}
	var lines []string
	for line := range strings.SplitSeq(s, "\n") {
		lines = append(lines, wrapLine(line, width, hang)...)
	}
	return strings.Join(lines, "\n")
}

func wrapLine(text string, width int, hang string) []string {
	var lines []string
	line := ""
	for _, word := range words(text) {
		if strings.TrimSpace(line) != "" && Width(line+strings.TrimRight(word, " ")) > width {
			lines = append(lines, strings.TrimRight(line, " "))
			line = hang
		}
		line += word
	}
	return append(lines, line)
}

// words cuts text where Unicode allows a line to break, except between two ASCII characters with no space: Unicode
// would break src/pay.py after the slash, and --dry-run after a hyphen.
func words(text string) []string {
	var found []string
	start := 0
	state := -1
	for rest := text; rest != ""; {
		var segment string
		segment, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
		last := segment[len(segment)-1]
		isInsideWord := rest != "" && last != ' ' && last < utf8.RuneSelf && rest[0] < utf8.RuneSelf
		if isInsideWord {
			continue
		}
		end := len(text) - len(rest)
		found = append(found, text[start:end])
		start = end
	}
	return found
}
