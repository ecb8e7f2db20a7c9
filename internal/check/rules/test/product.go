package test

import (
	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
	"onscope/internal/work"
)

// productChange is what the change did outside its tests. A test may rightly follow its subject.
type productChange struct {
	// lines counts the changed lines of code.
	lines int
	// lost holds the words that some file now has on fewer changed lines; gone, those that it no longer has at all.
	lost, gone map[string]bool
}

func productOf(p *work.Pass) productChange {
	return work.Shared(p, func(p *work.Pass) productChange {
		change := productChange{lost: map[string]bool{}, gone: map[string]bool{}}
		balance, added := map[string]int{}, map[string]bool{}
		for _, f := range delta.Of(p).Files {
			change.eachWord(f.New, func(word string) { balance[word]++; added[word] = true })
		}
		for _, f := range delta.Of(p).Files {
			var kept map[string]bool
			change.eachWord(f.Old, func(word string) {
				if kept == nil {
					kept = productWords(f.New)
				}
				balance[word]--
				change.lost[word] = balance[word] < 0
				change.gone[word] = change.gone[word] || !added[word] && !kept[word]
			})
		}
		return change
	})
}

func (c *productChange) eachWord(s *delta.Side, visit func(string)) {
	const shortestTellingWord = 3
	for _, line := range s.Changed {
		code := s.CodeLine(line)
		if code == "" || s.InTest(line) || s.Of.Role == delta.Settings {
			continue
		}
		c.lines++
		for _, word := range syntax.Words(code) {
			if len(word) >= shortestTellingWord && word[0] > '9' && !pattern.List("framework-words").Has(word) {
				visit(word)
			}
		}
	}
}

func productWords(s *delta.Side) map[string]bool {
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

func mentions(code string, words map[string]bool) bool {
	for _, word := range syntax.Words(code) {
		if words[word] {
			return true
		}
	}
	return false
}
