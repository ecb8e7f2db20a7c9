// Package secret masks what looks like a password or a key in text that is kept or passed around.
package secret

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"onscope/internal/plain"
)

// Masked stands in for a secret.
const Masked = "[masked]"

const (
	// minKey is the shortest text after a known prefix that is taken for a key, minRandom the shortest without one.
	minKey    = 10
	minRandom = 32
	valueEnds = " \t\r\n\"'`&;,)"
)

//go:embed signs.txt
var signsFile string

var signs = sync.OnceValue(func() map[string][]string {
	byKind := map[string][]string{}
	for line := range strings.Lines(signsFile) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[0] != "#" {
			byKind[fields[0]] = append(byKind[fields[0]], fields[1:]...)
		}
	}
	return byKind
})

// Mask replaces what looks like a secret. It uses no regular expression, because the hook cannot afford to compile one.
func Mask(text string) string {
	m := masker{text: text}
	for at := 0; at < len(text); {
		end := at
		for end < len(text) && isWordByte(text[end]) {
			end++
		}
		if end > at {
			m.word(at, end)
		} else if text[at] >= utf8.RuneSelf {
			m.chineseLabel(at)
		}
		at = max(end, at+1, m.copied)
	}
	return m.out.String() + text[m.copied:]
}

// Scrub masks a text and then clips it to limit characters: in that order, since half a secret no longer looks like one.
// What lies far beyond the limit is not read.
func Scrub(text string, limit int) string {
	const lookAhead = 16 << 10
	return plain.Clip(Mask(plain.Clip(text, limit+lookAhead)), limit)
}

// masker walks the words of a text, and copies all of it but the secrets.
type masker struct {
	text   string
	out    strings.Builder
	copied int
	// options take a password in a program that the text has named.
	options []string
}

func (m *masker) hide(from, to int) {
	if to > from {
		m.out.WriteString(m.text[m.copied:from] + Masked)
		m.copied = to
	}
}

// word looks at one word, which may be a secret or announce one.
func (m *masker) word(start, end int) {
	word, rest := m.text[start:end], m.text[end:]
	option := slices.IndexFunc(m.options, func(option string) bool {
		return word == option || len(option) == 2 && strings.HasPrefix(word, option)
	})
	switch {
	case word == "-----BEGIN":
		m.hidePEM(end)
	case option >= 0:
		m.hideValue(start + len(m.options[option]))
	case isKey(word):
		m.hide(start, end+keyTail(rest))
	case strings.HasPrefix(rest, "://"):
		m.hideUserInfo(end + len("://"))
	case isSecretName(word):
		m.hideAssigned(word, end)
	case strings.EqualFold(word, "bearer") && strings.HasPrefix(rest, " "):
		if length := span(rest[1:], valueEnds); length >= minKey && hasDigit(rest[1:1+length]) {
			m.hideValue(end)
		}
	default:
		m.noteProgram(word)
	}
}

// chineseLabel looks for a secret's name in a script that puts no spaces round its words.
func (m *masker) chineseLabel(at int) {
	for _, label := range signs()["label"] {
		if strings.HasPrefix(m.text[at:], label) {
			m.hideAssigned(label, at+len(label))
		}
	}
}

func (m *masker) noteProgram(word string) {
	for _, entry := range signs()["option"] {
		if program, option, _ := strings.Cut(entry, ":"); program == word && !slices.Contains(m.options, option) {
			m.options = append(m.options, option)
		}
	}
}

// hidePEM hides a key's block from its first line to its last, or to the end of a text that was cut.
func (m *masker) hidePEM(at int) {
	length := strings.Index(m.text[at:], "-----END")
	if length < 0 {
		length = len(m.text) - at
	}
	m.hide(at, at+length)
}

// hideUserInfo hides the password of scheme://user:password@host.
func (m *masker) hideUserInfo(at int) {
	authority := m.text[at : at+span(m.text[at:], " \t\r\n\"'/")]
	if colon, host := strings.IndexByte(authority, ':'), strings.LastIndexByte(authority, '@'); colon >= 0 && colon < host {
		m.hide(at+colon+1, at+host)
	}
}

// hideAssigned hides the value in NAME=value, "name": "value" and --name value.
func (m *masker) hideAssigned(name string, at int) {
	rest := strings.TrimLeft(m.text[at:], "\"'\\] \t")
	value := strings.TrimLeft(rest, ":=：")
	switch sign := rest[:len(rest)-len(value)]; {
	case sign == "::":
	case sign != "":
		m.hideValue(len(m.text) - len(strings.TrimPrefix(value, ">")))
	case strings.HasPrefix(name, "--") && strings.HasPrefix(m.text[at:], " ") && !strings.HasPrefix(rest, "-"):
		m.hideValue(at)
	}
}

// hideValue hides the next word, or all of a quoted text.
func (m *masker) hideValue(at int) {
	rest := strings.TrimLeft(m.text[at:], " \t\\")
	ends := valueEnds
	if rest != "" && strings.IndexByte("\"'`", rest[0]) >= 0 {
		ends, rest = rest[:1]+"\n", rest[1:]
	}
	if length := span(rest, valueEnds); slices.Contains(signs()["scheme"], strings.ToLower(rest[:length])) && strings.HasPrefix(rest[length:], " ") {
		rest = rest[length+1:]
	}
	from := len(m.text) - len(rest)
	m.hide(from, from+span(rest, ends))
}

// isKey reports whether a word has an issuer's prefix, or is long and mixes letter cases and digits as only random text does.
func isKey(word string) bool {
	if len(word) < minKey {
		return false
	}
	for _, prefix := range signs()["prefix"] {
		if rest, ok := strings.CutPrefix(word, prefix); ok && (len(rest) >= minKey && (hasDigit(rest) || rest != strings.ToLower(rest)) || len(rest) >= 2*minKey) {
			return true
		}
	}
	return len(word) >= minRandom && hasDigit(word) && word != strings.ToLower(word) && word != strings.ToUpper(word) && switches(word)*5 >= len(word)*2
}

// switches counts the changes between digits, upper case and the rest.
func switches(word string) (count int) {
	class := func(b byte) [2]bool { return [2]bool{'0' <= b && b <= '9', 'A' <= b && b <= 'Z'} }
	for i := 1; i < len(word); i++ {
		if class(word[i]) != class(word[i-1]) {
			count++
		}
	}
	return count
}

// keyTail measures what else belongs to a key: the further parts of a JWT, or more base64.
func keyTail(rest string) (length int) {
	for length < len(rest) && (isWordByte(rest[length]) || strings.IndexByte(".+/=", rest[length]) >= 0) {
		length++
	}
	return len(strings.TrimRight(rest[:length], "."))
}

func isSecretName(word string) bool {
	parts := strings.FieldsFunc(strings.ToLower(word), func(r rune) bool { return r == '-' || r == '_' })
	if len(parts) > 1 && slices.Contains(signs()["part"], parts[len(parts)-1]) {
		return true
	}
	name := strings.Join(parts, "")
	return slices.ContainsFunc(signs()["name"], func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// isWordByte leaves out all but ASCII, so that a key which touches Chinese text is still a word.
func isWordByte(b byte) bool {
	return b == '_' || b == '-' || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// span measures text up to the first of the ends.
func span(text, ends string) int {
	if length := strings.IndexAny(text, ends); length >= 0 {
		return length
	}
	return len(text)
}
