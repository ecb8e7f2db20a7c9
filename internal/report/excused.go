package report

import (
	"onscope/internal/text/locale"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

var (
	excusedTitle   = locale.T("Excused", "已豁免", "已豁免")
	nothingExcused = locale.T("No exemption was applied.", "沒有套用任何豁免。", "没有应用任何豁免。")
	excusedBecause = locale.T(`%s ("%s")`, "%s（「%s」）", "%s（“%s”）")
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
