package jsonl

import (
	"iter"
	"strings"

	"github.com/tidwall/gjson"
)

// Value is the text of one JSON value, or "" for one that is absent. Its methods give nothing for a value of another type.
//
// Nearly all of a transcript is long strings. Value jumps from quote to quote, where a JSON library looks at each byte,
// and so it checks only that strings and brackets end where they should.
type Value string

// Cut splits off the value at the start of a text. It reports false if there is none, or if it is cut off.
func Cut(text string) (value Value, rest string, ok bool) {
	text = skipSpace(text)
	for i, depth := 0, 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			if i = closingQuote(text, i); depth > 0 && !mayFollowString(text[min(i+1, len(text)):]) {
				return "", text, false
			}
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		default:
			if depth > 0 || i+1 < len(text) && !strings.ContainsRune(",]} \t\r\n", rune(text[i+1])) {
				continue
			}
		}
		if depth < 0 || i == len(text) {
			break
		} else if depth == 0 {
			return Value(text[:i+1]), skipSpace(text[i+1:]), true
		}
	}
	return "", text, false
}

func mayFollowString(rest string) bool {
	rest = skipSpace(rest)
	return rest != "" && (rest[0] == ':' || rest[0] == ',' || rest[0] == '}' || rest[0] == ']')
}

func skipSpace(text string) string {
	for text != "" && text[0] <= ' ' {
		text = text[1:]
	}
	return text
}

// closingQuote returns where the string that opens at start ends, or the text's length.
func closingQuote(text string, start int) int {
	for i := start; ; {
		next := strings.IndexByte(text[i+1:], '"')
		if next < 0 {
			return len(text)
		}
		i += 1 + next
		backslashes := 0
		for text[i-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return i
		}
	}
}

// CutObject visits the members of the object at the start of a text, until visit returns false.
// It reports whether it came to the object's end, and returns what follows. A key is given as it is written.
func CutObject(text string, visit func(key string, value Value) bool) (rest string, ok bool) {
	if rest, ok = strings.CutPrefix(text, "{"); !ok {
		return text, false
	}
	for more := !strings.HasPrefix(skipSpace(rest), "}"); more; rest, more = strings.CutPrefix(rest, ",") {
		var key, value Value
		if key, rest, _ = Cut(rest); !key.IsString() || !strings.HasPrefix(rest, ":") {
			return rest, false
		}
		if value, rest, ok = Cut(rest[1:]); !ok || !visit(string(key[1:len(key)-1]), value) {
			return rest, false
		}
	}
	rest, ok = strings.CutPrefix(skipSpace(rest), "}")
	return skipSpace(rest), ok
}

// Get returns an object's member.
func (v Value) Get(name string) (member Value) {
	CutObject(string(v), func(key string, value Value) bool {
		if key == name {
			member = value
		}
		return member == ""
	})
	return member
}

// Elements yields the elements of an array.
func (v Value) Elements() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for rest, more := strings.CutPrefix(string(v), "["); more; rest, more = strings.CutPrefix(rest, ",") {
			var element Value
			if element, rest, more = Cut(rest); !more || !yield(element) {
				return
			}
		}
	}
}

// IsString reports whether the value is a string.
func (v Value) IsString() bool { return len(v) > 1 && v[0] == '"' }

// IsObject reports whether the value is an object.
func (v Value) IsObject() bool { return len(v) > 1 && v[0] == '{' }

// IsTrue reports whether the value is true.
func (v Value) IsTrue() bool { return v == "true" }

// Text decodes a string. The result may point into the value.
func (v Value) Text() string {
	if !v.IsString() {
		return ""
	}
	rest := string(v[1 : len(v)-1])
	var text strings.Builder
	for {
		escape := strings.IndexByte(rest, '\\')
		switch {
		case escape < 0 && text.Len() == 0:
			return rest
		case escape < 0 || escape == len(rest)-1:
			text.WriteString(rest)
			return text.String()
		}
		text.Grow(len(rest))
		text.WriteString(rest[:escape])
		switch c := rest[escape+1]; c {
		case 'n':
			text.WriteByte('\n')
		case 't':
			text.WriteByte('\t')
		case '"', '\\':
			text.WriteByte(c)
		default:
			// The rarer escapes are left to the library.
			return gjson.Parse(string(v)).Str
		}
		rest = rest[escape+2:]
	}
}
