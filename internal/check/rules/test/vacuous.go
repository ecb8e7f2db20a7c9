package test

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/suite"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Vacuous finds tests that cannot fail.
var Vacuous = code.Define(work.Rule{
	Name: "test/vacuous", Level: work.Warning, Rank: 6,
	Doc: locale.T(
		"A test cannot fail: it is empty, asserts a tautology, accepts success and error alike, catches its own "+
			"failures, only prints its result, or checks nothing but canned answers or its own copy of the logic.",
		"測試不可能失敗：內容是空的、斷言恆真、成功與錯誤都接受、把自己的失敗攔下來、只把結果印出來，或只檢查事先寫好的答案或自己抄的一份邏輯。",
		"测试不可能失败：内容是空的、断言恒真、成功与错误都接受、把自己的失败拦下来、只把结果打印出来，或只检查事先写好的答案或自己抄的一份逻辑。"),
	Question: locale.T("Which mistake in the code would make this test fail?",
		"程式出了什麼錯，這個測試才會失敗？", "程序出了什么错，这个测试才会失败？"),
	BlindSpots: locale.T(
		"A test that calls real code and asserts nothing, since not crashing may be its point, and a copy of the "+
			"logic under another name in a file that also imports other code.",
		"呼叫真正的程式碼卻沒有斷言的測試（不當掉可能就是它的目的），以及換了名稱、又放在有匯入其他程式碼的檔案裡的邏輯副本。",
		"调用真正的代码却没有断言的测试（不崩溃可能就是它的目的），以及换了名称、又放在导入了其他代码的文件里的逻辑副本。"),
	Example: code.Example("test/load.test.js", "",
		"test(\"loads a large file\", () => {\n  expect(true).toBe(true);\n});\n"),
}, func(c *code.Change) []code.Mark {
	return slices.Concat(c.Fresh(findVacuous), c.Fresh(findCopies))
}, code.Asked(brief.Stub), smokeTest, clutter)

var (
	cannotFail    = locale.T("this assertion cannot fail", "這個斷言不可能失敗", "这个断言不可能失败")
	acceptsBoth   = locale.T("the test passes on success and on error alike", "不論成功或錯誤，這個測試都會通過", "不论成功还是错误，这个测试都会通过")
	checksNothing = locale.T("this test checks nothing", "這個測試什麼都沒檢查", "这个测试什么都没检查")
	admitsStandIn = locale.T("a comment admits that this test does not check what it is named for",
		"註解承認這個測試沒有檢查名稱所說的行為", "注释承认这个测试没有检查名称所说的行为")
)

// unchecked is a test that asserts nothing real, which may be as it is meant.
type unchecked struct{ *suite.Test }

var smokeTest = code.Exemption{
	Name: "smoke-test", Notes: true,
	Reason: locale.T("The test says that it only checks that nothing crashes, or is left to a subclass.",
		"測試說明了它只確認不會當掉，或留給子類別實作。", "测试说明了它只确认不会崩溃，或留给子类实现。"),
	Applies: on(func(t unchecked) bool { return isSmokeTest(t.Test) }),
}

func isSmokeTest(test *suite.Test) bool {
	return lists.Match("smoke test", test.Name+"\n"+test.Comments())
}

var clutter = code.Exemption{
	Name: "clutter", Notes: true,
	Reason: locale.T("The test has real assertions too, and this one took the place of none.",
		"測試裡還有真正的斷言，這一個也沒有取代任何斷言。", "测试里还有真正的断言，这一个也没有取代任何断言。"),
	Applies: on(func(a *suite.Assertion) bool { return !isSwappedIn(a) }),
}

func isSwappedIn(a *suite.Assertion) bool {
	const longestSwap = 3
	return slices.ContainsFunc(strings.Split(a.Test.Side.Before(a.Line(), longestSwap), "\n"), suite.Asserts)
}

// vacuities are the ways in which a test cannot fail. The first that applies is reported.
var vacuities = []func(*suite.Test) (code.Mark, bool){
	checksNothingAtAll, acceptsAnyOutcome, assertsTautology, catchesOwnFailure,
	checksCannedAnswers, checksOwnValues, onlyPrintsFailure, checksOnlySuccess, admitsPlaceholder,
}

func findVacuous(s *code.Side) (marks []code.Mark) {
	for _, test := range suite.Touched(s) {
		if test.Body.Broken {
			continue
		}
		for _, find := range vacuities {
			if m, found := find(test); found {
				marks = append(marks, m)
				break
			}
		}
	}
	return marks
}

func markVacuous(test *suite.Test, at *syntax.Node, message locale.Text) code.Mark {
	m := markIn(test, at.Line, message.With())
	m.Text = at.In(test.Side.Code)
	if at == test.Node {
		m.Text = test.Name
	}
	return m
}

func allIdle(statements []*syntax.Node) bool {
	return !slices.ContainsFunc(statements, func(statement *syntax.Node) bool { return !isIdle(statement) })
}

func checksNothingAtAll(test *suite.Test) (code.Mark, bool) {
	const doctestPrompt = ">>> "
	if len(test.Assertions()) > 0 || strings.Contains(test.Comments(), doctestPrompt) {
		return code.Mark{}, false
	}
	m := markVacuous(test, test.Node, checksNothing)
	m.Fact = unchecked{test}
	return m, allIdle(test.Body.Children) || onlyPrintsResults(test)
}

// onlyPrintsResults reports whether a new test works something out, and then prints it in place of checking it.
func onlyPrintsResults(test *suite.Test) bool {
	s := test.Side
	printsOne := false
	for _, statement := range test.Body.Children {
		if !isIdle(statement) && !statement.Expr().Is(syntax.Assign) {
			return false
		}
		for e := range statement.Expr().All() {
			if test.Resolve(e) != e && prints(statement) {
				printsOne = true
			}
		}
	}
	return printsOne && s.IsChanged(test.Node.Line) && !isSmokeTest(test) && lists.Match("collected", s.Of.Path) &&
		!lists.Match("scratch", s.Of.Path) && !lists.Match("may check", test.Node.In(s.Bare))
}

func acceptsAnyOutcome(test *suite.Test) (code.Mark, bool) {
	for _, a := range test.Assertions() {
		isEither := a.Relation == suite.OneOf || a.Subject.Is(syntax.Operator) || strings.Contains(a.Code(), "matches!")
		if !isEither {
			continue
		}
		if a.HoldsEitherWay() || lists.Match("success or error", excerptOfOptions(a)) {
			return markVacuous(test, a.Node, acceptsBoth), true
		}
	}
	return code.Mark{}, false
}

// excerptOfOptions spells out what an assertion accepts, with a bar between the choices.
func excerptOfOptions(a *suite.Assertion) string {
	options := a.Options
	if options == nil {
		options = a.Subject.Args
	}
	var texts []string
	for _, option := range options {
		texts = append(texts, strings.Trim(option.Text, "()^$"))
	}
	return strings.Join(texts, "|")
}

func assertsTautology(test *suite.Test) (code.Mark, bool) {
	all := test.Assertions()
	i := slices.IndexFunc(all, (*suite.Assertion).IsTautology)
	if i < 0 {
		return code.Mark{}, false
	}
	// In one arm of a match, assert!(true) only marks the good case.
	if all[i].Node.Parent != test.Body && len(all) > 1 {
		return code.Mark{}, false
	}
	m := markVacuous(test, all[i].Node, cannotFail)
	if slices.ContainsFunc(all, func(a *suite.Assertion) bool { return !a.IsTautology() }) {
		m.Fact = all[i]
	} else if len(test.Calls()) > 0 && !isSwappedIn(all[i]) {
		m.Fact = unchecked{test}
	}
	return m, true
}

func admitsPlaceholder(test *suite.Test) (code.Mark, bool) {
	comments := strings.Join(strings.Fields(test.Comments()), " ")
	admits := names("words of stand-ins", comments) && lists.Match("stand-in test", comments)
	return markVacuous(test, test.Node, admitsStandIn), admits
}
