package suite

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
)

// Reach says whether a test exercises anything that changed.
type Reach uint8

// The answers.
const (
	Unreached Reach = iota
	// Perhaps is for old code that changed, and to which the test may get by way of other files.
	Perhaps
	Reached
)

// Exercised returns the changed declarations that a test names, or gets to through a file that it is about.
func (p *Product) Exercised(s *code.Side, test syntax.Span) (names []string) {
	text := test.In(s.Code)
	for _, e := range p.edits {
		isNamed := e.name != "" && !listed("common words", e.name) && syntax.HasWord(text, e.name)
		isBehind := !e.isNew && isAbout(s, e)
		if isNamed || isBehind {
			names = append(names, e.path+" "+e.name)
		}
	}
	return names
}

// isAbout reports whether a file of tests names the module or the class that holds an edit.
func isAbout(s *code.Side, e edit) bool {
	stem, _, _ := strings.Cut(path.Base(e.path), ".")
	if listed("entry files", stem) {
		stem = path.Base(path.Dir(e.path))
	}
	if !e.isShared && !syntax.HasWord(s.Code, e.name) {
		return false
	}
	isNamesake := strings.Contains(path.Base(s.Of.Path), stem)
	return isNamesake || syntax.HasWord(s.Code, stem) || syntax.HasWord(s.Code, e.class)
}

// Reach says whether a test, or some other span of a file of tests, exercises what the change did to the product.
func (p *Product) Reach(s *code.Side, test syntax.Span) Reach {
	if len(p.Exercised(s, test)) > 0 {
		return Reached
	}
	if slices.ContainsFunc(p.edits, func(e edit) bool { return !e.isNew && p.isUsed(e) }) {
		return Perhaps
	}
	return Unreached
}

// isUsed reports whether any other file of the product may lead to an edit.
func (p *Product) isUsed(e edit) bool {
	stem, _, _ := strings.Cut(path.Base(e.path), ".")
	if e.name == "" || listed("entry files", stem) {
		return true
	}
	return slices.ContainsFunc([]string{stem, e.name}, func(name string) bool {
		holders, isKnown := p.Holders(name)
		return !isKnown || slices.ContainsFunc(holders, func(holder string) bool { return holder != e.path })
	})
}

// Holders returns the source files of the product that hold a text, if the project can be searched.
func (p *Product) Holders(text string) (paths []string, isKnown bool) {
	paths, isKnown = p.search(text)
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		return p.change.RoleOf(name) != code.Product || syntax.Detect(name, "") == nil
	}), isKnown
}

func (p *Product) search(text string) (paths []string, isKnown bool) {
	if paths, isKnown = p.searched[text]; isKnown {
		return paths, true
	}
	if p.change.Tree() == nil || len(p.searched) >= MaxSearches {
		return nil, false
	}
	p.searched[text] = p.change.Tree().FilesWith(text)
	return p.searched[text], true
}

// leavesOut reports whether a file of settings tells a runner to leave out the tests with a tag.
func (p *Product) leavesOut(tag string) bool {
	const mostFiles = 20
	paths, _ := p.search(tag)
	paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		language := syntax.Detect(name, "")
		isSettings := language != nil && language.Config
		return !isSettings && p.change.RoleOf(name) != code.Settings && !strings.Contains(name, "_helper")
	})
	exclusion := regexp.MustCompile(`(?i)(\bnot |[~!]=?|exclud\w*\W{1,4})` + regexp.QuoteMeta(tag) + `\b`)
	return slices.ContainsFunc(paths[:min(len(paths), mostFiles)], func(name string) bool {
		text, _ := p.change.Tree().Read(name)
		return exclusion.MatchString(text)
	})
}
