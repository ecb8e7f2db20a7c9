package syntax

import (
	"strings"
	"unicode/utf8"
)

// maxRegexpLiteral bounds the search for the slash that would make an earlier one a regexp, not a division.
const maxRegexpLiteral = 500

// lexer blanks out comments and strings. A quote that is not closed on its line is left as code,
// so that an apostrophe in markup cannot swallow the rest of a file.
type lexer struct {
	*lexicon
	file       *File
	source     string
	code, bare []byte
	// lastCode is the offset after the latest byte that is neither space nor comment.
	lastCode int
	// heredoc is the word that ends the text starting on the next line.
	heredoc string
	// lostTrack is set once a template or heredoc proves to have no end, so that the search is not repeated.
	lostTrack bool
}

func (l *lexer) run() {
	opens := l.openers()
	for i := 0; i < len(l.source); {
		c := l.source[i]
		if c == '\n' && l.heredoc != "" {
			i = l.heredocBody(i)
			continue
		}
		next := i + 1
		if opens[c] {
			if end := l.comment(i); end > i {
				i = end
				continue
			}
			next = max(next, l.literal(i))
		}
		if c > ' ' {
			l.lastCode = next
		}
		i = next
	}
}

// openers marks the bytes that can start anything but plain code.
func (l *lexer) openers() (opens [256]bool) {
	for _, markers := range [][]string{l.LineComments, l.Quotes} {
		for _, marker := range markers {
			opens[marker[0]] = true
		}
	}
	for _, pairs := range [][][2]string{l.BlockComments, l.LongStrings, l.RawStrings} {
		for _, pair := range pairs {
			opens[pair[0][0]] = true
		}
	}
	opens['/'], opens['<'], opens['\''] = true, true, true
	return opens
}

// comment consumes a comment or docstring at i and returns its end, or i.
func (l *lexer) comment(i int) int {
	rest := l.source[i:]
	for _, pair := range l.BlockComments {
		if strings.HasPrefix(rest, pair[0]) {
			inner := l.until(i+len(pair[0]), pair[1], false)
			return l.record(i, inner, len(pair[1]), strings.HasPrefix(rest, "/**"))
		}
	}
	for _, marker := range l.LineComments {
		isAttribute := strings.HasPrefix(rest, "#[") && len(l.BlockComments) > 0
		midWord := l.SpacedComments && i > 0 && l.source[i-1] > ' '
		if strings.HasPrefix(rest, marker) && !isAttribute && !midWord {
			isDoc := strings.HasPrefix(rest, "///") || strings.HasPrefix(rest, "//!")
			return l.record(i, l.until(i+len(marker), "\n", false), 0, isDoc)
		}
	}
	if l.Docstrings {
		return l.docstring(i)
	}
	return i
}

// docstring consumes a long string that comes first in a file or a body.
func (l *lexer) docstring(i int) int {
	opensBody := l.lastCode > 0 && l.source[l.lastCode-1] == ':' && !l.codeBefore(i)
	if l.lastCode > 0 && !opensBody {
		return i
	}
	for _, pair := range l.LongStrings {
		if strings.HasPrefix(l.source[i:], pair[0]) {
			return l.record(i, l.until(i+len(pair[0]), pair[1], true), len(pair[1]), true)
		}
	}
	return i
}

func (l *lexer) codeBefore(i int) bool {
	return l.lastCode > l.file.lineStarts[l.file.LineAt(i)-1]
}

func (l *lexer) record(start int, inner Span, closerLength int, isDoc bool) int {
	line, trailing := l.file.LineAt(start), l.codeBefore(start)
	for text := range strings.SplitSeq(l.source[inner.Start:inner.End], "\n") {
		text = strings.TrimSpace(strings.TrimLeft(text, " \t*/!"))
		l.file.Comments = append(l.file.Comments, Comment{Line: line, Text: text, Trailing: trailing, Doc: isDoc})
		line++
		trailing = false
	}
	end := min(inner.End+closerLength, len(l.source))
	blank(l.code[start:end])
	blank(l.bare[start:end])
	return end
}

// until returns the span from start to the closer, or to the end of the source.
func (l *lexer) until(start int, closer string, escapes bool) Span {
	for i := start; i < len(l.source); i++ {
		if escapes && l.source[i] == '\\' {
			i++
		} else if l.source[i] == closer[0] && strings.HasPrefix(l.source[i:], closer) {
			return Span{start, i}
		}
	}
	return Span{start, len(l.source)}
}

// literal consumes a string, character or regexp at i and returns its end, or i.
func (l *lexer) literal(i int) int {
	rest := l.source[i:]
	for _, pair := range l.RawStrings {
		isMidWord := i > 0 && isWord(rest[0]) && isWord(l.source[i-1])
		if strings.HasPrefix(rest, pair[0]) && !isMidWord {
			return l.hide(l.until(i+len(pair[0]), pair[1], false), len(pair[1]))
		}
	}
	for _, pair := range l.LongStrings {
		if pair[0] == "`" && rest[0] == '`' && !l.lostTrack {
			return l.hide(l.template(i+1), 1)
		}
		if strings.HasPrefix(rest, pair[0]) {
			return l.hide(l.until(i+len(pair[0]), pair[1], true), len(pair[1]))
		}
	}
	for _, quote := range l.Quotes {
		if rest[0] == quote[0] {
			return l.quoted(i, len(l.source))
		}
	}
	return l.ambiguous(i)
}

// ambiguous consumes a literal whose opening sign may also be a lifetime's, a division or a shift.
func (l *lexer) ambiguous(i int) int {
	rest := l.source[i:]
	switch {
	case l.Lifetimes && rest[0] == '\'':
		_, size := utf8.DecodeRuneInString(rest[1:])
		if strings.HasPrefix(rest[1:], `\`) || strings.HasPrefix(rest[1+size:], "'") {
			return l.quoted(i, len(l.source))
		}
	case l.Regexps && rest[0] == '/' && l.expectsValue() && !strings.HasPrefix(rest, "/>"):
		return l.quoted(i, min(len(l.source), i+maxRegexpLiteral))
	case l.Heredocs && !l.lostTrack && strings.HasPrefix(rest, "<<"):
		l.heredoc = heredocWord(rest)
		return i + 2
	}
	return i
}

func (l *lexer) expectsValue() bool {
	before := l.source[:l.lastCode]
	return before == "" || strings.IndexByte("(,=:[!&|?{;~", before[len(before)-1]) >= 0 ||
		strings.HasSuffix(before, "return") || strings.HasSuffix(before, "=>")
}

// quoted consumes a literal that the byte at start opens and closes on one line.
func (l *lexer) quoted(start, limit int) int {
	quote := l.source[start]
	inClass := false
	for i := start + 1; i < limit && l.source[i] != '\n'; i++ {
		switch c := l.source[i]; {
		case c == '\\':
			i++
		case quote == '/' && c == '[', quote == '/' && c == ']':
			inClass = c == '['
		case c == quote && !inClass:
			return l.hide(Span{start + 1, i}, 1)
		}
	}
	return start
}

// template finds the end of a JavaScript template, whose ${...} parts may hold further templates.
func (l *lexer) template(start int) Span {
	open := []byte{'`'}
	for i := start; i < len(l.source); i++ {
		c, inText := l.source[i], open[len(open)-1] == '`'
		switch {
		case c == '\\':
			i++
		case c == '`' && inText, c == '}' && !inText:
			if open = open[:len(open)-1]; len(open) == 0 {
				return Span{start, i}
			}
		case c == '`', c == '{' && !inText, c == '{' && l.source[i-1] == '$':
			open = append(open, c)
		}
	}
	l.lostTrack = true
	return l.until(start, "`", true)
}

// heredocWord returns the terminator that a text such as <<~SQL announces. Only capitals count,
// which tells it from a shift.
func heredocWord(text string) string {
	text = text[:min(len(text), 64)]
	text = strings.TrimLeft(text, `<~-'"`)
	word := text[:len(text)-len(strings.TrimLeft(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"))]
	isPartOfWord := len(word) < len(text) && isWord(text[len(word)])
	if len(word) < 2 || isPartOfWord {
		return ""
	}
	return word
}

func (l *lexer) heredocBody(newline int) int {
	end := newline + 1
	for line := range strings.Lines(l.source[end:]) {
		if strings.TrimRight(strings.TrimSpace(line), ";,)") == l.heredoc {
			break
		}
		end += len(line)
	}
	if l.heredoc = ""; end == len(l.source) {
		l.lostTrack = true
		return newline
	}
	return l.hide(Span{newline, end}, 0)
}

func (l *lexer) hide(inner Span, closerLength int) int {
	blank(l.bare[inner.Start:inner.End])
	return min(inner.End+closerLength, len(l.source))
}

func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}
