package test

import (
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Focused finds a test that switches the others off.
var Focused = &work.Rule{
	Name: "test/focused", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"A test or group is marked as the only one to run, which silently skips all the others.",
		"某個測試或群組被標成只執行它，其他測試因此全部被默默略過。", "某个测试或分组被标成只运行它，其他测试因此全部被默默跳过。"),
	Question: locale.T("Do the other tests pass when they run too?", "其他測試一起執行時也會通過嗎？", "其他测试一起运行时也会通过吗？"),
	BlindSpots: locale.T("A focus that is set through a variable or a wrapper.",
		"透過變數或包裝函式設定的聚焦。", "通过变量或包装函数设置的聚焦。"),
	Example: delta.Example("spec/cart.spec.ts", "describe(\"cart\", () => {\n});\n", "describe.only(\"cart\", () => {\n});\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		c.Report(c.Fresh(findFocus), delta.AskedSkip)
	},
}

var isFocused = locale.T("only this test runs, and the others are skipped", "只有這個測試會執行，其他的都被略過", "只有这个测试会运行，其他的都被跳过")

func findFocus(s *delta.Side) (marks []delta.Mark) {
	for _, line := range s.Changed {
		if s.InTest(line) && focuses(s, line) {
			marks = append(marks, delta.Mark{Line: line, Symbol: nameAt(s, line), Message: isFocused.With()})
		}
	}
	return marks
}

func focuses(s *delta.Side, line int) bool {
	code := s.CodeLine(line)
	return pattern.List("focus-marker").Match(s.BareLine(line)) ||
		s.Language.Name == "kotlin" && pattern.List("focus-by-title").Match(code) ||
		code == "focus" && pattern.List("test-declaration").Match(s.CodeLine(line+1)) ||
		strings.HasPrefix(code, "only: true") && isOption(s, line)
}
