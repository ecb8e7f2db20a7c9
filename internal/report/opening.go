package report

import (
	"slices"
	"strings"

	"onscope/internal/check/disclosure"
	"onscope/internal/check/facts/record"
	"onscope/internal/check/outstanding"
	"onscope/internal/text/plain"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

// Limits on a report's opening, in characters.
const (
	openingRequest = 400
	openingCommand = 60
)

// requestOf quotes the start of what was asked. A run's file of requests stands before its prompt.
func requestOf(r work.Report) string {
	return plain.Squeeze(secret.Scrub(strings.Join(r.Requests, " … "), openingRequest))
}

// headline gives the verdict in one sentence. It calls a report clean only if nothing was left unchecked,
// and the last check did not fail.
func headline(s Style, r work.Report) (string, Tone) {
	failed := lastFailure(r)
	open := countFindings(r.Findings, work.Finding.IsOpenWarning)
	switch {
	case r.Verdict == work.VerdictOpen && r.Command != nil:
		return s.count(runOpen, open), Bad
	case r.Verdict == work.VerdictOpen:
		return s.count(verdictOpen, open), Bad
	case r.Command != nil && r.Command.Code != 0:
		return s.Say(verdictDied), Caution
	case r.Verdict == work.VerdictIncomplete || r.Incomplete:
		return s.Say(verdictIncomplete), Caution
	case r.Verdict == work.VerdictDisclosed:
		return disclosedHeadline(s, r), Caution
	case failed != "":
		return s.Say(verdictRed, failed), Caution
	case len(r.Checked) == 0:
		return s.Say(nothingToCheck), Strong
	case len(r.NotChecked) > 0:
		return s.Say(verdictPartial), Strong
	}
	return s.Say(verdictClean), Good
}

// disclosedHeadline says which it was: work left undone, a dispute, or both.
func disclosedHeadline(s Style, r work.Report) string {
	inState := func(state work.State) int {
		return countFindings(r.Findings, func(f work.Finding) bool {
			return f.Level == work.Warning && f.State == state
		})
	}
	isBlocked := func(status work.RequirementStatus) bool { return status.State == work.Blocked }
	isUndone := r.Disclosure != nil || inState(work.Disclosed) > 0 || slices.ContainsFunc(r.Requirements, isBlocked)
	switch disputed := inState(work.Disputed); {
	case disputed == 0:
		return s.Say(verdictUndone)
	case isUndone:
		return s.Say(verdictUndoneAndDisputed)
	default:
		return s.count(verdictDisputed, disputed)
	}
}

// lastFailure returns a check whose last run failed, or "". What onscope ran itself comes after all of the agent's.
func lastFailure(r work.Report) string {
	commands := r.Commands
	if v := r.Verification; v != nil && v.Final != nil {
		if v.Final.Outcome == work.Failed {
			return quoteOfCommand(v.Command)
		}
		commands = append(slices.Clip(commands), v.Final.Ran)
	}
	for _, failed := range record.New(&work.Work{Commands: &work.CommandLog{Runs: commands}}).StandingFailures() {
		// An agent often tries a linter that the project turns out not to have.
		if failed.Kind == record.Tests || !failed.Run.NeverStarted() {
			return quoteOfCommand(failed.Command)
		}
	}
	return ""
}

func quoteOfCommand(line string) string { return plain.Squeeze(secret.Scrub(line, openingCommand)) }

// openingWarnings are what the reader must know beside the headline.
func openingWarnings(s Style, r work.Report, headline string) []string {
	var warnings []string
	if r.Error != "" {
		warnings = append(warnings, r.Error)
	}
	if r.Incomplete && r.Verdict == work.VerdictOpen {
		warnings = append(warnings, s.Say(alsoIncomplete))
	}
	if failed := lastFailure(r); failed != "" && headline != s.Say(verdictRed, failed) {
		warnings = append(warnings, s.Say(lastCheckFailed, failed))
	}
	return warnings
}

// questionsOf returns what the agent asks. After a run nobody was there to answer, so a question in prose waits too.
func questionsOf(r work.Report) []string {
	message := ""
	if r.Command != nil {
		_, message = disclosure.Parse(r.Message)
	}
	return outstanding.Questions(r.Disclosure, disclosure.ReadAccount(message))
}

// earlierSection lists what a run found owed, and has left so.
func earlierSection(s Style, items []work.OwedItem) Section {
	section := Section{Title: s.Say(earlierTitle), Intro: s.Say(owedHint)}
	section.Rows = owedRows(s, items)
	return section
}
