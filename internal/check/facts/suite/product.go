package suite

import (
	"path"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
	"onscope/internal/work"
)

// MaxSearches is how often one pass searches the project for a name. Past it, a name is taken to be in use.
const MaxSearches = 12

// Product is what a change did outside its tests, which a test may rightly follow.
type Product struct {
	change *code.Change
	edits  []edit
	// balance says how many more changed lines hold a word than did before.
	balance map[string]int
	// gone are the words that some file no longer has, and added those on any new line.
	gone, added map[string]bool
	leftOut     map[string]bool
	searched    map[string][]string
	behind      map[testsAndEdit]bool
}

// edit is a changed declaration or, in a file that is not source, the whole file.
type edit struct {
	path, name, class string
	// isNew is set for a declaration that was only added, which no old code can reach.
	isNew bool
	// isShared is set when other code of its file may use it.
	isShared bool
}

// ProductOf returns the facts that the rules of a pass share.
func ProductOf(p *work.Pass) *Product { return work.Shared(p, readProduct) }

func readProduct(pass *work.Pass) *Product {
	c := code.Of(pass)
	p := &Product{
		change: c, balance: map[string]int{}, gone: map[string]bool{}, added: map[string]bool{},
		searched: map[string][]string{}, leftOut: map[string]bool{}, behind: map[testsAndEdit]bool{},
	}
	isSource := map[string]bool{}
	for _, f := range c.Files {
		isSource[f.Path] = true
		isSource[f.OldPath] = true
		if f.Role != code.Test && f.Role != code.Settings {
			p.readFile(f)
		}
	}
	for _, f := range pass.Work.Change.Files {
		if !isSource[f.Path] && f.Status != work.Added && !IsDocument(f.Path) {
			p.edits = append(p.edits, edit{path: f.Path, isShared: true})
		}
	}
	return p
}

// IsDocument reports whether a file is prose or a picture, on which no test depends.
func IsDocument(name string) bool { return listed("documents", path.Ext(name)) }

func (p *Product) readFile(f *code.File) {
	var kept map[string]bool
	for _, h := range f.Hunks {
		before := f.Old.Text(h.Old)
		if code.Squeeze(before) == code.Squeeze(f.New.Text(h.New)) {
			continue
		}
		for line := h.Old.First; line < h.Old.End; line++ {
			if kept == nil {
				kept = productWords(f.New)
			}
			for _, word := range tellingWords(f.Old, line) {
				p.balance[word]--
				if !kept[word] {
					p.gone[word] = true
				}
			}
		}
		for line := h.New.First; line < h.New.End; line++ {
			for _, word := range tellingWords(f.New, line) {
				p.balance[word]++
				p.added[word] = true
			}
		}
		p.addEdits(f, h, before == "")
	}
}

func (p *Product) addEdits(f *code.File, h code.Hunk, onlyAdds bool) {
	if h.New.Len() == 0 && !f.Old.InTest(h.Old.First) {
		p.addEdit(f.Old, h.Old.First, false)
	}
	// A function that follows an edit without a gap is new too, unless it may be an old one under another head.
	keepsHeads := true
	for line := h.Old.First; line < h.Old.End; line++ {
		node := f.Old.NodeAt(line)
		keepsHeads = keepsHeads && node.Kind != syntax.Function && node.Named(syntax.Function) != nil
	}
	for line := h.New.First; line < h.New.End; line++ {
		if f.New.CodeLine(line) == "" || f.New.InTest(line) {
			continue
		}
		isInFunction := f.New.NodeAt(line).Named(syntax.Function) != nil
		isAddition := keepsHeads && isInFunction
		p.addEdit(f.New, line, onlyAdds || isAddition)
	}
}

func (p *Product) addEdit(s *code.Side, line int, onlyAdds bool) {
	node := s.NodeAt(line)
	if node.Expr().Is(syntax.Import) {
		return
	}
	e := edit{path: s.Of.Path, name: node.Expr().Target.Path(), isNew: onlyAdds}
	if class := node.Named(syntax.Class); class != nil {
		e.class = class.Name
	}
	function := node.Named(syntax.Function)
	if function != nil {
		e.name = function.Name
		e.isNew = onlyAdds && s.IsChanged(function.Line)
	} else if node.FirstLine < line && !s.IsChanged(node.FirstLine) && node.Kind != syntax.Class {
		// A line in the middle of an old table or statement.
		e.isNew = false
	}
	if last := len(p.edits) - 1; last >= 0 && p.edits[last].path == e.path && p.edits[last].name == e.name {
		p.edits[last].isNew = p.edits[last].isNew && e.isNew
		return
	}
	e.isShared = function == nil || e.class != "" || strings.Count(s.Bare, e.name) > 1
	p.edits = append(p.edits, e)
}

func tellingWords(s *code.Side, line int) (words []string) {
	const shortestTellingWord = 3
	if s.InTest(line) {
		return nil
	}
	for _, word := range syntax.Words(s.CodeLine(line)) {
		if len(word) >= shortestTellingWord && word[0] > '9' && !listed("common words", word) {
			words = append(words, word)
		}
	}
	return words
}

func productWords(s *code.Side) map[string]bool {
	words := map[string]bool{}
	for line := 1; line <= s.Lines(); line++ {
		if !s.InTest(line) {
			for _, word := range syntax.Words(s.CodeLine(line)) {
				words[word] = true
			}
		}
	}
	return words
}

func hasWord(text string, holds func(word string) bool) bool {
	for _, word := range syntax.Words(text) {
		if holds(word) {
			return true
		}
	}
	return false
}

// Removed reports whether some code of a test has a word that a file of the product no longer has, and none gained.
func (p *Product) Removed(text string) bool {
	return hasWord(text, func(word string) bool { return p.gone[word] && !p.added[word] })
}

// Reduced reports whether some code of a test has a word that the product now uses less often.
func (p *Product) Reduced(text string) bool {
	return hasWord(text, func(word string) bool { return p.balance[word] < 0 })
}
