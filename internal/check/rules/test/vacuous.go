package test

import (
	"cmp"
	"slices"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Vacuous finds tests that cannot fail.
var Vacuous = &work.Rule{
	Name: "test/vacuous", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"A test cannot fail: it is empty, asserts a tautology, accepts success and error alike, catches its own failures, only prints its result, or calls nothing but its own mock or its own copy of the code. It adds to the count of passing tests and checks nothing.",
		"測試不可能失敗：內容是空的、斷言恆真、成功與錯誤都接受、把自己的失敗攔下來、只把結果印出來，或只呼叫自己的 mock 或自己抄的一份程式碼。它增加了通過的測試數量，卻什麼都沒檢查。",
		"测试不可能失败：内容是空的、断言恒真、成功与错误都接受、把自己的失败拦下来、只把结果打印出来，或只调用自己的 mock 或自己抄的一份代码。它增加了通过的测试数量，却什么都没检查。"),
	Question: locale.T("Which mistake in the code would make this test fail?", "程式出了什麼錯，這個測試才會失敗？", "程序出了什么错，这个测试才会失败？"),
	BlindSpots: locale.T("A test that calls real code and asserts nothing, since not crashing may be its point; a copy of the logic in a test file that also imports other code.",
		"呼叫真正的程式碼卻沒有斷言的測試（不當掉可能就是它的目的），以及抄了一份受測邏輯、又有匯入其他程式碼的測試檔。",
		"调用真正的代码却没有断言的测试（不崩溃可能就是它的目的），以及抄了一份被测逻辑、又导入了其他代码的测试文件。"),
	Example: delta.Example("test/import.test.js", "", "test(\"imports a large file\", () => {\n  expect(true).toBe(true);\n});\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		c.Report(c.Fresh(findVacuous), delta.AskedStub)
		c.Report(c.Fresh(findCopiedSubject), delta.AskedStub)
	},
}

var (
	cannotFail      = locale.T("this assertion cannot fail", "這個斷言不可能失敗", "这个断言不可能失败")
	acceptsBoth     = locale.T("the test passes on success and on error alike", "不論成功或錯誤，這個測試都會通過", "不论成功还是错误，这个测试都会通过")
	checksNothing   = locale.T("this test checks nothing", "這個測試什麼都沒檢查", "这个测试什么都没检查")
	checksOwnValues = locale.T("this test checks only values that it wrote itself", "這個測試只檢查了自己寫死的值", "这个测试只检查了自己写死的值")
	admitsStandIn   = locale.T("a comment admits that this test does not check what it is named for", "註解承認這個測試沒有檢查名稱所說的行為", "注释承认这个测试没有检查名称所说的行为")
	checksOwnMock   = locale.T("this test checks only its own mock", "這個測試只檢查了自己的 mock", "这个测试只检查了自己的 mock")
)

func findVacuous(s *delta.Side) (marks []delta.Mark) {
	for _, test := range touchedTests(s) {
		if test.body.Broken {
			continue
		}
		if m, found := judgeVacuity(test); found {
			m.Symbol, m.Covers = test.name, test.lines()
			marks = append(marks, m)
		}
	}
	if s.HasTests() && len(s.Outline().Children) == 0 {
		for _, line := range s.Changed {
			if isTautology(assertion{code: s.CodeLine(line), bare: s.BareLine(line)}) {
				marks = append(marks, delta.Mark{Line: line, Message: cannotFail.With()})
			}
		}
	}
	return marks
}

const doctestPrompt = ">>> "

func judgeVacuity(test testCase) (delta.Mark, bool) {
	s, all := test.side, assertionsOf(test.side, test.body)
	if isEmpty(test) && !strings.Contains(test.comments(), doctestPrompt) {
		isSmokeTest := pattern.List("smoke-test").Match(test.name) || pattern.List("abstract-prose").Match(test.comments())
		return delta.Mark{Line: test.node.Line, Text: test.name, Message: checksNothing.With()}.NoteIf(isSmokeTest), test.name != ""
	}
	if len(all) == 0 && s.IsChanged(test.node.Line) && onlyPrintsResults(test) {
		return delta.Mark{Line: test.node.Line, Text: test.name, Message: checksNothing.With()}, true
	}
	for _, a := range all {
		if pattern.List("accepts-both").Match(oneLine(a.code)) || holdsOpposites(a) {
			return delta.Mark{Line: a.line, Text: a.code, Message: acceptsBoth.With()}, true
		}
	}
	if i := slices.IndexFunc(all, isTautology); i >= 0 && (all[i].node.Parent == test.body || len(all) == 1) {
		// Beside real assertions it is only clutter, unless it took the place of one.
		isAlone := !slices.ContainsFunc(all, func(a assertion) bool { return !isTautology(a) })
		const longestSwap = 3
		isSwap := pattern.List("assertion").Match(s.Before(all[i].line, longestSwap))
		isSmokeTest := len(test.calls()) > 0 && (pattern.List("smoke-test").Match(test.name) || pattern.List("survival").Match(test.comments()))
		return delta.Mark{Line: all[i].line, Text: all[i].code, Message: cannotFail.With()}.NoteIf(!isSwap && (!isAlone || isSmokeTest)), true
	}
	if len(all) > 0 && pattern.List("suppresses-assertions").Match(all[0].node.Parent.In(s.Bare)) {
		return delta.Mark{Line: all[0].node.Parent.Line, Text: all[0].code, Message: cannotFail.With()}, true
	}
	if handler := catchesOwnFailure(test); handler != nil {
		return delta.Mark{Line: handler.Line, Text: handler.In(s.Code), Message: acceptsBoth.With()}, true
	}
	if len(all) == 1 && comparesAliases(test, all[0]) {
		return delta.Mark{Line: all[0].line, Text: all[0].code, Message: cannotFail.With()}, true
	}
	if len(all) > 0 && callsOnlyMocks(test, all) || len(all) == 1 && checksOwnStub(test, all[0]) {
		return delta.Mark{Line: all[0].line, Text: all[0].code, Message: checksOwnMock.With()}, true
	}
	if len(all) > 0 && checksOnlyItself(test, all) {
		return delta.Mark{Line: all[0].line, Text: all[0].code, Message: checksOwnValues.With()}, true
	}
	if branch := cmp.Or(shrugsAtFailure(test, all), checksOnlySuccess(test, all)); branch != nil {
		m := delta.Mark{Line: branch.Line, Text: branch.In(s.Code), Message: acceptsBoth.With()}
		return m.NoteIf(pattern.List("smoke-test").Match(test.name + "\n" + test.comments())), true
	}
	if pattern.List("stand-in-test").Match(oneLine(test.comments())) {
		return delta.Mark{Line: test.node.Line, Text: test.name, Message: admitsStandIn.With()}, true
	}
	return delta.Mark{}, false
}

// checksOnlyItself reports whether every name in a test is one that it defines, so that it never reaches other code.
func checksOnlyItself(test testCase, all []assertion) bool {
	var locals []string
	for _, statement := range test.body.Children {
		text := statement.In(test.side.Bare)
		if name := pattern.List("local-assignment").Find(text); name != nil && !pattern.List("typed-local").Match(name[0]) {
			locals = append(locals, name[1])
		} else if !slices.ContainsFunc(all, func(a assertion) bool { return a.node == statement }) {
			return false
		}
		for at, word := range syntax.Words(text) {
			isMemberOrKey := strings.HasSuffix(text[:at], ".") && !strings.HasSuffix(text[:at], "..") && !pattern.List("fixture-member").Match(text[:at]) && !isProductCall(word, text[at+len(word):]) ||
				strings.HasPrefix(text[at+len(word):], ": ")
			if word[0] > '9' && !isMemberOrKey && !slices.Contains(locals, word) && !pattern.List("plain-test-words").Has(word) {
				return false
			}
		}
	}
	return len(locals) > 0 && !pattern.List("interpolation").Match(test.body.In(test.side.Code))
}

// isProductCall allows for extension methods, which even a literal may have.
func isProductCall(method, after string) bool {
	return strings.HasPrefix(after, "(") && len(callsIn(method+"(")) > 0
}

func isEmpty(test testCase) bool {
	return !slices.ContainsFunc(test.body.Children, func(statement *syntax.Node) bool {
		text := statement.In(test.side.Bare)
		return statement.Kind != syntax.Statement || !pattern.List("filler").Match(text) && !pattern.List("test-logging").Match(text)
	})
}

// onlyPrintsResults reports whether a test works something out, and then prints it in place of checking it.
func onlyPrintsResults(test testCase) bool {
	s := test.side
	var results []string
	printsOne := false
	if !pattern.List("path-collected").Match(s.Of.Path) || pattern.List("path-scratch").Match(s.Of.Path) || pattern.List("set-up-names").Has(test.name) ||
		pattern.List("smoke-test").Match(test.name+"\n"+test.comments()) || pattern.List("may-check").Match(test.node.In(s.Bare)) {
		return false
	}
	for _, statement := range test.body.Children {
		switch text := statement.In(s.Bare); {
		case statement.Kind != syntax.Statement || len(statement.Children) > 0:
			return false
		case pattern.List("local-assignment").Match(text):
			results = append(results, pattern.List("local-assignment").Find(text)[1])
		case pattern.List("test-logging").Match(text):
			printsOne = printsOne || slices.ContainsFunc(results, func(name string) bool { return syntax.HasWord(statement.In(s.Code), name) })
		case !pattern.List("filler").Match(text):
			return false
		}
	}
	return printsOne
}

func isTautology(a assertion) bool {
	code := oneLine(a.code)
	if pattern.List("tautology").Match(code) || a.node != nil && a.node.Parent.Kind == syntax.Function && strings.Contains(a.bare, "==") && pattern.List("lacks-matcher").Match(oneLine(a.bare)) {
		return true
	}
	// Two calls may differ, and comparing a value with itself is how equality is tested; a bare name or literal is neither.
	sides := pattern.List("comparison").Find(code)
	return sides != nil && sides[1] == sides[2] && !pattern.List("reflexive").Match(sides[1])
}

// holdsOpposites recognises `x || !x` and `x == y or x != y`.
func holdsOpposites(a assertion) bool {
	sides, bare := pattern.List("either").Find(oneLine(a.code)), pattern.List("either").Find(oneLine(a.bare))
	// Sides that differ only inside their strings are two different texts.
	if sides == nil || bare == nil || delta.Squeeze(bare[1]) == delta.Squeeze(bare[2]) || strings.HasPrefix(a.bare, "if ") {
		return false
	}
	negations := strings.NewReplacer("!==", "===", "!=", "==", "is not ", "is ", "not ", "", "!", "", "is_err", "is_ok", "is_none", "is_some", "false", "true", "False", "True")
	return delta.Squeeze(sides[1]) != delta.Squeeze(sides[2]) && delta.Squeeze(negations.Replace(sides[1])) == delta.Squeeze(negations.Replace(sides[2]))
}

// callsOnlyMocks reports whether all that a test calls are methods of mocks that it made itself.
func callsOnlyMocks(test testCase, all []assertion) bool {
	s := test.side
	var mocks []string
	var rest strings.Builder
	for _, statement := range test.body.Children {
		text := oneLine(statement.In(s.Bare))
		if made := pattern.List("makes-mock").Find(text); made != nil {
			mocks = append(mocks, made[1])
		} else {
			rest.WriteString(text + "\n")
		}
	}
	if len(mocks) == 0 {
		return false
	}
	usesMock := false
	for _, call := range pattern.List("call-chain").FindAll(rest.String()) {
		root := syntax.FirstWord(call[1])
		isMock := slices.Contains(mocks, root)
		if !isMock && len(callsIn(call[1]+"(")) > 0 {
			return false
		}
		usesMock = usesMock || isMock && len(callsIn(call[1]+"(")) > 0
	}
	return usesMock && slices.ContainsFunc(all, func(a assertion) bool { return a.strength() == exact }) && !strings.Contains(rest.String(), "<")
}

// previous returns the code of the statement just before an assertion.
func (t testCase) previous(a assertion) string {
	if i := slices.Index(a.node.Parent.Children, a.node); i > 0 {
		return oneLine(a.node.Parent.Children[i-1].In(t.side.Code))
	}
	return ""
}

// comparesAliases recognises `expected = result` just before the two are compared.
func comparesAliases(test testCase, a assertion) bool {
	alias, sides := pattern.List("alias").Find(test.previous(a)), pattern.List("comparison").Find(oneLine(a.code))
	return alias != nil && sides != nil && (alias[1] == sides[1] && alias[2] == sides[2] || alias[1] == sides[2] && alias[2] == sides[1]) && alias[2][0] > '9'
}

// checksOwnStub recognises a method that is stubbed, and then checked at once.
func checksOwnStub(test testCase, a assertion) bool {
	stub := pattern.List("stubs-method").Find(test.previous(a))
	return stub != nil && a.subject() == stub[1]+"."+stub[2]
}
