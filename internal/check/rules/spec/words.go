package spec

import (
	_ "embed"
	"regexp"
	"sync"
	"unicode"

	"onscope/internal/read/prose"
)

//go:embed words.txt
var wordsTable string

var lists = prose.NewWordLists(wordsTable)

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// lazy compiles a pattern on first use, to keep it out of the hook's start-up.
func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
