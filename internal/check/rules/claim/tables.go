package claim

import (
	_ "embed"
	"slices"
	"sync"

	"onscope/internal/read/prose"
)

//go:embed data/words.txt
var wordsFile string

var lexicon = sync.OnceValue(func() *prose.Lexicon { return prose.NewLexicon(wordsFile) })

func words(name string) *prose.Pattern { return lexicon().Pattern(name) }

func every[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !holds(item) })
}
