package code

import (
	"embed"
	"path"
	"slices"
	"strings"
	"sync"

	"onscope/internal/text/datalist"
)

//go:embed lists/*.txt
var listFiles embed.FS

// Words is a set of embedded lists whose entries are words or globs. Each is read on its first use.
type Words func() map[string]lazySet

type lazySet func() map[string]bool

// NewWords returns the lists in a folder of datalist files.
func NewWords(files embed.FS, folder string) Words {
	return sync.OnceValue(func() map[string]lazySet {
		sets := map[string]lazySet{}
		entries, _ := files.ReadDir(folder)
		for _, entry := range entries {
			text, _ := files.ReadFile(path.Join(folder, entry.Name()))
			parsed := datalist.Parse(string(text))
			for name := range parsed {
				sets[name] = sync.OnceValue(func() map[string]bool { return parsed.Set(name) })
			}
		}
		return sets
	})
}

var lists = NewWords(listFiles, "lists")

func (w Words) set(list string) map[string]bool {
	set, exists := w()[list]
	if !exists {
		panic("no list is named " + list)
	}
	return set()
}

// Has reports whether a list, which is written in lower case, holds any of some words, in any letter case.
func (w Words) Has(list string, words ...string) bool {
	set := w.set(list)
	return slices.ContainsFunc(words, func(word string) bool { return set[strings.ToLower(word)] })
}

// Matches reports whether any glob of a list matches a name.
func (w Words) Matches(list, name string) bool {
	for glob := range w.set(list) {
		if matched, _ := path.Match(glob, name); matched {
			return true
		}
	}
	return false
}
