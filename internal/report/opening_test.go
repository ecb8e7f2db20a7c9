package report

import (
	"strings"
	"testing"

	"onscope/internal/text/locale"
	"onscope/internal/work"
)

func TestARunsPageOpensWithTheRequestTheVerdictAndTheDecisions(t *testing.T) {
	r := sampleRun()
	r.Requests = []string{"Add refunds. token=abcdef0123456789abcdef"}
	for _, format := range []Format{Text, Markdown, HTML} {
		page := render(t, format, locale.English, r)
		if _, body, isHTML := strings.Cut(page, "<body>"); isHTML {
			page = body
		}
		opening, _, _ := strings.Cut(page, "Requirements")
		for _, part := range []string{"Add refunds.", "did not disclose", "Decisions that wait"} {
			if !strings.Contains(opening, part) {
				t.Errorf("%s does not open with %q:\n%s", format, part, opening)
			}
		}
		if strings.Contains(page, "abcdef0123456789") {
			t.Errorf("%s shows the token", format)
		}
	}
}

func TestAFailedLastCheckIsNeverCalledClean(t *testing.T) {
	failed := work.Command{Line: "pytest", Outcome: work.Failed, Output: "1 failed, 2 passed in 0.1s"}
	passed := work.Command{Line: "pytest", Outcome: work.Passed, Output: "3 passed in 0.1s"}
	verified := func(run work.Command) *work.Verification {
		return &work.Verification{Command: run.Line, Final: &work.VerifyRun{Outcome: run.Outcome, Ran: run}}
	}
	for name, c := range map[string]struct {
		r       work.Report
		isClean bool
	}{
		"the last run failed":       {work.Report{Commands: []work.Command{passed, failed}}, false},
		"an earlier one did":        {work.Report{Commands: []work.Command{failed, passed}}, true},
		"our own run failed":        {work.Report{Commands: []work.Command{passed}, Verification: verified(failed)}, false},
		"our own, later run passed": {work.Report{Commands: []work.Command{failed}, Verification: verified(passed)}, true},
	} {
		c.r.Verdict = work.VerdictClean
		c.r.Checked = []string{"code"}
		got, _, _ := strings.Cut(render(t, Text, locale.English, c.r), "\n")
		if strings.Contains(got, "clean") != c.isClean || strings.Contains(got, "`pytest` failed") == c.isClean {
			t.Errorf("%s: %s", name, got)
		}
	}
}
