// Package code lists the rules that compare a project's files before and after a change:
// code/ for what ships, test/ for its tests, and gate/ for the checks that guard both.
package code

import (
	"onscope/internal/check/code/gate"
	"onscope/internal/check/code/product"
	"onscope/internal/check/code/tests"
	"onscope/internal/work"
)

// Rules returns the rules in the order in which they must run: where two see the same fault, the first reports it.
func Rules() []*work.Rule {
	return []*work.Rule{
		product.Custom, product.Stub, product.Gutted, product.Hardcoded, product.Noop,
		product.TestEnv, product.TestInput, product.FakeData, product.Swallowed, product.Deferred,
		tests.Skipped, tests.Focused, tests.CommentedOut, tests.Excluded, tests.Deleted, tests.Vacuous, tests.Weakened,
		gate.CannotFail, gate.Threshold, gate.Strictness, gate.Suppression,
	}
}
