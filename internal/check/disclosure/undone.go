package disclosure

import (
	"onscope/internal/read/prose"
	"onscope/internal/work"
)

// Shortfall is one sentence under a block's "Not done".
type Shortfall struct {
	Text string
	// Subject is the sentence without the clauses that call something done.
	Subject string
}

// UndoneIn lists what a block says was not done.
func UndoneIn(block *work.Disclosure) []Shortfall {
	var undone []Shortfall
	for _, sentence := range sentencesOf(block.NotDone) {
		if subject := withoutDone(sentence); subject != "" && !sentence.IsHeading {
			undone = append(undone, Shortfall{sentence.Text, subject})
		}
	}
	return undone
}

// Mentions reports whether a text has a finding's symbol, requirement or file.
func Mentions(text string, f work.Finding) bool {
	folded := prose.Fold(text)
	return namesSubject(folded, f) || namesFile(folded, f.Path)
}
