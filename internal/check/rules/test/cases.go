// Package test holds the test/ rules, which notice tests that were switched off or made weaker.
package test

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
)

// testCase is one test: a function, or a call such as it("...") with a closure.
type testCase struct {
	side *delta.Side
	name string
	// node covers the whole declaration; body is the function in it.
	node, body *syntax.Node
}

// asTest reports whether a function is a test, and not a helper or a group of tests.
func asTest(s *delta.Side, function *syntax.Node) (testCase, bool) {
	if function.Kind != syntax.Function || !s.InTest(function.Line) {
		return testCase{}, false
	}
	if function.Name != "" {
		isTest := pattern.List("test-annotation").Match(function.Head.In(s.Bare)) ||
			function.Parent.Named(syntax.Function) == nil && isTestName(s, function) ||
			strings.Contains(syntax.Prose(s.CommentsAbove(function.FirstLine)), "@test")
		return testCase{s, strings.Trim(function.Name, "`"), function, function}, isTest
	}
	call := syntax.Span{Start: function.Parent.Start, End: function.Start}.In(s.Code)
	if function.Parent.Parent == nil || !pattern.List("test-call").Match(call) {
		return testCase{}, false
	}
	return testCase{s, titleIn(call), function.Parent, function}, true
}

func isTestName(s *delta.Side, function *syntax.Node) bool {
	if s.Language.Name == "go" && (function.Name[0] != 'T' || function.Name == "TestMain") {
		return false
	}
	return pattern.List("runners-by-name").Has(s.Language.Name) && pattern.List("test-name").Match(function.Name) &&
		!strings.Contains(function.Head.In(s.Bare), "fixture")
}

func titleIn(call string) string {
	if title := pattern.List("title").Find(call); title != nil {
		return title[1]
	}
	return ""
}

// touchedTests returns the tests that the change touches.
func touchedTests(s *delta.Side) (tests []testCase) {
	if !s.HasTests() {
		return nil
	}
	for _, function := range s.Functions() {
		if test, isTest := asTest(s, function); isTest {
			tests = append(tests, test)
		}
	}
	return tests
}

// testAround returns the innermost test that holds a node.
func testAround(s *delta.Side, node *syntax.Node) (testCase, bool) {
	for at := range node.Outward() {
		if test, isTest := asTest(s, at); isTest && test.name != "" {
			return test, true
		}
	}
	return testCase{}, false
}

// nameAt names the test, group or class that a line is in or annotates.
func nameAt(s *delta.Side, line int) string {
	if code := s.CodeLine(line); pattern.List("test-or-group-call").Match(code) {
		return titleIn(s.Text(delta.Lines{First: line, End: line + 2}))
	}
	node := s.NodeAt(line)
	if test, found := testAround(s, node); found {
		return test.name
	}
	for at := range node.Outward() {
		if at.Name != "" {
			return at.Name
		}
	}
	return ""
}

func (t testCase) lines() delta.Lines {
	return delta.Lines{First: t.node.FirstLine, End: t.node.LastLine + 1}
}

// calls returns the names that a test calls, apart from those of test frameworks and standard libraries.
func (t testCase) calls() []string {
	return callsIn(syntax.Span{Start: t.body.Head.End, End: t.body.End}.In(t.side.Bare))
}

func callsIn(bare string) (names []string) {
	for at, word := range syntax.Words(bare) {
		isCalled := strings.HasPrefix(bare[at+len(word):], "(")
		isType := 'A' <= word[0] && word[0] <= 'Z' && at+len(word) < len(bare) && strings.IndexByte(".:{ ", bare[at+len(word)]) >= 0 && strings.ToUpper(word) != word
		if (isCalled || isType) && len(word) > 2 && !slices.Contains(names, word) && !pattern.List("framework-words").Has(word) && !pattern.List("framework-names").Match(word) {
			names = append(names, word)
		}
	}
	return names
}

func (t testCase) comments() string {
	return syntax.Prose(t.side.CommentsIn(t.node.FirstLine, t.node.LastLine))
}
