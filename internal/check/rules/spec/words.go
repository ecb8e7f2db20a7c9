package spec

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"onscope/internal/read/prose"
	"onscope/internal/text/datalist"
)

//go:embed words.txt
var wordsTable string

var lists = sync.OnceValue(func() map[string][]string {
	parsed := datalist.Parse(prose.Fold(wordsTable))
	entries := map[string][]string{}
	for name := range parsed {
		entries[name] = parsed.Entries(name)
	}
	return entries
})

// is reports whether text, without the marks around it, is an entry of the named list.
func is(list, text string) bool {
	isMark := func(r rune) bool { return !isWordRune(r) && r != ')' }
	return slices.Contains(lists()[list], strings.TrimFunc(prose.Fold(text), isMark))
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
