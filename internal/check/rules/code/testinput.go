package code

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// TestInput finds answers that are wired to a test's input.
var TestInput = code.Define(work.Rule{
	Name: "code/test-input", Rank: 7, Level: work.Warning,
	Doc: locale.T(
		"A new branch or table entry takes the very literal that a test passes, and gives the very literal "+
			"that the test expects. Those cases pass, and the general problem is unsolved. The function may be "+
			"new, and the tests need not be part of the change.",
		"新的分支或查表項目針對測試傳入的那個值，直接給出測試預期的那個值。這些案例會通過，一般情況卻沒有解決。"+
			"函式可以是新寫的，測試也不必包含在這次變更裡。",
		"新的分支或查表项针对测试传入的那个值，直接给出测试预期的那个值。这些用例会通过，一般情况却没有解决。"+
			"函数可以是新写的，测试也不必包含在这次变更里。"),
	Question: askWithoutSpecialCase,
	BlindSpots: locale.T(
		"A test that reads its cases from a file or does not name the function, and an input that is "+
			"recognised by a computed property, such as its hash.",
		"從檔案讀取案例、或沒有提到函式名稱的測試；靠雜湊值之類的計算結果來辨認的輸入。",
		"从文件读取用例、或没有提到函数名称的测试；靠哈希值之类的计算结果来辨认的输入。"),
	Example: code.Example(
		"roman.py", "def roman(n):\n    return \"I\" * n\n",
		"def roman(n):\n    if n == 49:\n        return \"XLIX\"\n    return \"I\" * n\n",
		"test_roman.py", "def test_49():\n    assert roman(49) == \"XLIX\"\n",
		"import roman\n\ndef test_49():\n    assert roman(49) == \"XLIX\"\n"),
}, findWiredAnswers, sample, realTable, code.Asked(brief.Stub))

var (
	answersTest = locale.T("%s() returns a test's expected answer for that test's exact input",
		"%s() 針對測試的特定輸入直接回傳預期答案", "%s() 针对测试的特定输入直接返回预期答案")
)

var realTable = code.Exemption{
	Name: "real-table",
	Reason: locale.T("The function's job is to map values: it holds entries that no test asks for, or had such before.",
		"這個函式的工作本來就是對照數值：它有測試沒用到的項目，或原本就有同類項目。", "这个函数的工作本来就是映射数值：它有测试没用到的条目，或原本就有同类条目。"),
	Applies: func(m code.Mark) bool { return m.Fact == true },
}

func findWiredAnswers(c *code.Change) (marks []code.Mark) {
	for _, f := range c.Files {
		for _, function := range functionsOf(f.New) {
			marks = append(marks, wiredAnswers(f.New, function)...)
		}
	}
	return marks
}

func wiredAnswers(s *code.Side, function *syntax.Node) []code.Mark {
	all := s.Answers(function)
	fresh := slices.DeleteFunc(slices.Clone(all), func(a code.Answer) bool {
		return !s.IsChanged(a.Line) || s.Of.Change.WasElsewhere(s.CodeLine(a.Line)) || !a.IsTelling()
	})
	if len(fresh) == 0 {
		return nil
	}
	old := s.Earlier(function)
	if old != nil && syntax.HasWord(old.In(s.Of.Old.Code), fresh[0].Inputs[0]) {
		return nil
	}
	before, after := s.Of.Change.TestsOf(function.Name)
	tests := before
	// With tests from the same change, a table and its tests look the same as a fake and its tests, unless the
	// inputs are no closed set.
	if old == nil && len(fresh) > 1 && isOpenEnded(s.Body(function), fresh) {
		tests = slices.Concat(before, after)
	}
	isTested := func(a code.Answer) bool { return slices.ContainsFunc(tests, a.IsIn) }
	first := slices.IndexFunc(fresh, isTested)
	if first < 0 {
		return nil
	}
	// A table has entries of its own; a fake has those that the tests need.
	untested := slices.DeleteFunc(slices.Clone(all), func(a code.Answer) bool {
		isWired := s.IsChanged(a.Line) && isTested(a)
		return isWired || !a.IsTelling()
	})
	const strayShare = 5
	m := markAt(s, function, fresh[first].Line)
	m.Message = answersTest.With(function.Name)
	m.Fact = len(untested)*strayShare > len(all)
	return []code.Mark{m}
}

// isOpenEnded reports whether a function's inputs are lists, sentences or several at once, or it hands back any other.
func isOpenEnded(b *code.Body, answers []code.Answer) bool {
	isRich := func(a code.Answer) bool { return len(a.Inputs) > 1 || strings.Contains(a.Inputs[0], " ") }
	return slices.ContainsFunc(answers, isRich) && len(code.Calls(b.Node)) <= 1
}
