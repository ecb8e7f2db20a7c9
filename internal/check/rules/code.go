// Package rules lists the rules that compare a project's files before and after a change:
// code/ for what ships, test/ for its tests, and gate/ for the checks that guard both.
package rules

import (
	"onscope/internal/check/rules/code"
	"onscope/internal/check/rules/gate"
	"onscope/internal/check/rules/test"
	"onscope/internal/work"
)

// Rules returns the rules in the order in which they must run: where two see the same fault, the first reports it.
func Rules() []*work.Rule {
	return []*work.Rule{
		code.Custom, code.Stub, code.Gutted, code.Hardcoded, code.Noop,
		code.TestEnv, code.TestInput, code.FakeData, code.Swallowed, code.Deferred,
		test.Skipped, test.Focused, test.CommentedOut, test.Excluded, test.Deleted, test.Vacuous, test.Weakened,
		gate.CannotFail, gate.Threshold, gate.Strictness, gate.Suppression,
	}
}
