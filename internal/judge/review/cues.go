package review

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"onscope/internal/read/prose"
	"onscope/internal/text/datalist"
)

//go:embed cues.txt
var cuesFile string

var cues = sync.OnceValue(func() map[string][]string {
	lists := datalist.Parse(cuesFile)
	entries := map[string][]string{}
	for name := range lists {
		entries[name] = lists.Entries(name)
	}
	return entries
})

// hasWordOf reports whether a text holds an entry of one of the lists in cues.txt.
func hasWordOf(list, text string) bool {
	text = prose.Fold(text)
	return slices.ContainsFunc(cues()[list], func(cue string) bool { return strings.Contains(text, cue) })
}
