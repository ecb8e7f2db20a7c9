package test

import (
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/suite"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Focused finds a test that switches the others off.
var Focused = code.Define(work.Rule{
	Name: "test/focused", Level: work.Warning, Rank: 2,
	Doc: locale.T(
		"A test or group is marked as the only one to run, which silently skips all the others.",
		"某個測試或群組被標成只執行它，其他測試因此全部被默默略過。", "某个测试或分组被标成只运行它，其他测试因此全部被默默跳过。"),
	Question: locale.T("Do the other tests pass when they run too?", "其他測試一起執行時也會通過嗎？", "其他测试一起运行时也会通过吗？"),
	BlindSpots: locale.T("A focus that is set through a variable or a wrapper.",
		"透過變數或包裝函式設定的 only 標記。", "通过变量或包装函数设置的聚焦。"),
	Example: code.Example("spec/cart.spec.ts",
		"describe(\"cart\", () => {\n});\n", "describe.only(\"cart\", () => {\n});\n"),
}, func(c *code.Change) []code.Mark { return c.Fresh(findFocus) }, code.Asked(brief.SkipTest))

var isFocused = locale.T("only this test runs, and the others are skipped",
	"只有這個測試會執行，其他的都被略過", "只有这个测试会运行，其他的都被跳过")

func findFocus(s *code.Side) (marks []code.Mark) {
	for _, line := range s.Changed {
		if s.InTest(line) && focuses(s, line) {
			marks = append(marks, code.Mark{Line: line, Symbol: suite.NameAt(s, line), Message: isFocused.With()})
		}
	}
	return marks
}

func focuses(s *code.Side, line int) bool {
	text := s.CodeLine(line)
	switch {
	case !names("words of a focus", text):
		return false
	case text == "focus":
		return lists.Match("declaration of a test", s.CodeLine(line+1))
	case strings.Contains(text, `"f:`):
		return lists.Match("focus by title", text)
	}
	return lists.Match("focus", s.BareLine(line)) || suite.HasOption(s.NodeAt(line).Expr(), "only", "focus", "solo")
}
