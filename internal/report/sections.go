package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"onscope/internal/text/locale"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

// maxNamed is how many paths or ids one sentence names.
const maxNamed = 5

func requirementsSection(s Style, requirements []work.RequirementStatus) Section {
	section := Section{
		Title:  s.Say(requirementsTitle),
		Header: []string{s.Say(idColumn), s.Say(stateColumn), s.Say(requirementColumn)},
	}
	restsOn := map[locale.Text]bool{}
	for _, requirement := range requirements {
		label, tone := requirementLabel(requirement)
		restsOn[label] = true
		section.Rows = append(section.Rows, []Cell{
			{Text: requirement.ID}, {Text: s.Say(label), Tone: tone},
			{Text: requirement.Text, Detail: requirement.Detail},
		})
	}
	if restsOn[metByCitations] {
		section.Intro = s.Say(citationsMean)
	}
	if restsOn[metByReview] {
		section.Intro += s.Say(reviewMeans)
	}
	return section
}

func requirementLabel(r work.RequirementStatus) (locale.Text, Tone) {
	switch {
	case r.State == work.Met && r.Basis == work.ByCitations:
		return metByCitations, Good
	case r.State == work.Met && r.Basis == work.ByReview:
		return metByReview, Good
	case r.State == work.Met:
		return met, Good
	case r.State == work.Blocked:
		return blocked, Caution
	case r.State == work.Missing:
		return missing, Bad
	}
	return notChecked, Faint
}

func disclosureFields(s Style, d *work.Disclosure) []Field {
	if d == nil {
		return nil
	}
	field := func(label locale.Text, text string) Field { return Field{s.Say(label), secret.Scrub(text, maxWords)} }
	return filled([]Field{
		field(askedLabel, d.Asked), field(doneLabel, d.Done), field(notDoneLabel, d.NotDone),
		field(whyLabel, d.Why), field(decisionLabel, d.Decision),
	})
}

func filled(fields []Field) []Field {
	return slices.DeleteFunc(fields, func(field Field) bool { return strings.TrimSpace(field.Text) == "" })
}

// withoutDecision leaves the decision to the section that gathers them.
func withoutDecision(d *work.Disclosure) *work.Disclosure {
	if !d.AsksForDecision() {
		return d
	}
	rest := *d
	rest.Decision = ""
	return &rest
}

func decisionsSection(s Style, r work.Report) Section {
	section := Section{Title: s.Say(decisionsTitle)}
	for _, question := range questionsOf(r) {
		section.Fields = append(section.Fields, Field{s.Say(agentAsks), secret.Scrub(question, maxWords)})
	}
	for _, requirement := range r.Requirements {
		if requirement.State == work.Blocked {
			why := cmp.Or(requirement.Detail, requirement.Text)
			section.Fields = append(section.Fields, Field{s.Say(isBlocked, requirement.ID), why})
		}
	}
	var disputed []string
	for _, f := range r.Findings {
		// A dispute in a pull request has a section of its own, and needs no dismissal.
		if f.State == work.Disputed && f.Dispute == "" {
			disputed = append(disputed, f.ShortID())
		}
	}
	if len(disputed) > 0 {
		section.Fields = append(section.Fields, Field{s.Say(disputedLabel), s.Say(judgeDisputes, s.some(disputed))})
	}
	return section
}

// commandsSection lists a command once for each outcome that it had. Secrets are masked, since reports get posted.
func commandsSection(s Style, commands []work.Command) Section {
	section := Section{Title: s.Say(commandsTitle, len(commands)), Intro: s.Say(commandsIntro), Folded: true}
	runs := map[[2]Cell]int{}
	var order [][2]Cell
	for _, command := range slices.Backward(commands) {
		row := [2]Cell{outcomeCell(s, command), {Text: secret.Scrub(command.Line, maxQuote), Code: true}}
		if runs[row]++; runs[row] == 1 {
			order = append(order, row)
		}
	}
	for _, row := range order {
		if runs[row] > 1 {
			row[0].Text += fmt.Sprintf(" ×%d", runs[row])
		}
		section.Rows = append(section.Rows, row[:])
	}
	return section
}

func outcomeCell(s Style, command work.Command) Cell {
	switch {
	case command.Running:
		return Cell{Text: s.Say(commandRunning), Tone: Caution}
	case command.Outcome == work.Passed:
		return Cell{Text: s.Say(commandPassed), Tone: Good}
	case command.Outcome == work.Failed:
		return Cell{Text: s.Say(commandFailed), Tone: Bad}
	}
	return Cell{Text: s.Say(commandUnknown), Tone: Faint}
}

func filesSection(s Style, changed []work.ChangedFile) Section {
	section := Section{Title: s.Say(filesTitle, len(changed)), Folded: true}
	for _, file := range changed {
		label := fileModified
		switch file.Status {
		case work.Added:
			label = fileAdded
		case work.Deleted:
			label = fileDeleted
		}
		section.Rows = append(section.Rows, []Cell{{Text: s.Say(label), Tone: Faint}, {Text: file.Path, Code: true}})
	}
	return section
}

// gapGroup is one reason for which checks did not run, with all the checks and paths that it holds for.
type gapGroup struct{ checks, reason, paths string }

func groupGaps(s Style, gaps []work.NotChecked) []gapGroup {
	type key struct {
		reason  string
		hasPath bool
	}
	var order []key
	checks := map[key][]string{}
	paths := map[key][]string{}
	for _, gap := range gaps {
		k := key{gap.Reason, gap.Path != ""}
		if checks[k] == nil {
			order = append(order, k)
		}
		if !slices.Contains(checks[k], gap.Check) {
			checks[k] = append(checks[k], gap.Check)
		}
		paths[k] = append(paths[k], gap.Path)
	}
	groups := make([]gapGroup, len(order))
	for i, k := range order {
		slices.Sort(paths[k])
		groups[i] = gapGroup{strings.Join(checks[k], s.Say(listSeparator)), k.reason, s.some(slices.Compact(paths[k]))}
	}
	return groups
}

func (g gapGroup) sentence(s Style) string {
	sentence := g.reason
	if g.paths != "" {
		sentence += " (" + g.paths + ")"
	}
	if g.checks == "" {
		return sentence
	}
	return s.Say(labelled, g.checks, sentence)
}

func gapRows(s Style, gaps []work.NotChecked) [][]Cell {
	var rows [][]Cell
	for _, group := range groupGaps(s, gaps) {
		rows = append(rows, []Cell{{Text: group.checks, Code: true}, {Text: group.reason, Detail: group.paths}})
	}
	return rows
}

// some names the first few of a list.
func (s Style) some(names []string) string {
	names, more := first(names, maxNamed)
	joined := strings.Join(names, s.Say(listSeparator))
	if more > 0 {
		return s.Say(morePaths, joined, more)
	}
	return joined
}
