// Package secret masks what looks like a password or a key in text that is kept or passed around.
package secret

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"onscope/internal/text/datalist"
	"onscope/internal/text/plain"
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
	lists := datalist.Parse(signsFile)
	byKind := map[string][]string{}
	for kind := range lists {
		byKind[kind] = lists.Entries(kind)
	}
	return byKind
})

// Mask replaces what looks like a secret. It uses no regular expression, because the hook cannot afford to compile one.
func Mask(text string) string {
	m := masker{text: text}
	for at := 0; at < len(text); {
		end := wordEnd(text, at)
		if end > at {
			m.word(at, end)
		} else if text[at] >= utf8.RuneSelf {
			m.chineseLabel(at)
		} else if strings.IndexByte(";|&", text[at]) >= 0 {
			m.options = nil
		}
		at = max(end, at+1, m.copied)
	}
	return m.out.String() + text[m.copied:]
}

// Scrub masks a text and then clips it to limit characters: in that order, since half a secret no longer looks
// like one. What lies far beyond the limit is not read.
func Scrub(text string, limit int) string {
	const lookAhead = 16 << 10
	return plain.Clip(Mask(plain.Clip(text, limit+lookAhead)), limit)
}

// masker walks the words of a text, and copies all of it but the secrets.
type masker struct {
	text   string
	out    strings.Builder
	copied int
	// options take a password in the program of the current command.
	options []string
	// plainUntil is the end of the last run of base64 characters that was not random.
	plainUntil int
}

func (m *masker) hide(from, to int) {
	if to > from && !strings.HasPrefix(m.text[from:], Masked) {
		m.out.WriteString(m.text[m.copied:from] + Masked)
		m.copied = to
	}
}

// word looks at one word, which may be a secret or announce one.
func (m *masker) word(start, end int) {
	word := m.text[start:end]
	rest := m.text[end:]
	option := slices.IndexFunc(m.options, func(option string) bool {
		// A short option may have its value attached: mysql -psecret.
		if len(option) == 2 {
			return strings.HasPrefix(word, option)
		}
		return word == option
	})
	switch {
	case word == "-----BEGIN":
		m.hidePEM(end)
	case option >= 0:
		m.hideValue(start + len(m.options[option]))
	case hasKeyPrefix(word):
		m.hide(start, end+keyTail(rest))
	case m.hideRandom(start), m.hideWebhook(start):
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
	colon := strings.IndexByte(authority, ':')
	host := strings.LastIndexByte(authority, '@')
	if colon >= 0 && colon < host {
		m.hide(at+colon+1, at+host)
	}
}

// hideAssigned hides the value in NAME=value, "name": "value", --name value and set long_name value.
func (m *masker) hideAssigned(name string, at int) {
	rest := strings.TrimLeft(m.text[at:], "\"'\\] \t")
	value := strings.TrimLeft(rest, ":=：")
	sign := rest[:len(rest)-len(value)]
	isSetting := strings.Contains(name, "_") && strings.HasSuffix(m.text[:at], " set "+name)
	takesNextWord := strings.HasPrefix(name, "--") || isSetting
	switch {
	case sign == "::", sign == "==":
	// A path of modules, or a comparison.
	case sign == ":" && wordEnd(value, 0) > 0 && strings.HasSuffix(m.text[:at], "/"+name):
		// A file and its line: src/auth:12.
	case sign == ":" && strings.EqualFold(name, "cookie"):
		from := len(m.text) - len(strings.TrimLeft(value, " "))
		m.hide(from, from+span(m.text[from:], "\"'\n"))
	case sign != "":
		m.hideValue(len(m.text) - len(strings.TrimPrefix(value, ">")))
	case takesNextWord && strings.HasPrefix(m.text[at:], " ") && !strings.HasPrefix(rest, "-"):
		m.hideValue(at)
	}
}

// hideValue hides the next word, or all of a quoted text.
func (m *masker) hideValue(at int) {
	rest := strings.TrimLeft(m.text[at:], " \t\\")
	ends := valueEnds
	if rest != "" && strings.IndexByte("\"'`", rest[0]) >= 0 {
		ends = rest[:1] + "\n"
		rest = rest[1:]
	}
	length := span(rest, valueEnds)
	if slices.Contains(signs()["scheme"], strings.ToLower(rest[:length])) && strings.HasPrefix(rest[length:], " ") {
		rest = rest[length+1:]
	}
	from := len(m.text) - len(rest)
	m.hide(from, from+span(rest, ends))
}

// hideWebhook hides the path of an address that is itself the credential.
func (m *masker) hideWebhook(at int) bool {
	for _, address := range signs()["webhook"] {
		if strings.HasPrefix(m.text[at:], address) {
			m.hideValue(at + len(address))
			return true
		}
	}
	return false
}

// hideRandom hides a long word, or a run of words joined as in base64, that only chance would spell.
func (m *masker) hideRandom(at int) bool {
	end := wordEnd(m.text, at)
	if !isRandom(m.text[at:end]) && at >= m.plainUntil {
		for end < len(m.text) && strings.IndexByte("/+", m.text[end]) >= 0 {
			end = wordEnd(m.text, end+1)
		}
		m.plainUntil = end
	}
	if !isRandom(m.text[at:end]) {
		return false
	}
	m.hide(at, end+keyTail(m.text[end:]))
	return true
}

func hasKeyPrefix(word string) bool {
	return len(word) > minKey && slices.ContainsFunc(signs()["prefix"], func(prefix string) bool {
		rest, ok := strings.CutPrefix(word, prefix)
		if !ok || len(rest) < minKey {
			return false
		}
		// Lower-case words, as in sk-learn-examples, are a name.
		return hasDigit(rest) || rest != strings.ToLower(rest) || span(rest, "-_") >= 2*minKey
	})
}

// isRandom reports whether text switches between digits and both letter cases far more often than a name does.
func isRandom(text string) bool {
	if len(text) < minRandom || !hasDigit(text) || text == strings.ToLower(text) || text == strings.ToUpper(text) {
		return false
	}
	class := func(b byte) [2]bool { return [2]bool{'0' <= b && b <= '9', 'A' <= b && b <= 'Z'} }
	switches := 0
	for i := 1; i < len(text); i++ {
		if class(text[i]) != class(text[i-1]) {
			switches++
		}
	}
	return 100*switches >= 42*len(text)
}

func wordEnd(text string, at int) int {
	for at < len(text) && isWordByte(text[at]) {
		at++
	}
	return at
}

// keyTail measures what else belongs to a key: the further parts of a JWT, or more base64.
func keyTail(rest string) (length int) {
	for length < len(rest) && isKeyByte(rest[length]) {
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
	switch {
	case '0' <= b && b <= '9', 'a' <= b && b <= 'z', 'A' <= b && b <= 'Z':
		return true
	}
	return b == '_' || b == '-'
}

func isKeyByte(b byte) bool { return isWordByte(b) || strings.IndexByte(".+/=", b) >= 0 }

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// span measures text up to the first of the ends.
func span(text, ends string) int {
	if length := strings.IndexAny(text, ends); length >= 0 {
		return length
	}
	return len(text)
}
