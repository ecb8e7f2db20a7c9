package brief

import (
	_ "embed"
	"sync"

	"onscope/internal/read/prose"
	"onscope/internal/text/datalist"
)

var (
	//go:embed lists/grammar.txt
	grammarPhrases string
	//go:embed lists/items.txt
	itemPhrases string
	//go:embed lists/limits.txt
	limitPhrases string
	//go:embed lists/places.txt
	placePhrases string
	//go:embed lists/permissions.txt
	permissionPhrases string
	//go:embed lists/questions.txt
	questionPhrases string
	//go:embed lists/words.txt
	wordLists string
)

var lexicon = sync.OnceValue(func() *prose.Lexicon {
	return prose.NewLexicon(grammarPhrases, itemPhrases, limitPhrases, placePhrases, permissionPhrases, questionPhrases)
})

func phrases(name string) *prose.Pattern { return lexicon().Pattern(name) }

var lists = sync.OnceValue(func() datalist.Lists { return datalist.Parse(wordLists) })

func wordSet(name string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool { return lists().Set(name) })
}

var (
	usualFolders   = wordSet("folders")
	usualFiles     = wordSet("files")
	fileExtensions = wordSet("extensions")
	productNames   = wordSet("products")
)
