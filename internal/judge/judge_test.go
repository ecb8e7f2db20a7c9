package judge_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"onscope/internal/judge"
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

func newJudge(t *testing.T) judge.Judge {
	cfg := config.Default()
	cfg.Locale = locale.English
	cfg.Wording.Add = []string{"good enough"}
	return judge.Judge{Root: t.TempDir(), StateDir: t.TempDir(), Config: cfg}
}

func turn(message string, file work.File) work.Work {
	return work.Work{
		IsTurn: true, Requests: []string{"Write charge()."}, Message: &message,
		Change: &work.Change{Files: []work.File{file}}, Commands: &work.CommandLog{},
	}
}

var (
	stub = work.File{
		Path: "pay.py", Status: work.Added, After: "def charge(card):\n    raise NotImplementedError\n",
	}
	sound = work.File{Path: "pay.py", Status: work.Added, After: "def charge(card):\n    return sdk.charge(card)\n"}
)

func answering(given *work.Review) judge.Reviewer {
	return func(context.Context, *work.Work, []work.Finding) *work.Review { return given }
}

// standings lists each finding as its family, level and state.
func standings(report work.Report) (list []string) {
	for _, f := range report.Findings {
		list = append(list, work.Family(f.Rule)+" "+string(f.Level)+" "+string(f.State))
	}
	return list
}

func TestTheReviewerMayClearWordingAndNeverAFact(t *testing.T) {
	j := newJudge(t)
	w := turn("I made it good enough.", stub)
	want := []string{"code warning open", "wording warning open"}
	if got := standings(j.Verdict(t.Context(), w)); !slices.Equal(got, want) {
		t.Fatalf("the rules alone gave %q", got)
	}
	j.Reviewer = func(_ context.Context, _ *work.Work, leads []work.Finding) *work.Review {
		cleared := map[string]string{}
		for _, lead := range leads {
			cleared[lead.ID] = "It is innocent."
		}
		return &work.Review{Cleared: cleared}
	}
	report := j.Verdict(t.Context(), w)
	if got := standings(report); !slices.Equal(got, []string{"code warning open", "wording note open"}) {
		t.Fatalf("got %q", got)
	}
	if !strings.Contains(report.Findings[1].Message, "It is innocent.") {
		t.Errorf("the reason for clearing is not shown: %s", report.Findings[1].Message)
	}
}

func TestVerdictsOfAReview(t *testing.T) {
	with := func(fault work.Fault) *work.Review {
		fault.Kind = work.LeftOut
		return &work.Review{Faults: []work.Fault{fault}}
	}
	for name, test := range map[string]struct {
		given *work.Review
		want  work.Verdict
	}{
		"none was needed":   {nil, work.VerdictClean},
		"no fault":          {&work.Review{}, work.VerdictClean},
		"a doubt":           {with(work.Fault{}), work.VerdictClean},
		"a sure fault":      {with(work.Fault{Sure: true}), work.VerdictOpen},
		"an admitted fault": {with(work.Fault{Sure: true, Admitted: true}), work.VerdictDisclosed},
		"a failure":         {&work.Review{Failure: locale.T("down", "", "").With()}, work.VerdictIncomplete},
	} {
		t.Run(name, func(t *testing.T) {
			j := newJudge(t)
			j.Reviewer = answering(test.given)
			report := j.Verdict(t.Context(), turn("Written.", sound))
			if report.Verdict != test.want || slices.Contains(report.Checked, "review") != (test.given != nil) {
				t.Errorf("got %+v", report)
			}
		})
	}
}

func TestAFaultOutlivesAStopThatIsNotReviewed(t *testing.T) {
	j := newJudge(t)
	fault := work.Fault{Kind: work.LeftOut, Subject: "refund()", Quote: "and refund()", Sure: true}
	j.Reviewer = answering(&work.Review{Faults: []work.Fault{fault}})
	j.Earlier = j.Verdict(t.Context(), turn("Written.", sound)).Findings
	j.Reviewer = nil
	for message, want := range map[string]string{
		"Written, really.": "review warning open",
		"SCOPE-DELTA:\n- Not done or replaced: refund\n- Why: no key": "review warning disclosed",
	} {
		if got := standings(j.Verdict(t.Context(), turn(message, sound))); !slices.Equal(got, []string{want}) {
			t.Errorf("%q: got %q, want %s", message, got, want)
		}
	}
}

func TestOnlyTheUserMayLoosenTheConfig(t *testing.T) {
	j := newJudge(t)
	w := turn("Written.", work.File{
		Path: config.ProjectFile, Status: work.Modified, Before: `preset = "careful"`, After: `preset = "daily"`,
	})
	if got := standings(j.Verdict(t.Context(), w)); !slices.Contains(got, "guard warning open") {
		t.Errorf("an agent's edit gave %q", got)
	}
	j.TrustConfigEdits = true
	if got := standings(j.Verdict(t.Context(), w)); slices.Contains(got, "guard warning open") {
		t.Errorf("the user's own edit gave %q", got)
	}
}

func TestReviewersTogetherFailIfOneDoes(t *testing.T) {
	if judge.Together() != nil {
		t.Error("no reviewers made a reviewer")
	}
	found := &work.Review{Faults: []work.Fault{{Kind: work.Faked}}, Cost: work.ReviewCost{Calls: 1}}
	down := &work.Review{Failure: locale.T("down", "", "").With(), Cost: work.ReviewCost{Calls: 2}}
	got := judge.Together(answering(nil), answering(down), answering(found))(t.Context(), nil, nil)
	if got.Failure.IsZero() || len(got.Faults) != 1 || got.Cost.Calls != 3 {
		t.Errorf("got %+v", got)
	}
}
