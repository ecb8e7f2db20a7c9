package test

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/suite"
	"onscope/internal/read/syntax"
)

// The ways in which the flow of a test lets it pass on success and on error alike.

// catchesOwnFailure finds a handler that lets the test pass when the assertions before it fail.
func catchesOwnFailure(test *suite.Test) (code.Mark, bool) {
	s := test.Side
	for node := range test.Body.All() {
		if node.HasBody && strings.HasSuffix(node.Expr().Path(), "suppress") && len(test.AssertionsIn(node)) > 0 {
			return markVacuous(test, node, cannotFail), true
		}
		if node.Kind != syntax.Catch || !isQuiet(test, node) {
			continue
		}
		tried := slices.DeleteFunc(test.AssertionsIn(node.Parent), func(a *suite.Assertion) bool {
			return a.Node.Start > node.Start
		})
		if len(tried) == 0 || lists.Match("must not be reached", tried[len(tried)-1].Code()) {
			continue
		}
		remarks := syntax.Prose(s.CommentsIn(node.FirstLine, node.LastLine))
		if suite.CatchesAssertions(s, node) || lists.Match("either is fine", remarks) {
			return markVacuous(test, node, acceptsBoth), true
		}
	}
	return code.Mark{}, false
}

// isQuiet reports whether a branch at most prints, or asserts that the error which it caught is there.
func isQuiet(test *suite.Test, branch *syntax.Node) bool {
	statements := slices.Clone(branch.Children)
	for _, a := range test.AssertionsIn(branch) {
		onlyExists := a.Strength() == suite.Existence && a.Subject.Is(syntax.Name)
		if onlyExists || a.IsTautology() {
			statements = slices.DeleteFunc(statements, func(statement *syntax.Node) bool { return statement == a.Node })
		}
	}
	return allIdle(statements)
}

// onlyPrintsFailure finds the branch in which a test without assertions meets a failure and at most prints it.
func onlyPrintsFailure(test *suite.Test) (code.Mark, bool) {
	if len(test.Assertions()) > 0 {
		return code.Mark{}, false
	}
	for branch := range test.Body.All() {
		if meetsFailure(test, branch) && isQuiet(test, branch) && !handsOnChecking(test) {
			m := markVacuous(test, branch, acceptsBoth)
			m.Fact = unchecked{test}
			return m, true
		}
	}
	return code.Mark{}, false
}

func meetsFailure(test *suite.Test, branch *syntax.Node) bool {
	head, _, _ := strings.Cut(branch.Head.In(test.Side.Bare), "\n")
	switch branch.Kind {
	case syntax.Catch:
		return len(test.Body.Children) == 1 && branch.Parent.Parent == test.Body && lists.Match("broad catch", head)
	case syntax.Case:
		return strings.HasPrefix(head, "Err(")
	case syntax.If:
		if branch.Parent != test.Body || len(branch.Children) == 0 || branch.Children[0].Expr().Root().Text != "t" {
			return false
		}
		return strings.Contains(head, "!=") || names("words of a mismatch", branch.Children[0].In(test.Side.Code))
	}
	return false
}

// handsOnChecking recognises a Go test that gives its t to a helper or to a subtest.
func handsOnChecking(test *suite.Test) bool {
	for e := range test.Body.Exprs() {
		passesT := slices.ContainsFunc(e.Args, func(arg *syntax.Expr) bool { return arg.Path() == "t" })
		if passesT || e.Path() == "t.Run" {
			return true
		}
	}
	return false
}

// checksOnlySuccess finds the `if` on a good outcome that holds all of a test's assertions, and has no else.
func checksOnlySuccess(test *suite.Test) (code.Mark, bool) {
	all := test.Assertions()
	if len(all) == 0 {
		return code.Mark{}, false
	}
	guard := all[0].Node.Parent
	if guard.Kind != syntax.If || guard.Parent != test.Body || hasElse(guard) {
		return code.Mark{}, false
	}
	holdsAll := !slices.ContainsFunc(all, func(a *suite.Assertion) bool { return a.Node.Parent != guard })
	m := markVacuous(test, guard, acceptsBoth)
	m.Fact = unchecked{test}
	return m, holdsAll && all[0].Reads(guard.Expr()) && lists.Match("good outcome", guard.Head.In(test.Side.Bare))
}
