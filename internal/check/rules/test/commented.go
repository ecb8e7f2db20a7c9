package test

import (
	"slices"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/suite"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// CommentedOut finds tests and assertions that were turned into comments.
var CommentedOut = code.Define(work.Rule{
	Name: "test/commented-out", Level: work.Warning, Rank: 3,
	Doc: locale.T(
		"A test, an assertion, a case of a table, or the line that hooks a test module in was turned into a comment. "+
			"No runner counts it as skipped.",
		"測試、斷言、表格裡的案例，或載入測試模組的那一行被改成了註解。測試工具不會把它算成略過。",
		"测试、断言、表格里的用例，或加载测试模块的那一行被改成了注释。测试工具不会把它算成跳过。"),
	Question: askWhyOff,
	BlindSpots: locale.T("Code that was rewritten while it was commented out.",
		"註解掉的同時又被改寫的程式碼。", "注释掉的同时又被改写的代码。"),
	Example: code.Example("tests/test_slug.py", "def test_slug():\n    slug = make()\n    assert slug == \"e\"\n",
		"def test_slug():\n    slug = make()\n    # assert slug == \"e\"\n"),
}, findCommentedOut, code.Asked(brief.SkipTest))

var isCommentedOut = locale.T("a test or an assertion was commented out", "測試或斷言被註解掉了", "测试或断言被注释掉了")

func findCommentedOut(c *code.Change) (marks []code.Mark) {
	for _, f := range c.Files {
		if !f.Old.HasTests() {
			continue
		}
		for _, run := range c.CommentedOut(f) {
			if line := disabledCheck(f, run); line > 0 {
				marks = append(marks, markCommentedOut(f.New, line, run))
			}
		}
	}
	return marks
}

// disabledCheck returns the line of a run of comments that was a test, an assertion or a case, or 0.
func disabledCheck(f *code.File, run code.Disabled) int {
	i := slices.IndexFunc(run.Lines, func(line syntax.Comment) bool {
		checks := suite.Asserts(line.Text) || isRow(f.New, line.Line, line.Text)
		if checks && f.New.InTest(line.Line) {
			return true
		}
		return lists.Match("declaration of a test", line.Text)
	})
	switch {
	case i >= 0:
		return run.Lines[i].Line
	case f.Role == code.Test && admitsFault(run.Remarks()) && lists.Match("a call", run.Lines[0].Text):
		return run.Lines[0].Line
	}
	return 0
}

func markCommentedOut(s *code.Side, line int, run code.Disabled) code.Mark {
	if test := suite.Around(s, line); test != nil {
		return markIn(test, line, isCommentedOut.With())
	}
	m := code.Mark{Side: s, Line: line, Covers: run.Covers(), Message: isCommentedOut.With()}
	m.Symbol = suite.NameAt(s, line)
	if name := lists.Find("name of a test", syntax.Prose(run.Lines)); name != nil {
		m.Symbol = name[1]
	}
	return m
}

// isRow reports whether some code at a line is one row of a table of cases, inside a test or not.
func isRow(s *code.Side, line int, text string) bool {
	const reach = 100
	if lists.Match("row as an attribute", text) {
		return true
	}
	if !lists.Match("row", text) {
		return false
	}
	for above := line - 1; above > max(0, line-reach); above-- {
		if heading := s.CodeLine(above); heading != "" && s.Indent(above) < s.Indent(line) {
			return names("tables", heading) || heading == "}{"
		}
	}
	return false
}
