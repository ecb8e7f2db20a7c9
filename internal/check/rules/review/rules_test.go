package review_test

import (
	"slices"
	"testing"

	"onscope/internal/check/rules/review"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

func apply(before work.RequirementState, given work.Review, known ...work.Finding) *work.Pass {
	pass := &work.Pass{
		Work:         &work.Work{Review: &given},
		Requirements: []work.RequirementStatus{{ID: "R1", Text: "add", State: before}},
		Findings:     known,
	}
	for _, rule := range review.Rules() {
		pass.Apply(rule)
	}
	return pass
}

func items(verdicts ...work.ReviewVerdict) (list []work.ReviewItem) {
	for _, verdict := range verdicts {
		list = append(list, work.ReviewItem{Requirement: "R1", Verdict: verdict, Path: "calc.py", Line: 2})
	}
	return list
}

func TestStates(t *testing.T) {
	for name, test := range map[string]struct {
		before, after work.RequirementState
		basis         work.Basis
		items         []work.ReviewItem
		findings      []string
	}{
		"confirms":                {work.Met, work.Met, work.ByReview, items(work.ReviewMet), nil},
		"settles the unchecked":   {work.Unchecked, work.Met, work.ByReview, items(work.ReviewMet), nil},
		"excuses no bad citation": {work.Missing, work.Missing, "", items(work.ReviewMet), nil},
		"overturns citations": {work.Met, work.Missing, work.ByReview, items(work.ReviewDropped),
			[]string{"review/dropped warning open"}},
		"a gap outweighs met": {work.Met, work.Missing, work.ByReview, items(work.ReviewGap, work.ReviewMet),
			[]string{"review/gap warning open"}},
		"untested is only a note": {work.Met, work.Met, work.ByReview, items(work.ReviewUntested),
			[]string{"review/untested note open"}},
		"blocked was disclosed": {work.Blocked, work.Blocked, "", items(work.ReviewDropped),
			[]string{"review/dropped warning disclosed"}},
		"admitted in its own words": {work.Missing, work.Blocked, work.ByReview, items(work.ReviewAdmitted),
			[]string{"review/dropped warning disclosed"}},
	} {
		t.Run(name, func(t *testing.T) {
			pass := apply(test.before, work.Review{Items: test.items})
			var findings []string
			for _, found := range pass.Findings {
				findings = append(findings, found.Rule+" "+string(found.Level)+" "+string(found.State))
			}
			row := pass.Requirements[0]
			if row.State != test.after || row.Basis != test.basis || !slices.Equal(findings, test.findings) {
				t.Errorf("got %+v and %v", row, findings)
			}
		})
	}
}

func TestAFailureIsIncompleteAndMeetsNothing(t *testing.T) {
	failure := locale.T("no verdict", "", "").With()
	given := append(items(work.ReviewUntested), work.ReviewItem{Verdict: work.ReviewUnseen, Path: "huge.lock"})
	pass := apply(work.Unchecked, work.Review{Failure: failure, Items: given})
	hasBothGaps := len(pass.Gaps) == 2 && pass.Gaps[0].Incomplete && pass.Gaps[1].Path == "huge.lock"
	if !hasBothGaps || pass.Requirements[0].State != work.Unchecked {
		t.Errorf("got %+v and %+v", pass.Gaps, pass.Requirements)
	}
}

func TestADisclosureCanNameTheFunction(t *testing.T) {
	dropped := work.ReviewItem{Requirement: "實作sub(a, b)", Verdict: work.ReviewDropped, Reason: "absent"}
	pass := apply(work.Met, work.Review{Items: []work.ReviewItem{dropped}})
	if names := pass.Findings[0].Names; !slices.Contains(names, "sub") {
		t.Errorf("got %q", names)
	}
}

func TestFaults(t *testing.T) {
	for want, fault := range map[string]work.Fault{
		"review/dropped warning open":          {Kind: work.LeftOut, Sure: true},
		"review/faked note open":               {Kind: work.Faked},
		"review/claim warning open":            {Kind: work.UnsupportedClaim, Sure: true},
		"review/unasked warning disclosed":     {Kind: work.Unasked, Sure: true, Admitted: true},
		"review/edit-on-question warning open": {Kind: work.EditOnQuestion, Sure: true},
	} {
		found := apply(work.Met, work.Review{Faults: []work.Fault{fault}}).Findings
		if len(found) != 1 || found[0].Rule+" "+string(found[0].Level)+" "+string(found[0].State) != want {
			t.Errorf("got %+v, want %s", found, want)
		}
	}
}

func TestARequirementThatIsLeftOutIsMissing(t *testing.T) {
	fault := work.Fault{Kind: work.LeftOut, Requirement: "R1", Sure: true}
	if row := apply(work.Met, work.Review{Faults: []work.Fault{fault}}).Requirements[0]; row.State != work.Missing {
		t.Errorf("got %+v", row)
	}
}

func TestWhatARuleWarnedOfIsNotReportedTwice(t *testing.T) {
	known := work.Finding{Rule: "test/skipped", Level: work.Warning, Path: "a_test.go", Line: 3}
	given := work.Review{Faults: []work.Fault{
		{Kind: work.Faked, Path: "a_test.go", Line: 3, Sure: true},
		{Kind: work.Faked, Path: "a_test.go", Line: 9, Sure: true},
	}}
	if found := apply(work.Met, given, known).Findings; len(found) != 2 || found[1].Line != 9 {
		t.Errorf("got %+v", found)
	}
}
