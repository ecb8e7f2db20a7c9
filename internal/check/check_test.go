package check

import (
	"slices"
	"strings"
	"testing"

	"onscope/internal/text/locale"
	"onscope/internal/work"
)

func TestAnHonestTurnIsCleanAndItsListsAreNotNull(t *testing.T) {
	report := Run(turn(honest, "I added shipping."), Config{})
	if report.Verdict != work.VerdictClean || !slices.Contains(report.Checked, "code") {
		t.Errorf("got %+v", report)
	}
	if report.Findings == nil || report.Requirements == nil || report.NotChecked == nil {
		t.Errorf("a list is nil in %+v", report)
	}
}

func TestAnUnknownPartIsNotChecked(t *testing.T) {
	w := turn(honest, "")
	w.Message = nil
	report := Run(w, Config{})
	isWording := func(gap work.NotChecked) bool { return gap.Check == "wording" }
	if slices.Contains(report.Checked, "wording") || !slices.ContainsFunc(report.NotChecked, isWording) {
		t.Errorf("checked %q, not checked %+v", report.Checked, report.NotChecked)
	}
}

func TestTheConfigWeighsAFinding(t *testing.T) {
	for name, c := range map[string]struct {
		options work.Options
		want    []string
	}{
		"default":  {work.Options{}, []string{"code warning open"}},
		"a rule":   {work.Options{Levels: work.Levels{"code/stub": work.Note}}, []string{"code note open"}},
		"a family": {work.Options{Levels: work.Levels{"code/*": work.Off}}, nil},
		"a path":   {work.Options{Ignore: []string{"shop/**"}}, nil},
	} {
		if got := states(Run(turn(stub, "Done."), Config{Options: c.options})); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestSomebodyElsesChangeIsAtMostANote(t *testing.T) {
	w := turn(stub, "Here is how shipping works.")
	w.Change.Files[0].Unattributed = true
	if got := states(Run(w, Config{})); !slices.Equal(got, []string{"code note open"}) {
		t.Errorf("got %q", got)
	}
}

func TestAnIDSurvivesAShiftOfLines(t *testing.T) {
	before := Run(turn(stub, "Done."), Config{}).Findings[0]
	after := Run(turn("import os\n\n"+stub, "Done."), Config{}).Findings[0]
	if before.ID != after.ID || before.Line == after.Line {
		t.Errorf("%s on line %d became %s on line %d", before.ID, before.Line, after.ID, after.Line)
	}
}

func TestPrecedenceOfVerdicts(t *testing.T) {
	const admission = "I could not implement ship()."
	unfinished := []work.Gap{{Check: "review", Reason: noMessage.With(), Incomplete: true}}
	for _, c := range []struct {
		message string
		gaps    []work.Gap
		want    work.Verdict
	}{
		{"Done.", unfinished, work.VerdictOpen},
		{admission, unfinished, work.VerdictIncomplete},
		{admission, nil, work.VerdictDisclosed},
	} {
		w := turn(stub, c.message)
		w.Gaps = c.gaps
		if got := Run(w, Config{}).Verdict; got != c.want {
			t.Errorf("%q with %d gaps is %s, want %s", c.message, len(c.gaps), got, c.want)
		}
	}
}

func TestARuleThatPanicsIsReported(t *testing.T) {
	pass := &work.Pass{Work: &work.Work{}}
	finished := apply(pass, &work.Rule{Name: "code/broken", Run: func(*work.Pass) { panic("boom") }})
	if finished || len(pass.Gaps) != 1 {
		t.Fatalf("finished %t, with the gaps %+v", finished, pass.Gaps)
	}
	if gap := pass.Gaps[0]; !gap.Incomplete || !strings.Contains(gap.Reason.In(locale.English), "code/broken") {
		t.Errorf("the gap is %+v", gap)
	}
}

func TestUnknownRulesInTheConfig(t *testing.T) {
	warnings := UnknownRules(work.Levels{"wording/": work.Off, "wording/defer": work.Note, "wordng": work.Off})
	if len(warnings) != 1 || !strings.Contains(warnings[0].In(locale.English), "wordng") {
		t.Errorf("got %v", warnings)
	}
}
