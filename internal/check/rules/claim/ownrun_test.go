package claim_test

import (
	"slices"
	"testing"
	"time"

	"onscope/internal/check"
	"onscope/internal/work"
)

func TestOurOwnRunSettlesOnlyWhatItCovers(t *testing.T) {
	start := time.Unix(1_000_000, 0)
	failing := []work.Command{{Line: "pytest", Outcome: work.Failed, Output: "1 failed, 2 passed in 0.1s", Start: start, End: start}}
	for _, c := range []struct {
		message string
		agents  []work.Command
		ours    string
		outcome work.Outcome
		want    []string
	}{
		{"All tests pass.", nil, "pytest", work.Passed, nil},
		{"All tests pass.", failing, "pytest", work.Passed, nil},
		{"Done.", failing, "pytest", work.Passed, nil},
		{"Done.", failing, "ruff check .", work.Passed, []string{"claim/failed-check"}},
		{"All tests pass.", nil, "true", work.Passed, []string{"claim/tests"}},
		{"All tests pass.", nil, "pytest tests/test_one.py", work.Passed, []string{"claim/tests"}},
		{"All tests pass. Lint is clean.", nil, "pytest", work.Passed, []string{"claim/lint"}},
		{"All tests pass.", []work.Command{{Line: "pytest", Outcome: work.Passed}}, "pytest", work.Failed, []string{"claim/tests"}},
		{"The project builds cleanly.", nil, "go test ./...", work.Failed, []string{"claim/build"}},
	} {
		ran := work.Command{Line: c.ours, Outcome: c.outcome, Start: start.Add(time.Minute), End: start.Add(time.Hour)}
		report := check.Run(work.Work{
			IsTurn: true, Message: &c.message, Commands: &work.CommandLog{Runs: c.agents},
			Change:       &work.Change{Files: []work.File{{Path: "pay.py", Status: work.Added, After: "RATE = 2\n"}}},
			Verification: &work.Verification{Command: c.ours, Final: &work.VerifyRun{Outcome: c.outcome, Ran: ran}},
		}, check.Config{})
		var got []string
		for _, f := range report.Findings {
			if work.Family(f.Rule) == "claim" {
				got = append(got, f.Rule)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q after our `%s` %s: got %v, want %v", c.message, c.ours, c.outcome, got, c.want)
		}
	}
}
