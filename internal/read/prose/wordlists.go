package prose

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"onscope/internal/text/datalist"
)

// WordLists are named lists of plain words, which match in either Chinese script and any letter case.
type WordLists struct{ entries func() map[string][]string }

// NewWordLists reads a data list on first use, to keep it out of the hook's start-up.
func NewWordLists(source string) WordLists {
	return WordLists{sync.OnceValue(func() map[string][]string {
		lists := datalist.Parse(Fold(source))
		entries := map[string][]string{}
		for name := range lists {
			entries[name] = lists.Entries(name)
		}
		return entries
	})}
}

// Entries returns the folded words of a list.
func (w WordLists) Entries(list string) []string { return w.entries()[list] }

// Is reports whether text, without the marks around it, is an entry of a list.
func (w WordLists) Is(list, text string) bool {
	isMark := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != ')' }
	return slices.Contains(w.Entries(list), strings.TrimFunc(Fold(text), isMark))
}

// Mentions reports whether an entry of a list occurs in text.
func (w WordLists) Mentions(list, text string) bool {
	text = Fold(text)
	return slices.ContainsFunc(w.Entries(list), func(entry string) bool { return strings.Contains(text, entry) })
}
