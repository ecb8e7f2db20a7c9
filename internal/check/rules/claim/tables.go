package claim

import (
	_ "embed"
	"slices"
	"sync"

	"onscope/internal/read/prose"
	"onscope/internal/text/datalist"
)

var (
	//go:embed data/words.txt
	wordsFile string
	//go:embed data/work.txt
	workFile string
	//go:embed data/names.txt
	namesFile string
)

var nameLists = sync.OnceValue(func() datalist.Lists { return datalist.Parse(namesFile) })

var lexicon = sync.OnceValue(func() *prose.Lexicon { return prose.NewLexicon(wordsFile, workFile) })

func words(name string) *prose.Pattern { return lexicon().Pattern(name) }

func every[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !holds(item) })
}
