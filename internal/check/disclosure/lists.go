package disclosure

import (
	_ "embed"
	"sync"

	"onscope/internal/read/prose"
	"onscope/internal/text/datalist"
)

var (
	//go:embed lists/block.txt
	blockWords string
	//go:embed lists/context.txt
	contextWords string
	//go:embed lists/admissions.txt
	admissionWords string
)

var blockLists = sync.OnceValue(func() map[string]map[string]bool {
	lists := datalist.Parse(prose.Fold(blockWords))
	sets := map[string]map[string]bool{}
	for name := range lists {
		sets[name] = lists.Set(name)
	}
	return sets
})

var lexicon = sync.OnceValue(func() *prose.Lexicon { return prose.NewLexicon(contextWords, admissionWords) })

func pattern(name string) *prose.Pattern { return lexicon().Pattern(name) }
