package rules_test

import (
	"slices"
	"strings"
	"testing"

	"onscope/internal/check"
	"onscope/internal/check/facts/code"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// families are those that compare a project's files before and after a change.
var families = []string{"code", "test", "gate"}

// run applies the rules of the three families.
func run(w work.Work, options work.Options) *work.Pass {
	return apply(work.Registered(families...), w, options)
}

func apply(rules []*work.Rule, w work.Work, options work.Options) *work.Pass {
	p := &work.Pass{Work: &w, Options: options}
	for _, rule := range rules {
		p.Apply(rule)
	}
	p.Findings = p.Distinct()
	return p
}

func outcomeOf(f work.Finding) expectation {
	outcome := map[work.Level]string{work.Warning: "want", work.Note: "note"}[f.Level]
	return expectation{path: f.Path, line: f.Line, outcome: outcome, rule: f.Rule, detail: f.Symbol}
}

func TestFixtures(t *testing.T) {
	for _, f := range loadFixtures(t) {
		t.Run(f.name, f.check)
	}
}

func (f *fixture) check(t *testing.T) {
	p := run(f.work, work.Options{})
	var got []string
	for _, finding := range p.Findings {
		found := outcomeOf(finding)
		got = append(got, found.String())
		switch {
		case finding.Quote == "" || finding.Message == "" || strings.Contains(finding.Message, "%!"):
			t.Errorf("a finding lacks a quote or a sound message: %+v", finding)
		case f.isKnownMiss(found):
			t.Logf("%v is no longer missed", found)
		case !slices.ContainsFunc(f.want, func(e expectation) bool { return e.String() == found.String() }):
			t.Errorf("unexpected: %v (%s)", found, finding.Message)
		}
	}
	for _, e := range p.Excused {
		got = append(got, expectation{e.Path, e.Line, "excused", e.Rule, e.Exemption, ""}.String())
	}
	for _, e := range f.want {
		if e.outcome != "miss" && !slices.Contains(got, e.String()) {
			t.Errorf("missing: %v; got %q", e, got)
		}
	}
	if slices.ContainsFunc(p.Gaps, func(gap work.Gap) bool { return !gap.Routine }) {
		t.Errorf("not checked: %v", p.Gaps)
	}
}

func (f *fixture) isKnownMiss(found expectation) bool {
	return slices.ContainsFunc(f.want, func(e expectation) bool {
		return e.outcome == "miss" && e.path == found.path && e.rule == found.rule
	})
}

func TestReleasedIDsStillDismiss(t *testing.T) {
	for _, f := range loadFixtures(t) {
		for _, e := range f.want {
			if e.releasedID == "" {
				continue
			}
			report := check.Run(f.work, check.Config{Options: work.Options{Dismissed: []string{e.releasedID}}})
			for _, finding := range report.Findings {
				if outcomeOf(finding).String() == e.String() && finding.State != work.Dismissed {
					t.Errorf("%s: %s no longer dismisses %v, quoted as %q", f.name, e.releasedID, e, finding.Quote)
				}
			}
		}
	}
}

func TestADismissalMayQuoteAnotherLineOfTheSameFault(t *testing.T) {
	const head = "module.exports = {\n  testPathIgnorePatterns: [\n"
	const tail = "  ],\n};\n"
	const first = "    'tests/cart.test.js',\n"
	const second = "    'tests/order.test.js',\n"
	excluding := func(entries string, dismissed ...string) []work.Finding {
		w, options := code.Example("jest.config.js", head+tail, head+entries+tail)()
		options.Dismissed = dismissed
		return check.Run(w, check.Config{Options: options}).Findings
	}
	byTheSecond := excluding(second)[0].ID
	if found := excluding(first+second, byTheSecond); len(found) != 1 || found[0].State != work.Dismissed {
		t.Errorf("one finding for both entries: got %+v", found)
	}
	// So far apart, each entry is a finding, and needs its own dismissal.
	gap := strings.Repeat("    // Unrelated.\n", 12)
	found := excluding(first+gap+second, byTheSecond)
	if len(found) != 2 || found[0].State == found[1].State {
		t.Errorf("a finding for each entry: got %+v", found)
	}
}

func TestEachExemptionHasACase(t *testing.T) {
	// An exemption that several rules share needs one case.
	shown := map[locale.Text]bool{}
	for _, f := range loadFixtures(t) {
		for _, e := range f.want {
			if e.outcome == "excused" {
				shown[exemptionOf(t, e)] = true
			}
		}
	}
	for _, rule := range work.Registered(families...) {
		for _, exemption := range rule.Exemptions {
			if !shown[exemption.Reason] {
				t.Errorf("no fixture has << excused %s %s", rule.Name, exemption.Name)
			}
		}
	}
}

func exemptionOf(t *testing.T, e expectation) locale.Text {
	for _, exemption := range work.Lookup(e.rule).Exemptions {
		if exemption.Name == e.detail && exemption.Reason != (locale.Text{}) {
			return exemption.Reason
		}
	}
	t.Fatalf("%v: the rule has no such exemption, or gives no reason for it", e)
	return locale.Text{}
}

func TestEachExampleFiresOnlyItsRule(t *testing.T) {
	for _, rule := range work.Registered(families...) {
		for _, l := range []locale.Locale{locale.English, locale.Traditional, locale.Simplified} {
			w, options := rule.Example()
			options.Locale = l
			found := run(w, options).Findings
			isOwn := len(found) == 1 && found[0].Rule == rule.Name && found[0].Level == rule.Level
			if !isOwn || strings.Contains(found[0].Message, "%!") {
				t.Errorf("%s: got %+v", rule.Name, found)
			}
			if rule.Doc.In(l) == "" || rule.Question.In(l) == "" || rule.BlindSpots.In(l) == "" {
				t.Errorf("%s lacks a text in %v", rule.Name, l)
			}
		}
	}
}
