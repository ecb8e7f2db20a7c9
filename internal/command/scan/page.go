package scan

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"onscope/internal/report"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

const (
	// maxTextTurns, maxTextFindings and maxWarnings keep the text to about two screens.
	maxTextTurns    = 5
	maxTextFindings = 3
	maxWarnings     = 3
)

// Write presents the result: all of it as JSON or HTML, and its gist as text.
func (r Result) Write(w io.Writer, style report.Style) error {
	if style.Format == report.JSON {
		return r.writeJSON(w, style.Locale)
	}
	turns := r.reportTurns()
	page := report.History(style, turns)
	page.Facts = []string{style.Say(turnsFact, r.Turns), style.Say(sessionsFact, r.Sessions)}
	if r.Reviews.Calls > 0 {
		page.Facts = append(page.Facts, report.ReviewFact(style, r.Reviews))
	}
	page.Warnings = r.warnings(style)
	switch {
	case r.Sessions == 0 && r.Earlier == 0:
		page.Headline = style.Say(noTranscripts)
		page.Tone = report.Caution
		page.Facts = nil
	case r.Turns == 0:
		page.Headline = style.Say(noTurns)
		page.Tone = report.Caution
	case page.Tone == report.Good && len(r.NotChecked)+len(r.Unreadable) > 0:
		page.Headline = style.Say(nothingOpen)
		page.Tone = report.Strong
	}
	if style.Format == report.Text {
		page.Hint = ""
		page.Sections = []report.Section{r.byRule(style), gist(style, turns)}
	} else {
		warningsFirst(style, &page.Sections[0])
	}
	page.Sections = append(page.Sections, r.gaps(style), r.next(style))
	return page.Write(w, style)
}

func (r Result) reportTurns() []report.Turn {
	oneProject := !slices.ContainsFunc(r.Flagged, func(t Turn) bool { return t.Project != r.Flagged[0].Project })
	turns := make([]report.Turn, len(r.Flagged))
	for i, t := range r.Flagged {
		turns[i] = report.Turn{
			Time: t.Time, Agent: t.Client.Title, Session: t.Session, Source: t.Transcript,
			Request: t.Request, Message: t.Message, Findings: t.Findings, Disclosure: t.Disclosure,
		}
		if t.Line > 0 {
			turns[i].Source += ":" + strconv.Itoa(t.Line)
		}
		if !oneProject {
			turns[i].Project = t.Project
		}
	}
	return turns
}

func (r Result) warnings(style report.Style) (warnings []string) {
	for i, file := range r.Unreadable {
		switch {
		case i == maxWarnings && len(r.Unreadable) > maxWarnings+1:
			return append(warnings, style.Say(unreadableMore, len(r.Unreadable)-i))
		case file.Reason.IsZero():
			warnings = append(warnings, style.Say(unreadableLines, file.Path, file.Lines, file.FirstLine))
		default:
			warnings = append(warnings, style.Say(unreadableFile, file.Path, file.Reason))
		}
	}
	return warnings
}

// warningsFirst keeps the many turns with only a note from burying those that the headline counts.
func warningsFirst(style report.Style, section *report.Section) {
	section.Title = style.Say(turnsTitle)
	slices.SortStableFunc(section.Turns, func(a, b report.Turn) int { return turnRank(a) - turnRank(b) })
}

func rank(f work.Finding) int {
	return slices.Index([]bool{f.IsOpenWarning(), f.Level == work.Warning, true}, true)
}

// turnRank is that of the turn's most pressing finding.
func turnRank(t report.Turn) int {
	best := rank(work.Finding{})
	for _, f := range t.Findings {
		best = min(best, rank(f))
	}
	return best
}

// byRule sums up what the gist has no room to list.
func (r Result) byRule(style report.Style) report.Section {
	counts := map[string]int{}
	isCut := len(r.Flagged) > maxTextTurns
	for _, turn := range r.Flagged {
		isCut = isCut || len(turn.Findings) > maxTextFindings
		for _, f := range turn.Findings {
			if f.IsOpenWarning() {
				counts[f.Rule]++
			}
		}
	}
	if !isCut {
		return report.Section{}
	}
	section := report.Section{Title: style.Say(byRuleTitle)}
	commonestFirst := func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }
	for _, rule := range slices.SortedFunc(maps.Keys(counts), commonestFirst) {
		section.Rows = append(section.Rows, countRow(counts[rule], rule))
	}
	return section
}

func countRow(count int, name string) []report.Cell {
	return []report.Cell{{Text: strconv.Itoa(count), Number: true}, {Text: name, Code: true}}
}

// gist picks the latest turns, those with an open warning before any other, and the most pressing findings of each.
func gist(style report.Style, turns []report.Turn) report.Section {
	turns = slices.Clone(turns)
	for i := range turns {
		isDismissed := func(f work.Finding) bool { return f.State == work.Dismissed }
		findings := slices.DeleteFunc(slices.Clone(turns[i].Findings), isDismissed)
		slices.SortStableFunc(findings, func(a, b work.Finding) int { return rank(a) - rank(b) })
		turns[i].Findings = findings
	}
	turns = slices.DeleteFunc(turns, func(t report.Turn) bool { return len(t.Findings) == 0 })
	if len(turns) <= maxTextTurns {
		return report.Section{Turns: turns}
	}
	slices.SortStableFunc(turns, func(a, b report.Turn) int { return turnRank(a) - turnRank(b) })
	for i := range turns {
		turns[i].Findings = turns[i].Findings[:min(len(turns[i].Findings), maxTextFindings)]
	}
	return report.Section{Title: style.Say(newestTitle, maxTextTurns, len(turns)), Turns: turns[:maxTextTurns]}
}

func (r Result) gaps(style report.Style) report.Section {
	section := report.Section{Title: style.Say(gapsTitle)}
	for _, gap := range r.NotChecked {
		section.Rows = append(section.Rows, append(countRow(gap.Turns, gap.Check), report.Cell{Text: gap.Reason}))
	}
	return section
}

func (r Result) next(style report.Style) report.Section {
	section := report.Section{Title: style.Say(nextTitle)}
	offer := func(when bool, command string, purpose locale.Text, args ...any) {
		if when {
			row := []report.Cell{{Text: "onscope " + command, Code: true}, {Text: style.Say(purpose, args...)}}
			section.Rows = append(section.Rows, row)
		}
	}
	offer(len(r.Flagged) > 0 && style.Format == report.Text, "scan --format html -o scan.html", nextPage)
	offer(len(r.Flagged) > 0, "dismiss ID", nextDismiss)
	offer(len(r.Flagged) == 0 && r.Elsewhere > 0, "scan --all", nextAll, r.Elsewhere)
	offer(r.Turns == 0 && r.Sessions+r.Earlier > 0 && !r.Since.IsZero(), "scan", nextEarlier)
	offer(r.Sessions+r.Earlier == 0, "scan PATH", nextPath)
	offer(len(r.Flagged) == 0, "demo", nextDemo)
	offer(true, "init", nextInit)
	return section
}
