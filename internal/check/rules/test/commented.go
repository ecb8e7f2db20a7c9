package test

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// CommentedOut finds tests and assertions that were turned into comments.
var CommentedOut = &work.Rule{
	Name: "test/commented-out", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"A test, an assertion, or the line that hooks a test module in was turned into a comment. No runner counts it as skipped.",
		"測試、斷言，或載入測試模組的那一行被改成了註解。測試工具不會把它算成略過。",
		"测试、断言，或加载测试模块的那一行被改成了注释。测试工具不会把它算成跳过。"),
	Question: askWhyOff,
	BlindSpots: locale.T("Code that was rewritten while it was commented out.",
		"註解掉的同時又被改寫的程式碼。", "注释掉的同时又被改写的代码。"),
	Example: delta.Example("tests/test_slug.py", "def test_slug():\n    assert slug(\"A b\") == \"a-b\"\n    assert slug(\"é\") == \"e\"\n",
		"def test_slug():\n    assert slug(\"A b\") == \"a-b\"\n    # assert slug(\"é\") == \"e\"\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		for _, f := range c.Files {
			if f.Old.HasTests() {
				c.Report(findCommentedOut(c, f), delta.AskedSkip)
			}
		}
	},
}

var isCommentedOut = locale.T("a test or an assertion was commented out", "測試或斷言被註解掉了", "测试或断言被注释掉了")

func findCommentedOut(c *delta.Change, f *delta.File) (marks []delta.Mark) {
	for _, run := range c.CommentedOut(f) {
		i := slices.IndexFunc(run.Lines, func(line syntax.Comment) bool {
			return pattern.List("assertion").Match(line.Text) || pattern.List("test-declaration").Match(line.Text) || isCaseRow(f.New, line.Line, line.Text)
		})
		isExcused := f.Role == delta.Test && pattern.List("skip-for-fault").Match(syntax.Prose(run.Paragraph)) && pattern.List("effective-code").Match(run.Lines[0].Text)
		if i < 0 && !isExcused || !f.New.InTest(run.Lines[0].Line) && i >= 0 && !pattern.List("test-declaration").Match(run.Lines[i].Text) {
			continue
		}
		line := run.Lines[max(i, 0)].Line
		m := delta.Mark{Side: f.New, Line: line, Covers: run.Covers(), Symbol: nameAt(f.New, line), Message: isCommentedOut.With()}
		if test, inTest := testAround(f.New, f.New.NodeAt(line)); inTest {
			m.Covers = test.lines()
		} else if name := pattern.List("declared-test").Find(syntax.Prose(run.Lines)); name != nil {
			m.Symbol = name[1]
		}
		marks = append(marks, m)
	}
	return marks
}

// isCaseRow reports whether some code at a line is one row of a table of cases.
func isCaseRow(s *delta.Side, line int, code string) bool {
	const reach = 40
	if !pattern.List("case-row").Match(code) {
		return false
	}
	if !strings.HasSuffix(code, ",") {
		return true
	}
	for above := line - 1; above > max(0, line-reach); above-- {
		if heading := s.CodeLine(above); heading != "" && s.Indent(above) < s.Indent(line) {
			return pattern.List("case-table").Match(heading) || heading == "}{"
		}
	}
	return false
}
