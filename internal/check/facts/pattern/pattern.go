// Package pattern matches text against the embedded lists that the code rules read.
//
// A file in lists/ has sections. Under `[name]` each line is a regexp, written in lower case and
// matched against lower-cased text; under `[name] exact` case counts; under `[name] words` the
// entries are whole words. {{name}} in a regexp stands for any entry of another section.
package pattern

import (
	"embed"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:embed lists/*.txt
var files embed.FS

// MaxText is how much of a text is searched.
const MaxText = 8 << 10

// List is the name of a section.
type List string

type section struct {
	mode    string
	entries []string

	prepare sync.Once
	words   map[string]bool
	regexps []*lazyRegexp
}

// lazyRegexp is compiled only once a text holds a literal that every match needs. Few texts do,
// which keeps hundreds of patterns affordable in a hook.
type lazyRegexp struct {
	needs    [][]string
	compiled func() *regexp.Regexp
}

var sections = sync.OnceValue(func() map[List]*section {
	all := map[List]*section{}
	names, _ := fs.Glob(files, "lists/*.txt")
	for _, name := range names {
		data, _ := files.ReadFile(name)
		var current *section
		for line := range strings.Lines(string(data)) {
			line = strings.TrimSpace(line)
			title, mode, _ := strings.Cut(line, "]")
			switch {
			case line == "" || strings.HasPrefix(line, "# "):
			case line[0] == '[' && strings.Trim(title, "[-abcdefghijklmnopqrstuvwxyz") == "" && (mode == "" || mode == " exact" || mode == " words"):
				current = &section{mode: strings.TrimSpace(mode)}
				all[List(title[1:])] = current
			case current.mode == "words":
				current.entries = append(current.entries, strings.Fields(line)...)
			default:
				current.entries = append(current.entries, line)
			}
		}
	}
	return all
})

func (l List) section() *section {
	s := sections()[l]
	if s == nil {
		panic("no pattern list is named " + string(l))
	}
	return s
}

func (l List) load() *section {
	s := l.section()
	s.prepare.Do(func() {
		s.words = map[string]bool{}
		for _, entry := range s.entries {
			if s.mode == "words" {
				s.words[entry] = true
				continue
			}
			source := expand(entry)
			compile := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) })
			s.regexps = append(s.regexps, &lazyRegexp{needs: neededLiterals(source), compiled: compile})
		}
	})
	return s
}

func expand(source string) string {
	before, rest, found := strings.Cut(source, "{{")
	if !found {
		return source
	}
	name, after, _ := strings.Cut(rest, "}}")
	return before + "(?:" + expand(strings.Join(List(name).section().entries, "|")) + ")" + expand(after)
}

// Has reports whether a list of words holds one, in any letter case.
func (l List) Has(word string) bool { return l.load().words[strings.ToLower(word)] }

// HasAny reports whether a list of words holds any of some.
func (l List) HasAny(words []string) bool { return slices.ContainsFunc(words, l.Has) }

// Match reports whether any regexp of the list matches.
func (l List) Match(text string) bool {
	for re, subject := range l.candidates(text) {
		if re.MatchString(subject) {
			return true
		}
	}
	return false
}

// Find returns the match of the first regexp that has one, then its groups, as the text has them.
func (l List) Find(text string) []string {
	for re, subject := range l.candidates(text) {
		if at := re.FindStringSubmatchIndex(subject); at != nil {
			return groups(text, at)
		}
	}
	return nil
}

// FindAll is like Find for every match of every regexp.
func (l List) FindAll(text string) (matches [][]string) {
	for re, subject := range l.candidates(text) {
		for _, at := range re.FindAllStringSubmatchIndex(subject, -1) {
			matches = append(matches, groups(text, at))
		}
	}
	return matches
}

func groups(text string, at []int) []string {
	parts := make([]string, len(at)/2)
	for i := range parts {
		if at[2*i] >= 0 {
			parts[i] = text[at[2*i]:at[2*i+1]]
		}
	}
	return parts
}

func (l List) candidates(text string) func(func(*regexp.Regexp, string) bool) {
	return func(yield func(*regexp.Regexp, string) bool) {
		s, subject := l.load(), text[:min(len(text), MaxText)]
		if s.mode != "exact" {
			subject = lowerASCII(subject)
		}
		for _, re := range s.regexps {
			if holdsAll(subject, re.needs) && !yield(re.compiled(), subject) {
				return
			}
		}
	}
}

// lowerASCII keeps every offset as it is, which strings.ToLower does not.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c | 0x20
		}
	}
	return string(lower)
}
