package wording

import (
	"strings"

	"onscope/internal/work"
)

// Aliases returns the findings that other word lists may have made of the same sentence, so that a stored dismissal
// outlasts a change to the lists. The sentence may have fallen under another rule, and a heading may have been
// quoted without what follows it.
func Aliases(f work.Finding) []work.Finding {
	quotes := []string{f.Quote}
	if title, _, found := strings.Cut(f.Quote, ": "); found {
		quotes = append(quotes, title, title+":", title+"：")
	}
	var aliases []work.Finding
	for _, rule := range Rules() {
		for _, quote := range quotes {
			aliases = append(aliases, work.Finding{Rule: rule.Name, Quote: quote})
		}
	}
	return aliases
}
