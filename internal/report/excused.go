package report

import (
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

// excusedSection is empty unless the list was asked for. Then it also says that there is nothing to list.
func excusedSection(s Style, excused []work.Excused) Section {
	section := Section{Title: s.Say(excusedTitle)}
	if excused != nil && len(excused) == 0 {
		section.Rows = [][]Cell{{{Text: s.Say(nothingExcused)}}}
	}
	for _, e := range excused {
		reason := e.Reason
		if e.Because != "" {
			reason = s.Say(excusedBecause, reason, secret.Scrub(e.Because, maxQuote))
		}
		section.Rows = append(section.Rows, []Cell{
			{Text: Place(work.Finding{Path: e.Path, Line: e.Line}, s.Locale), Code: true},
			{Text: e.Rule, Code: true},
			{Text: e.Exemption, Detail: reason},
		})
	}
	return section
}
