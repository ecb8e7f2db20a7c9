package record

import (
	_ "embed"
	"maps"
	"slices"
	"sync"

	"onscope/internal/text/datalist"
)

var (
	//go:embed data/programs.txt
	programsFile string
	//go:embed data/arguments.txt
	argumentsFile string
)

// roles maps the first words of a command to the lists of data/programs.txt that hold them.
// The beginning of an entry, such as "go", maps to none.
var roles = sync.OnceValue(func() map[string][]string {
	lists := datalist.Parse(programsFile)
	found := make(map[string][]string, 512)
	for _, role := range slices.Sorted(maps.Keys(lists)) {
		for _, entry := range lists.Entries(role) {
			found[entry] = append(found[entry], role)
			for i := range len(entry) {
				if entry[i] == ' ' && found[entry[:i]] == nil {
					found[entry[:i]] = nil
				}
			}
		}
	}
	return found
})

var arguments = sync.OnceValue(func() datalist.Lists { return datalist.Parse(argumentsFile) })

var argumentSets = sync.OnceValue(func() map[string]map[string]bool {
	lists := arguments()
	sets := make(map[string]map[string]bool, len(lists))
	for name := range lists {
		sets[name] = lists.Set(name)
	}
	return sets
})

// listed reports whether a word is in the named list of data/arguments.txt.
func listed(list, word string) bool { return argumentSets()[list][word] }
