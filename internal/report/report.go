package report

import (
	"io"
	"strconv"
	"strings"

	"onscope/internal/work"
)

// Write presents the report of check or run.
func Write(w io.Writer, style Style, r work.Report) error {
	switch style.Format {
	case JSON:
		r.Findings = orEmpty(r.Findings)
		r.Requirements = orEmpty(r.Requirements)
		r.Checked = orEmpty(r.Checked)
		r.NotChecked = orEmpty(r.NotChecked)
		return WriteJSON(w, r)
	case SARIF:
		return WriteJSON(w, sarifOf(style, r))
	case GitHub:
		return writeAnnotations(w, style, r)
	}
	return reportPage(style, r).Write(w, style)
}

func reportPage(s Style, r work.Report) Page {
	page := Page{Request: requestOf(r), Facts: reportFacts(s, r), Figures: reportFigures(s, r)}
	page.Headline, page.Tone = headline(s, r)
	page.Warnings = openingWarnings(s, r, page.Headline)
	page.Lead = decisionsSection(s, r)
	page.Sections = []Section{
		requirementsSection(s, r.Requirements),
		{Title: s.Say(findingsTitle), Findings: withoutListedTexts(r.Findings)},
		verifySection(s, r.Verification),
		disputesSection(s, r.Disputes),
		{Title: s.Say(disclosureTitle), Fields: disclosureFields(s, withoutDecision(r.Disclosure))},
		earlierSection(s, r.Owed),
	}
	if s.Format == HTML {
		page.Sections = append(page.Sections, Section{Title: s.Say(wordsTitle), words: r.Message})
		if len(r.Findings) > maxInFull {
			page.charts = chart(s, []Turn{{Findings: r.Findings}})
		}
	}
	if r.Command != nil {
		page.Sections = append(page.Sections, commandsSection(s, r.Commands), filesSection(s, r.Files))
	}
	page.Sections = append(page.Sections, excusedSection(s, r.Excused))
	page.Sections = append(page.Sections, Section{Title: s.Say(notCheckedTitle), Rows: gapRows(s, r.NotChecked)})
	if r.Verdict == work.VerdictOpen {
		page.Hint = s.Say(dismissHint)
	}
	if r.Verdict == work.VerdictOpen && r.IsPullRequest {
		// CI would not see a dismissal.
		page.Sections = append(page.Sections, offerSection(s, r.Findings))
		page.Hint = s.Say(explainHint)
	}
	return page
}

func reportFacts(s Style, r work.Report) []string {
	var facts []string
	if r.Base != "" && r.Head != "" && r.Head != r.Base {
		facts = append(facts, shortCommit(r.Base)+".."+shortCommit(r.Head))
	} else if r.Base != "" {
		facts = append(facts, s.Say(baseFact, shortCommit(r.Base)))
	}
	isComparedRun := r.Command != nil && r.Base != ""
	if len(r.Files) > 0 || isComparedRun {
		facts = append(facts, s.count(filesChanged, len(r.Files)))
	}
	if r.Command != nil {
		facts = append(facts, s.Say(exitFact, r.Command.Code))
	}
	if len(r.Checked) > 0 {
		facts = append(facts, s.Say(checkedFact, strings.Join(r.Checked, s.Say(listSeparator))))
	}
	return facts
}

func reportFigures(s Style, r work.Report) []Figure {
	var figures []Figure
	if total := len(r.Requirements); total > 0 {
		met := 0
		for _, requirement := range r.Requirements {
			if requirement.State == work.Met {
				met++
			}
		}
		share := strconv.Itoa(met) + " / " + strconv.Itoa(total)
		figures = append(figures, Figure{Value: share, Label: s.Say(metFigure)})
	}
	figures = append(figures, stateFigures(s, r.Findings)...)
	if gaps := len(r.NotChecked); gaps > 0 {
		figures = append(figures, Figure{Value: strconv.Itoa(gaps), Label: s.Say(notChecked)})
	}
	return figures
}

// stateFigures counts the findings in each state that has any.
func stateFigures(s Style, findings []work.Finding) []Figure {
	var figures []Figure
	for rank, standing := range standings() {
		if n := countFindings(findings, func(f work.Finding) bool { return urgency(f) == rank }); n > 0 {
			figures = append(figures, Figure{strconv.Itoa(n), s.Say(standing.label), standing.tone})
		}
	}
	return figures
}

func shortCommit(id string) string {
	if strings.Trim(id, "0123456789abcdef") != "" {
		return id
	}
	return id[:min(len(id), 10)]
}

// orEmpty keeps a list from being null in JSON.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
