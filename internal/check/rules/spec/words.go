package spec

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"onscope/internal/read/prose"
)

//go:embed words.txt
var wordsTable string

var lists = sync.OnceValue(func() map[string][]string {
	found := map[string][]string{}
	for line := range strings.Lines(prose.Fold(wordsTable)) {
		if name, entries, ok := strings.Cut(strings.TrimSpace(line), ": "); ok && line[0] != '#' {
			found[name] = append(found[name], strings.Split(entries, ", ")...)
		}
	}
	return found
})

// is reports whether text, without the marks around it, is an entry of the named list.
func is(list, text string) bool {
	return slices.Contains(lists()[list], strings.TrimFunc(prose.Fold(text), func(r rune) bool { return !isWordRune(r) && r != ')' }))
}

// mentions reports whether an entry of the named list occurs in text.
func mentions(list, text string) bool {
	text = prose.Fold(text)
	return slices.ContainsFunc(lists()[list], func(entry string) bool { return strings.Contains(text, entry) })
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// lazy compiles a pattern on first use, to keep it out of the hook's start-up.
func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// narrow turns full-width letters, digits, punctuation and spaces into their ASCII forms.
func narrow(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case '！' <= r && r <= '～':
			return r - ('！' - '!')
		case unicode.Is(unicode.Zs, r):
			return ' '
		}
		return r
	}, text)
}
