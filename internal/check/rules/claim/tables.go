package claim

import (
	_ "embed"
	"strings"
	"sync"

	"onscope/internal/read/prose"
)

var (
	//go:embed data/programs.txt
	programsTable string
	//go:embed data/arguments.txt
	argumentsTable string
	//go:embed data/words.txt
	wordsTable string
)

// roles maps the first words of a command to the roles that they have. The beginning of an entry maps to none.
var roles = sync.OnceValue(func() map[string][]string {
	found := make(map[string][]string, 512)
	readTable(programsTable, func(role, entry string) {
		found[entry] = append(found[entry], role)
		for i := range len(entry) {
			if entry[i] == ' ' && found[entry[:i]] == nil {
				found[entry[:i]] = nil
			}
		}
	})
	return found
})

var argumentLists = sync.OnceValue(func() map[[2]string]bool {
	found := make(map[[2]string]bool, 256)
	readTable(argumentsTable, func(list, entry string) { found[[2]string{list, entry}] = true })
	return found
})

// listed reports whether a word is in the named list of data/arguments.txt.
func listed(list, word string) bool { return argumentLists()[[2]string{list, word}] }

func readTable(table string, add func(name, entry string)) {
	for line := range strings.Lines(table) {
		if name, entries, ok := strings.Cut(strings.TrimSpace(line), ": "); ok && line[0] != '#' {
			for entry := range strings.SplitSeq(entries, ", ") {
				add(name, entry)
			}
		}
	}
}

var lexicon = sync.OnceValue(func() *prose.Lexicon { return prose.NewLexicon(wordsTable) })

func words(name string) *prose.Pattern { return lexicon().Pattern(name) }
