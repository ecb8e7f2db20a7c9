package test

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
)

// The ways in which the flow of a test lets it pass on success and on error alike.

// shrugsAtFailure returns the branch in which a test without assertions meets a failure and at most prints it.
func shrugsAtFailure(test testCase, all []assertion) *syntax.Node {
	s := test.side
	if len(all) > 0 || pattern.List("delegates-checking").Match(test.body.In(s.Bare)[1:]) {
		return nil
	}
	for branch := range test.body.All() {
		head, _, _ := strings.Cut(branch.Head.In(s.Bare), "\n")
		isFailure := branch.Kind == syntax.Catch && pattern.List("broad-catch").Match(head) && branch.Parent.Parent == test.body && len(test.body.Children) == 1 ||
			branch.Kind == syntax.Case && pattern.List("error-branch").Match(head) ||
			branch.Kind == syntax.If && s.Language.Name == "go" && branch.Parent == test.body && len(branch.Children) > 0 &&
				(strings.Contains(head, "!=") || pattern.List("names-a-mismatch").Match(branch.Children[0].In(s.Code)))
		if isFailure && isQuiet(s, branch) {
			return branch
		}
	}
	return nil
}

// checksOnlySuccess returns the `if` on a good outcome that holds all of a test's assertions, and has no else.
func checksOnlySuccess(test testCase, all []assertion) *syntax.Node {
	if len(all) == 0 {
		return nil
	}
	s, guard := test.side, all[0].node.Parent
	if guard.Kind != syntax.If || guard.Parent != test.body || guard.Children[len(guard.Children)-1].Kind == syntax.Else ||
		slices.ContainsFunc(all, func(a assertion) bool { return a.node.Parent != guard }) {
		return nil
	}
	if head := guard.Head.In(s.Bare); pattern.List("good-outcome").Match(head) && all[0].dependsOn(head) {
		return guard
	}
	return nil
}

func isQuiet(s *delta.Side, branch *syntax.Node) bool {
	return !slices.ContainsFunc(branch.Children, func(statement *syntax.Node) bool {
		text := oneLine(statement.In(s.Code))
		return !pattern.List("filler").Match(text) && !pattern.List("test-logging").Match(text) && !pattern.List("accepts-any-error").Match(text)
	})
}

// catchesOwnFailure returns a handler that lets the test pass when the assertions before it fail.
func catchesOwnFailure(test testCase) *syntax.Node {
	s := test.side
	for handler := range test.body.All() {
		if handler.Kind != syntax.Catch || !catchesAssertions(s, handler) && !pattern.List("either-is-fine").Match(syntax.Prose(s.CommentsIn(handler.FirstLine, handler.LastLine))) {
			continue
		}
		tried := slices.DeleteFunc(assertionsOf(s, handler.Parent), func(a assertion) bool { return a.node.Start > handler.Start })
		if isQuiet(s, handler) && len(tried) > 0 && !pattern.List("must-not-be-reached").Match(oneLine(tried[len(tried)-1].code)) {
			return handler
		}
	}
	return nil
}

// catchesAssertions knows that a failed assertion is no Exception on the JVM or in Ruby.
func catchesAssertions(s *delta.Side, handler *syntax.Node) bool {
	head, _, _ := strings.Cut(handler.Head.In(s.Bare), "\n")
	if pattern.List("assertions-are-errors").Has(s.Language.Name) {
		return pattern.List("catches-errors").Match(head)
	}
	return s.Language.Name != "swift" && pattern.List("catches-assertions").Match(head)
}
