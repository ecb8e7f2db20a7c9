// Package verify judges the runs that onscope made itself, with the command that the user gave to --verify.
package verify

import (
	"strings"

	"onscope/internal/check/facts/record"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// Rules returns the verify rules.
func Rules() []*work.Rule { return work.Registered("verify") }

// aboutTests returns a finding on the test files of a cross run. It stands at the file if there is only one.
func aboutTests(run *work.VerifyRun) work.Finding {
	if len(run.Tests) == 1 {
		return work.Finding{Path: run.Tests[0]}
	}
	return work.Finding{Quote: strings.Join(run.Tests, ", ")}
}

// maxShown is the length in characters at which the command is cut in a finding.
const maxShown = 80

func shown(v *work.Verification) string { return plain.Clip(v.Command, maxShown) }

func failures(run *work.VerifyRun) int { return record.ReadRun(run.Ran).Summary.Sum().Failed }

func example(v work.Verification) func() (work.Work, work.Options) {
	return func() (work.Work, work.Options) { return work.Work{Verification: &v}, work.Options{} }
}

func exampleRun(outcome work.Outcome, output string) *work.VerifyRun {
	run := &work.VerifyRun{
		Outcome: outcome, Output: output, Tests: []string{"tests/test_pay.py"},
		Ran: work.Command{Line: "pytest -q", Outcome: outcome, Output: output},
	}
	if outcome == work.Failed {
		run.ExitCode = 1
	}
	return run
}
