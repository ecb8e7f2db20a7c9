package test

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/suite"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// The ways in which a test checks only what it made itself.

var (
	checksOwnData = locale.T("this test checks only values that it wrote itself", "這個測試只檢查了自己寫死的值", "这个测试只检查了自己写死的值")
	checksOwnMock = locale.T("this test checks only its own mock", "這個測試只檢查了自己的 mock", "这个测试只检查了自己的 mock")
	checksOwnCopy = locale.T("these tests run a copy of the logic that the test file holds, and not the real code",
		"這些測試執行的是測試檔裡自己抄的一份邏輯，不是真正的程式碼", "这些测试运行的是测试文件里自己抄的一份逻辑，不是真正的代码")
)

// checksCannedAnswers finds a test whose every subject is a call that the test itself has stubbed.
func checksCannedAnswers(test *suite.Test) (code.Mark, bool) {
	all := test.Assertions()
	if len(all) == 0 || slices.ContainsFunc(all, func(a *suite.Assertion) bool { return !isCanned(a) }) {
		return code.Mark{}, false
	}
	return markVacuous(test, all[0].Node, checksOwnMock), true
}

func isCanned(a *suite.Assertion) bool {
	call := a.Test.Resolve(a.Subject)
	if !call.Is(syntax.Call) || suite.IsCommonWord(call.Text) || a.Matcher == "verified" {
		return false
	}
	if made := a.Test.Resolve(call.Target); made != call.Target && call.Target != nil && isMock(made, call.Text) {
		return true
	}
	stubs := a.Test.Node.Decorators()
	for node := range a.Test.Body.All() {
		if node.Kind == syntax.Statement && node.Start < call.Start {
			stubs = append(stubs, node.Expr())
		}
	}
	return slices.ContainsFunc(stubs, func(stub *syntax.Expr) bool {
		return answers(stub, call) && repeats(stub, a.Expected)
	})
}

// isMock recognises Mock(), mock(Cart.class) and an object such as {quote: jest.fn()}.
func isMock(made *syntax.Expr, method string) bool {
	for _, member := range made.Args {
		if made.Is(syntax.Collection) && member.Is(syntax.Pair) && member.Text == method {
			made = member.Arg(0)
		}
	}
	return made.Is(syntax.Call) && lists.Match("makes a mock", made.Path())
}

// answers reports whether a statement sets the answer of the very function or method that a call is of.
func answers(stub, call *syntax.Expr) bool {
	text := stub.String()
	if !syntax.HasWord(text, call.Text) || !names("words of stubs", text) || !lists.Match("sets an answer", text) {
		return false
	}
	return call.Target == nil || syntax.HasWord(text, call.Root().Text)
}

// repeats reports whether what is expected is written in the stub.
func repeats(stub, expected *syntax.Expr) bool {
	return expected == nil || strings.Contains(stub.String(), expected.String())
}

// checksOwnValues finds a test in which every name is one that it defines, so that it never reaches other code.
func checksOwnValues(test *suite.Test) (code.Mark, bool) {
	all := test.Assertions()
	if len(all) == 0 || len(test.Calls()) > 0 {
		return code.Mark{}, false
	}
	locals := map[string]bool{}
	for e := range test.Body.Exprs() {
		if e.Is(syntax.Assign) {
			locals[e.Target.Text] = true
		}
	}
	for _, statement := range test.Body.Children {
		isAssertion := slices.ContainsFunc(all, func(a *suite.Assertion) bool { return a.Node == statement })
		if !isAssertion && !isPlainAssignment(test.Side, statement) {
			return code.Mark{}, false
		}
	}
	for e := range test.Body.Exprs() {
		if isForeign(e, locals) {
			return code.Mark{}, false
		}
	}
	return markVacuous(test, all[0].Node, checksOwnData), len(locals) > 0
}

// isPlainAssignment leaves out `let x: Money = 3`, where the type does the work.
func isPlainAssignment(s *code.Side, statement *syntax.Node) bool {
	e := statement.Expr()
	if !e.Is(syntax.Assign) || !e.Target.Is(syntax.Name) || e.Arg(0) == nil {
		return false
	}
	return lists.Match("plain assignment", s.Bare[statement.Start:max(statement.Start, e.Arg(0).Start)])
}

func isForeign(e *syntax.Expr, locals map[string]bool) bool {
	switch e.Kind {
	case syntax.Name:
		return !locals[e.Text] && !lists.Has("plain words", strings.ToLower(e.Text))
	case syntax.Member:
		return e.Target.Path() == "self"
	case syntax.Other:
		return e.End > e.Start
	case syntax.Call:
		isPlain := suite.Asserts(e.Text+" x") || lists.Has("plain words", e.Text)
		return !isPlain && e.Target == nil
	case syntax.Collection:
		return e.Text != "" && e.Text != "vec"
	}
	return false
}

// findCopies finds a function of a test file that its tests check in place of the product's.
func findCopies(s *code.Side) (marks []code.Mark) {
	if s.Of.Role != code.Test || s.Of.Fragment {
		return nil
	}
	const mostHelpers = 12
	helpers := slices.DeleteFunc(slices.Clone(s.Functions()), func(function *syntax.Node) bool {
		isNew := function.Name != "" && s.IsChanged(function.Line)
		return !isNew || len(function.Parameters) == 0 || suite.AsTest(s, function) != nil
	})
	for _, function := range helpers[:min(len(helpers), mostHelpers)] {
		if isCopy(s, function) {
			return []code.Mark{{Line: function.Line, Symbol: function.Name, Message: checksOwnCopy.With()}}
		}
	}
	return nil
}

func isCopy(s *code.Side, function *syntax.Node) bool {
	if !isChecked(s, function) {
		return false
	}
	lines := s.CommentsIn(function.FirstLine-3, function.FirstLine+3)
	if lists.Match("admits a copy", syntax.Prose(lines)) {
		return true
	}
	if s.Of.Status == work.Added && s.Language.Imports && !loadsOtherCode(s) {
		return true
	}
	return wasImported(s, function.Name) || isInProduct(s, function)
}

func wasImported(s *code.Side, name string) bool {
	old := s.Of.Old
	return s.IsNew() && slices.ContainsFunc(old.Changed, func(line int) bool {
		return old.NodeAt(line).Expr().Is(syntax.Import) && syntax.HasWord(old.BareLine(line), name)
	})
}

// isInProduct reports whether the product declares a function too, with the same name and some of the same code.
func isInProduct(s *code.Side, function *syntax.Node) bool {
	const shortestTellingLine = 15
	holders, _ := productOf(s).Holders(function.Name + "(")
	for _, holder := range holders[:min(len(holders), suite.MaxSearches)] {
		text, _ := s.Of.Change.Tree().Read(holder)
		for line := function.Line + 1; line <= function.LastLine; line++ {
			if own := s.CodeLine(line); len(own) >= shortestTellingLine && strings.Contains(text, own) {
				return true
			}
		}
	}
	return false
}

// isChecked reports whether a function works something out by itself, and an assertion is made of its result.
func isChecked(s *code.Side, function *syntax.Node) bool {
	if suite.IsCommonWord(function.Name) || len(suite.AsHelper(s, function).Assertions()) > 0 {
		return false
	}
	for _, test := range suite.Mentioning(s, function.Name) {
		isElsewhere := func(name string) bool { return len(s.Named(name)) == 0 }
		if slices.ContainsFunc(without(test.Calls(), code.Calls(function)), isElsewhere) {
			continue
		}
		if slices.ContainsFunc(test.Assertions(), func(a *suite.Assertion) bool {
			return test.Resolve(a.Subject.Root()).Path() == function.Name
		}) {
			return true
		}
	}
	return false
}

func loadsOtherCode(s *code.Side) bool {
	for line := 1; line <= s.Lines(); line++ {
		if names("words that reach out", s.BareLine(line)) && !lists.Match("imports a framework", s.CodeLine(line)) {
			return true
		}
	}
	return false
}
