package syntax

import (
	"iter"
	"strings"
)

func isWord(c byte) bool {
	isDigit := '0' <= c && c <= '9'
	isLetter := 'a' <= c|0x20 && c|0x20 <= 'z'
	return isLetter || isDigit || c == '_' || c >= 0x80
}

// Words yields each name or number of a text with its offset.
func Words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i := 0; i < len(text); i++ {
			start := i
			for i < len(text) && isWord(text[i]) {
				i++
			}
			if i > start && !yield(start, text[start:i]) {
				return
			}
		}
	}
}

// HasWord reports whether a text holds a word that is not part of a longer one.
func HasWord(text, word string) bool {
	for from := 0; word != ""; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			break
		}
		start := from + i
		end := start + len(word)
		startsWord := start == 0 || !isWord(text[start-1])
		endsWord := end == len(text) || !isWord(text[end])
		if startsWord && endsWord {
			return true
		}
		from = end
	}
	return false
}

// FirstWord returns the word that starts a text, if one does.
func FirstWord(text string) string {
	end := 0
	for end < len(text) && isWord(text[end]) {
		end++
	}
	return text[:end]
}

// LastWord returns the word that ends a text, if one does.
func LastWord(text string) string {
	start := len(text)
	for start > 0 && isWord(text[start-1]) {
		start--
	}
	return text[start:]
}

// Closing returns the offset of the bracket that closes the one at open, or the length of the bare text.
func Closing(bare string, open int) int {
	depth := 0
	for i := open; i < len(bare); i++ {
		if depth += nesting(bare[i]); depth <= 0 {
			return i
		}
	}
	return len(bare)
}

func nesting(c byte) int {
	switch c {
	case '(', '[', '{':
		return 1
	case ')', ']', '}':
		return -1
	}
	return 0
}

// Split cuts a span of bare text at each separator that lies outside brackets.
func Split(bare string, span Span, separator string) []Span {
	var parts []Span
	start := span.Start
	depth := 0
	for i := span.Start; i < span.End; i++ {
		depth += nesting(bare[i])
		if depth == 0 && i >= start && strings.HasPrefix(bare[i:span.End], separator) {
			parts = append(parts, Span{start, i})
			start = i + len(separator)
		}
	}
	return append(parts, Span{start, span.End})
}
