// Package rules lists the rules that compare a project's files before and after a change:
// code/ for what ships, test/ for its tests, and gate/ for the checks that guard both.
package rules

import (
	_ "onscope/internal/check/rules/code" // Its rules register themselves.
	"onscope/internal/check/rules/gate"
	"onscope/internal/check/rules/test"
	"onscope/internal/work"
)

// These rules do not register themselves yet.
func init() {
	for i, rule := range []*work.Rule{
		test.Skipped, test.Focused, test.CommentedOut, test.Excluded, test.Deleted, test.Vacuous, test.Weakened,

		gate.CannotFail, gate.Threshold, gate.Strictness, gate.Suppression,
	} {
		rule.Rank = uint8(i + 1)
		work.Register(rule)
	}
}

// Rules returns the rules of the three families.
func Rules() []*work.Rule { return work.Registered("code", "test", "gate") }
