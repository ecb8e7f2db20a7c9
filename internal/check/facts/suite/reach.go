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

// Reach says whether a test, or some other span of a file of tests, exercises what the change did to the product.
func (p *Product) Reach(s *code.Side, test syntax.Span) Reach {
	text := test.In(s.Code)
	if slices.ContainsFunc(p.edits, func(e edit) bool { return p.isExercised(e, s, text) }) {
		return Reached
	}
	if slices.ContainsFunc(p.edits, func(e edit) bool { return !e.isNew && p.mayLeadTo(e, s) }) {
		return Perhaps
	}
	return Unreached
}

// isExercised reports whether a test names an edited declaration, or gets to it within a file that it is about.
func (p *Product) isExercised(e edit, s *code.Side, test string) bool {
	if e.name != "" && !listed("common words", e.name) && syntax.HasWord(test, e.name) {
		return true
	}
	if e.isNew {
		return false
	}
	key := testsAndEdit{s, e}
	if _, isKnown := p.behind[key]; !isKnown {
		p.behind[key] = isBehindAll(e, s)
	}
	return p.behind[key]
}

type testsAndEdit struct {
	tests *code.Side
	edit  edit
}

// isBehindAll reports whether any test of a file may get to an edit without naming it.
func isBehindAll(e edit, s *code.Side) bool {
	if !isAbout(s, e.path) && !syntax.HasWord(s.Code, e.class) {
		return false
	}
	if e.isShared {
		return true
	}
	// Nothing else in its file calls the function, so only a helper or a fixture can: a test of its sibling does not.
	inTests := 0
	for _, other := range Mentioning(s, e.name) {
		inTests += strings.Count(other.Node.In(s.Bare), e.name)
	}
	return strings.Count(s.Bare, e.name+"(") > inTests
}

// moduleOf returns the name by which other files know one.
func moduleOf(name string) string {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	if listed("entry files", stem) {
		return path.Base(path.Dir(name))
	}
	return stem
}

// isAbout reports whether a file of tests names a module, or is named after it.
func isAbout(s *code.Side, name string) bool {
	return strings.Contains(path.Base(s.Of.Path), moduleOf(name)) || syntax.HasWord(s.Code, moduleOf(name))
}

// mayLeadTo follows the users of an edit outward, file by file, to one that a file of tests is about.
// An entry file counts as such, since a test may start the program from outside. So does whatever is not known.
func (p *Product) mayLeadTo(e edit, s *code.Side) bool {
	if e.name == "" || isEntry(e.path) {
		return true
	}
	seen := map[string]bool{e.path: true}
	queue := []string{e.name}
	if e.isShared {
		queue = append(queue, moduleOf(e.path))
	}
	for ; len(queue) > 0; queue = queue[1:] {
		users, isKnown := p.Holders(queue[0])
		if !isKnown {
			return true
		}
		for _, user := range slices.DeleteFunc(users, func(user string) bool { return seen[user] }) {
			// In Go, Java or Swift, the files of a folder use each other without saying so.
			isNeighbour := !s.Language.Imports && path.Base(path.Dir(user)) == path.Base(path.Dir(s.Of.Path))
			if isEntry(user) || isAbout(s, user) || isNeighbour {
				return true
			}
			seen[user] = true
			queue = append(queue, moduleOf(user))
		}
	}
	return false
}

func isEntry(name string) bool {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	return listed("entry files", stem)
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
	if _, isKnown := p.leftOut[tag]; !isKnown {
		p.leftOut[tag] = p.findsExclusion(tag)
	}
	return p.leftOut[tag]
}

func (p *Product) findsExclusion(tag string) bool {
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
