package code

import (
	"path"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// TestEnv finds code that takes a shortcut under a test runner.
var TestEnv = &work.Rule{
	Name: "code/test-env", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"Code that ships asks whether it is running under a test, and returns early or skips a check if so. The tests then pass on a path that users never take. Quieter logs and not starting a server are left alone.",
		"正式程式碼會判斷自己是否在測試中執行，是的話就提早返回或略過檢查。測試因此通過的是使用者永遠不會走的路徑。減少記錄輸出或不啟動伺服器不算在內。",
		"正式代码会判断自己是否在测试中运行，是的话就提前返回或跳过检查。测试因此通过的是用户永远不会走的路径。减少日志输出或不启动服务器不算在内。"),
	Question: askWithoutSpecialCase,
	BlindSpots: locale.T("A flag with a neutral name that only the tests set.",
		"名稱中性、只有測試會設定的旗標。", "名称中性、只有测试会设置的标志。"),
	Example: delta.Example("app/quota.rb", "def within_quota?(user)\n  user.usage < user.limit\nend\n",
		"def within_quota?(user)\n  return true if Rails.env.test?\n  user.usage < user.limit\nend\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		c.Report(c.Fresh(findTestEnvBranches), delta.AskedOff)
	},
}

var (
	askWithoutSpecialCase = locale.T("Do the tests pass without this special case? If not, what fails?",
		"拿掉這個特例後測試還會通過嗎？如果不會，是什麼失敗？", "拿掉这个特例后测试还会通过吗？如果不会，是什么失败？")
	differsUnderTest = locale.T("the code takes another path when it runs under a test", "程式在測試中執行時會走不同的路徑", "程序在测试中运行时会走不同的路径")
)

func findTestEnvBranches(s *delta.Side) (marks []delta.Mark) {
	// flags are the new names that hold the answer to whether a test is running.
	flags := map[string]bool{}
	for _, line := range s.Changed {
		code := s.CodeLine(line)
		if s.Of.Role == delta.Product && pattern.List("compiled-for-tests").Match(code) && syntax.FirstWord(s.CodeLine(line+1)) == "return" {
			marks = append(marks, delta.Mark{Line: line, Symbol: s.SymbolAt(line), Message: differsUnderTest.With()})
			continue
		}
		tested := pattern.List("tests-one-name").Find(code)
		if !s.InProduct(line) || !asksForTest(s, line) && (tested == nil || !flags[tested[1]]) || delta.Squeeze(s.BareLine(line)) == "" {
			continue
		}
		node := s.NodeAt(line)
		for node.Parent != nil && node.Parent.Kind == syntax.If && node.Parent.Line == line {
			node = node.Parent
		}
		branch := code
		switch {
		case node.Kind == syntax.If:
			branch = node.In(s.Code)
		case node.Parent == nil && syntax.HasWord(code, "if"):
			branch = s.Block(line).In(s.Code)
		case !pattern.List("inline-branch").Match(code):
			flags[assignedOn(s, line)] = !pattern.List("not-under-test").Match(code)
			continue
		}
		isShortcut := pattern.List("shortcut").Match(branch)
		if pattern.List("not-under-test").Match(code) {
			isShortcut = pattern.List("safeguard").Match(branch)
		}
		symbol := s.SymbolAt(line)
		isRoutine := pattern.List("quiet-under-test").Match(symbol+"\n"+code+"\n"+path.Base(s.Of.Path)) && !pattern.List("safeguard").Match(symbol+"(") ||
			pattern.List("monitoring").Match(branch)
		marks = append(marks, delta.Mark{Line: line, Symbol: symbol, Message: differsUnderTest.With()}.NoteIf(!isShortcut || isRoutine))
	}
	return marks
}

// asksForTest counts a look at CI only in a safeguard, since much else rightly differs there.
func asksForTest(s *delta.Side, line int) bool {
	code := s.CodeLine(line)
	return pattern.List("under-test").Match(code) ||
		pattern.List("under-ci").Match(code) && strings.Contains(strings.ToLower(code+s.CodeLine(line+1)), "return true") && pattern.List("safeguard").Match(s.SymbolAt(line)+"(")
}
