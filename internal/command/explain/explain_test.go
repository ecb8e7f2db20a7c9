package explain_test

import (
	"strings"
	"testing"

	"onscope/internal/check"
	"onscope/internal/command/explain"
	"onscope/internal/text/locale"
)

func TestEachRuleFiresOnItsExampleInEachLocale(t *testing.T) {
	for _, rule := range check.Rules() {
		seen := map[string]bool{}
		for _, l := range locale.All() {
			findings := explain.Findings(rule, l)
			if len(findings) == 0 {
				t.Fatalf("%s finds nothing in its own example", rule.Name)
			}
			for _, text := range []string{findings[0].Message, findings[0].Question, rule.Doc.In(l), rule.BlindSpots.In(l)} {
				if text == "" || strings.Contains(text, "%!") || l == locale.Traditional && seen[text] {
					t.Errorf("%s in %s: %q is empty, badly formatted or untranslated", rule.Name, l, text)
				}
				seen[text] = true
			}
		}
	}
}
