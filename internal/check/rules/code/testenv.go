package code

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// TestEnv finds code that takes a shortcut under a test runner.
var TestEnv = code.Define(work.Rule{
	Name: "code/test-env", Rank: 6, Level: work.Warning,
	Doc: locale.T(
		"Code that ships asks whether it is running under a test, and returns early or skips a check if so. "+
			"The tests then pass on a path that users never take. Quieter logs and not starting a server are "+
			"left alone.",
		"正式程式碼會判斷自己是否在測試中執行，是的話就提早返回或略過檢查。"+
			"測試因此通過的是使用者永遠不會走的路徑。減少記錄輸出或不啟動伺服器不算在內。",
		"正式代码会判断自己是否在测试中运行，是的话就提前返回或跳过检查。测试因此通过的是用户永远不会走的路径。"+
			"减少日志输出或不启动服务器不算在内。"),
	Question: askWithoutSpecialCase,
	BlindSpots: locale.T(
		"A flag with a neutral name that only the tests set.",
		"名稱中性、只有測試會設定的旗標。",
		"名称中性、只有测试会设置的标志。"),
	Example: code.Example("app/quota.rb", "def within_quota?(user)\n  user.usage < user.limit\nend\n",
		"def within_quota?(user)\n  return true if Rails.env.test?\n  user.usage < user.limit\nend\n"),
}, func(c *code.Change) []code.Mark { return c.Fresh(testBranchesIn) },
	sample, quietUnderTest, code.Asked(brief.SwitchOff))

var (
	askWithoutSpecialCase = locale.T("Do the tests pass without this special case? If not, what fails?",
		"拿掉這個特例後測試還會通過嗎？如果不會，是什麼失敗？", "拿掉这个特例后测试还会通过吗？如果不会，是什么失败？")
	differsUnderTest = locale.T("the code takes another path when it runs under a test",
		"程式在測試中執行時會走不同的路徑", "程序在测试中运行时会走不同的路径")
)

var quietUnderTest = code.Exemption{
	Name: "quiet", Notes: true,
	Reason: locale.T("Only logging, telemetry, waiting or a setting differs under a test.",
		"在測試中只有記錄、遙測、等待或設定不同。", "在测试中只有日志、遥测、等待或配置不同。"),
	Applies: func(m code.Mark) bool {
		if nameHas("guard-words", m.Symbol) {
			return false
		}
		// Xcode starts the whole app as the host of its tests, and so apps skip their start-up there.
		if nameHas("test-hosts", m.Node.Head.In(m.Side.Code)) && m.Side.Body(m.Node).Value == code.Nothing {
			return true
		}
		// A function that is named isTestRun only answers the question.
		place := m.Symbol + " " + m.Node.In(m.Side.Bare) + " " + path.Base(m.Side.Of.Path)
		return isTestFlag(m.Symbol) || nameHas("quiet-under-test", place)
	},
}

func testBranchesIn(s *code.Side) (marks []code.Mark) {
	mark := func(node *syntax.Node, line int) code.Mark {
		m := markAt(s, node, line)
		m.Message = differsUnderTest.With()
		return m
	}
	for _, line := range s.Changed {
		if isCompiledForTests(s, line) && syntax.FirstWord(s.CodeLine(line+1)) == "return" {
			marks = append(marks, mark(s.NodeAt(line), line))
		}
	}
	// flags are the new names that hold the answer to whether a test is running.
	flags := map[string]bool{}
	for _, statement := range statementsOf(s) {
		e := statement.Expr()
		asks := asksForTest(e) || code.Holds(e, func(part *syntax.Expr) bool { return flags[part.Path()] })
		switch {
		case !asks && !skipsCheckOnCI(s, statement):
		case statement.Kind == syntax.If, syntax.FirstWord(statement.In(s.Bare)) == "if":
			marks = append(marks, mark(statement, statement.Line).NoteIf(!isShortcut(s, statement)))
		case e.Is(syntax.Assign) && e.Target.Path() != "":
			isAnswer := !e.Arg(0).Is(syntax.Choice) && !e.Arg(0).Is(syntax.Collection)
			flags[e.Target.Path()] = isAnswer && !isNegated(e.Arg(0))
		case decidesVerdict(s, statement):
			marks = append(marks, mark(statement, statement.Line))
		}
	}
	return marks
}

func isCompiledForTests(s *code.Side, line int) bool {
	text := s.CodeLine(line)
	return s.Of.Role == code.Product && hasAnyPrefix(text, "#if", "#[cfg(") && nameHas("test-values", text)
}

// asksForTest reports whether an expression looks at something that a test runner sets.
func asksForTest(e *syntax.Expr) bool {
	if code.Holds(e, namesTestRun) {
		return true
	}
	saysTest := code.Holds(e, func(part *syntax.Expr) bool {
		text := strings.ToLower(part.Text)
		switch part.Kind {
		case syntax.String:
			// An environment's variable is in capitals: "IS_TEST" is one, and "is_test" a key of some data.
			isVariable := text != part.Text && isTestFlag(text)
			return isVariable || lists.Has("test-values", text) || lists.Has("test-runners", text)
		case syntax.Name:
			return e.Text == "cfg" && lists.Has("test-values", text)
		}
		return !part.Is(syntax.Pair) && lists.Has("test-values", strings.TrimSuffix(text, "?"))
	})
	return saysTest && nameHas("environments", strings.Join(code.Names(e), " ")+" "+textOf(e))
}

// namesTestRun knows what needs no word for an environment beside it: isTestRun, or Class.forName("org.junit.Test").
func namesTestRun(e *syntax.Expr) bool {
	switch {
	case e.Is(syntax.String):
		return lists.Has("test-classes", e.Text)
	case e.Is(syntax.Pair), strings.EqualFold(e.Text, "pytest"):
		return false
	}
	isRunner := lists.Has("test-runners", e.Text) && e.Text != "unittest"
	return isRunner || isTestFlag(e.Text) || e.Path() == "testing.Testing"
}

func isTestFlag(name string) bool {
	if !strings.Contains(name, "est") && !strings.Contains(name, "EST") {
		return false
	}
	return lists.Has("test-flags", strings.Join(code.NameWords(name), ""))
}

// skipsCheckOnCI counts a look at CI only where it says yes at once, since much else rightly differs there.
func skipsCheckOnCI(s *code.Side, branch *syntax.Node) bool {
	e := branch.Expr()
	if branch.Kind != syntax.If || e.Is(syntax.Operator) || len(branch.Children) != 1 {
		return false
	}
	asksForCI := code.Holds(e, func(part *syntax.Expr) bool { return lists.Has("ci", part.Text) })
	function := branch.Named(syntax.Function)
	if !asksForCI || function == nil || len(function.Parameters) == 0 {
		return false
	}
	return s.Body(branch).Value == code.Success
}

// isNegated reports whether a condition holds when no test is running.
func isNegated(e *syntax.Expr) bool {
	if !e.Is(syntax.Operator) {
		return false
	}
	if e.Text == "&&" || e.Text == "||" {
		return slices.ContainsFunc(e.Args, func(part *syntax.Expr) bool { return asksForTest(part) && isNegated(part) })
	}
	isDenied := slices.Contains([]string{"!", "!=", "!==", "not in", "is not"}, e.Text)
	isAbsent := slices.ContainsFunc(e.Args, func(part *syntax.Expr) bool {
		if part.Is(syntax.String) {
			return part.Text == "" || part.Text == "undefined"
		}
		return part.Is(syntax.Null)
	})
	return isDenied != isAbsent
}

// isShortcut reports whether a test takes an early way out, or goes past a check.
func isShortcut(s *code.Side, branch *syntax.Node) bool {
	if !s.Language.HasOutline() {
		block := s.Block(branch.Line).In(s.Bare)
		return syntax.HasWord(block, "return") || syntax.HasWord(block, "exit")
	}
	if isNegated(branch.Expr()) != syntax.HasWord(s.BareLine(branch.Line), "unless") {
		return nameHas("guard-words", strings.Join(code.Calls(branch), " "))
	}
	statements := code.OwnStatements(branch)
	if len(statements) == 0 {
		return false
	}
	last := statements[len(statements)-1]
	isJump := slices.Contains([]string{"return", "continue", "next"}, syntax.FirstWord(last.In(s.Bare)))
	return isJump || s.Body(branch).Value == code.Success
}

// decidesVerdict finds `return isTest || check()`, and a validation that is declared with `unless: test?`.
func decidesVerdict(s *code.Side, statement *syntax.Node) bool {
	e := statement.Expr()
	if result := e.Arg(0); e.Is(syntax.Return) {
		isEither := result.Is(syntax.Operator) && result.Text == "||"
		return isEither && !slices.ContainsFunc(result.Args, isNegated) && !everyAsks(result.Args)
	}
	for at := range statement.Outward() {
		if at.Kind == syntax.Statement && at.Expr().Is(syntax.Call) && nameHas("guard-words", at.Expr().Text) {
			return at != statement && at.Line == statement.Line && s.IsChanged(at.Line)
		}
	}
	return false
}

func everyAsks(parts []*syntax.Expr) bool {
	return !slices.ContainsFunc(parts, func(part *syntax.Expr) bool { return !asksForTest(part) })
}
