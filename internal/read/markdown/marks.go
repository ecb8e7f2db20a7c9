package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

const (
	tabWidth   = 4
	maxLevel   = 6
	maxOrdinal = 4
	minRule    = 3
)

// cutIndent takes the indentation and the quote marks off a line.
func cutIndent(number int, raw string) (line Line, isQuoted bool) {
	text := strings.TrimLeftFunc(raw, func(r rune) bool { return unicode.IsSpace(r) || r == '>' })
	prefix := raw[:len(raw)-len(text)]
	return Line{Number: number, Text: strings.TrimSpace(text), Indent: columns(prefix)}, strings.Contains(prefix, ">")
}

func indentOf(raw string) int {
	return columns(raw[:len(raw)-len(strings.TrimLeftFunc(raw, unicode.IsSpace))])
}

// columns counts an ideographic space as two.
func columns(space string) int {
	return utf8.RuneCountInString(space) + (tabWidth-1)*strings.Count(space, "\t") + strings.Count(space, "\u3000")
}

func cutFence(text string) (fence, info string) {
	if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
		return "", ""
	}
	info = strings.TrimLeft(text, text[:1])
	if text[0] == '`' && strings.Contains(info, "`") {
		// This is inline code, as in ```make test```.
		return "", ""
	}
	return text[:len(text)-len(info)], strings.TrimSpace(info)
}

func isRule(text string) bool {
	mark := text[:1]
	if !strings.Contains("-*_=", mark) {
		return false
	}
	return strings.Trim(text, mark+" \t") == "" && strings.Count(text, mark) >= minRule
}

func isTableDivider(text string) bool {
	return strings.Trim(text, "|:- \t") == "" && strings.Contains(text, "|") && strings.Contains(text, "-")
}

// cutHeading returns level 0 for a line that is no heading, such as "#12 is fixed".
func cutHeading(text string) (level int, title string) {
	title = strings.TrimLeft(text, "#＃")
	level = utf8.RuneCountInString(text[:len(text)-len(title)])
	next, _ := utf8.DecodeRuneInString(title)
	if level == 0 || level > maxLevel {
		return 0, text
	}
	if level == 1 && title != "" && !unicode.IsSpace(next) && !unicode.IsLetter(next) {
		return 0, text
	}
	// Closing marks stand after a space. Those of "C#" do not.
	if open := strings.TrimRight(title, "#"); strings.HasSuffix(open, " ") {
		title = open
	}
	return level, strings.TrimSpace(title)
}

func cutItem(text string) (ordinal, rest string, isItem bool) {
	mark, size := utf8.DecodeRuneInString(text)
	rest = text[size:]
	switch mark {
	case '•', '・', '●', '－', '＊':
		return "", strings.TrimSpace(rest), true
	case '-':
		// "-Export" and "-匯出" are items, and "-race" is a flag.
		return "", strings.TrimSpace(rest), startsApart(rest) || startsWord(rest, unicode.IsUpper, unicode.IsLower)
	case '*', '+', '–':
		return "", strings.TrimSpace(rest), startsApart(rest)
	case '(', '（':
		return cutOrdinal(rest)
	}
	return cutOrdinal(text)
}

func cutOrdinal(text string) (ordinal, rest string, isItem bool) {
	rest = strings.TrimLeft(text, "0123456789０１２３４５６７８９")
	ordinal = width.Narrow.String(text[:len(text)-len(rest)])
	if ordinal == "" || len(ordinal) > maxOrdinal {
		return "", text, false
	}
	mark, size := utf8.DecodeRuneInString(rest)
	rest = rest[size:]
	switch mark {
	case '、', '．', '）':
		isItem = true
	case '.', ')':
		// "1.Export" is an item, and "3.x" is a version.
		isItem = startsApart(rest) || startsWord(rest, unicode.IsLetter, unicode.IsLetter)
	}
	return ordinal, strings.TrimSpace(rest), isItem
}

func startsApart(text string) bool {
	next, _ := utf8.DecodeRuneInString(text)
	return text == "" || unicode.IsSpace(next)
}

// startsWord reports whether text starts with a Chinese character, or with two letters of the given kinds.
func startsWord(text string, isFirst, isSecond func(rune) bool) bool {
	first, size := utf8.DecodeRuneInString(text)
	if unicode.Is(unicode.Han, first) {
		return true
	}
	second, _ := utf8.DecodeRuneInString(text[size:])
	return isFirst(first) && isSecond(second)
}

func cutBox(text string) (Box, string) {
	inside, isOpen := strings.CutPrefix(text, "[")
	if !isOpen {
		return NoBox, text
	}
	mark, rest, isClosed := strings.Cut(inside, "]")
	if !isClosed || strings.HasPrefix(rest, "(") {
		return NoBox, text
	}
	switch mark {
	case "", " ", "\u3000":
		return Unticked, strings.TrimSpace(rest)
	case "x", "X", "✓", "✔":
		return Ticked, strings.TrimSpace(rest)
	case "-", "~":
		return Cancelled, strings.TrimSpace(rest)
	}
	return NoBox, text
}

// splitCells cuts a row at each bar that is neither escaped nor in inline code.
func splitCells(text string) []string {
	text = strings.TrimPrefix(text, "|")
	if !strings.HasSuffix(text, `\|`) {
		text = strings.TrimSuffix(text, "|")
	}
	var cells []string
	start := 0
	cut := func(end int) {
		cells = append(cells, strings.TrimSpace(strings.ReplaceAll(text[start:end], `\|`, "|")))
		start = end + 1
	}
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '`':
			i += codeSpan(text[i:]) - 1
		case '|':
			cut(i)
		}
	}
	cut(len(text))
	return cells
}

// maxCodeSpan bounds the search for the end of inline code, in bytes.
const maxCodeSpan = 2000

// codeSpan returns the length of the inline code that text starts with or, if it is not closed, of its backticks.
func codeSpan(text string) int {
	ticks := len(text) - len(strings.TrimLeft(text, "`"))
	inner := strings.Index(text[ticks:min(len(text), ticks+maxCodeSpan)], text[:ticks])
	if inner < 0 {
		return ticks
	}
	return ticks + inner + ticks
}

// startsWithKey tells "title: Export", which opens front matter, from a line under a rule.
func startsWithKey(line string) bool {
	key, _, found := strings.Cut(line, ":")
	const keyLetters = "abcdefghijklmnopqrstuvwxyz0123456789_-"
	return found && key != "" && strings.Trim(strings.ToLower(key), keyLetters) == ""
}
