package datalist

import (
	"regexp"
	"sync"
)

// Lazy is a file of lists that is read, and whose regexps are compiled, only when they are first needed.
type Lazy struct {
	lists func() map[string]*lazyList
}

type lazyList struct {
	set     func() map[string]bool
	regexps func() []*regexp.Regexp
}

// NewLazy costs nothing at start-up.
func NewLazy(file string) Lazy {
	return Lazy{sync.OnceValue(func() map[string]*lazyList {
		parsed := Parse(file)
		all := map[string]*lazyList{}
		for name, lines := range parsed {
			all[name] = &lazyList{
				set:     sync.OnceValue(func() map[string]bool { return parsed.Set(name) }),
				regexps: sync.OnceValue(func() []*regexp.Regexp { return compile(lines) }),
			}
		}
		return all
	})}
}

func compile(lines []string) (all []*regexp.Regexp) {
	for _, line := range lines {
		all = append(all, regexp.MustCompile("(?i)"+line))
	}
	return all
}

func (l Lazy) list(name string) *lazyList {
	list := l.lists()[name]
	if list == nil {
		panic("datalist: no list is named " + name)
	}
	return list
}

// Has reports whether a list of entries holds any of some, letter for letter.
func (l Lazy) Has(name string, entries ...string) bool {
	set := l.list(name).set()
	for _, entry := range entries {
		if set[entry] {
			return true
		}
	}
	return false
}

// Match reports whether a text matches a list whose lines are regexps. They ignore letter case, unless they say (?-i).
func (l Lazy) Match(name, text string) bool { return l.Find(name, text) != nil }

// Find returns the match of the first regexp of a list that has one, and then its groups.
func (l Lazy) Find(name, text string) []string {
	for _, re := range l.list(name).regexps() {
		if match := re.FindStringSubmatch(text); match != nil {
			return match
		}
	}
	return nil
}
