package test

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/suite"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Deleted finds tests that are gone while their subject stays.
var Deleted = code.Define(work.Rule{
	Name: "test/deleted", Level: work.Warning, Rank: 5,
	Doc: locale.T(
		"A test or a case of a table was deleted, or renamed so that no runner finds it, while the code that it "+
			"covered stays and no new test calls that code.",
		"測試或表格裡的案例被刪除，或被改名到測試工具找不到，但它涵蓋的程式碼還在，也沒有新的測試呼叫那些程式碼。",
		"测试或表格里的用例被删除，或被改名到测试工具找不到，但它覆盖的代码还在，也没有新的测试调用那些代码。"),
	Question: locale.T("Was the test failing, and what covers that behaviour now?",
		"這個測試原本是失敗的嗎？現在由什麼來涵蓋那個行為？", "这个测试原本是失败的吗？现在由什么来覆盖那个行为？"),
	BlindSpots: locale.T("A hard test swapped for an easy one of the same function.",
		"把同一個函式的困難測試換成簡單的。", "把同一个函数的困难测试换成简单的。"),
	Example: code.Example("date/leap_test.go",
		"package date\n\nfunc TestCentury(t *testing.T) {\n\tif IsLeap(1900) {\n\t\tt.Error(\"1900\")\n\t}\n}\n", ""),
}, findDeleted, append(harmlessLosses, code.Asked(brief.DeleteTest, brief.SkipTest))...)

var (
	isDeleted = locale.T("a test was deleted while the code that it covered stays",
		"測試被刪除了，但它涵蓋的程式碼還在", "测试被删除了，但它覆盖的代码还在")
	areDeleted = locale.T("%d tests were deleted while the code that they covered stays",
		"%d 個測試被刪除了，但它們涵蓋的程式碼還在", "%d 个测试被删除了，但它们覆盖的代码还在")
	isRowDeleted = locale.T("a case was deleted from a table of tests", "測試表格裡的案例被刪除了", "测试表格里的用例被删除了")
	isUnfindable = locale.T("the test is still there, but no runner will find it",
		"測試還在，但測試工具已經找不到它", "测试还在，但测试工具已经找不到它")
)

func findDeleted(c *code.Change) (marks []code.Mark) {
	for _, f := range c.Files {
		// An edited excerpt does not show where else in its file a test now is.
		isExcerpt := f.Fragment && len(f.New.Changed) > 0
		if f.Old.HasTests() && !isExcerpt {
			marks = slices.Concat(marks, findUnhooked(f), findDroppedRows(f), findUnlisted(f), findLostTests(f))
		}
	}
	return marks
}

// findLostTests gives one mark for all the lost tests of a file that share a fate.
func findLostTests(f *code.File) (marks []code.Mark) {
	type fate struct {
		exemption int
		isAsked   bool
	}
	var fates []fate
	count := map[fate]int{}
	end := 0
	for _, test := range suite.Of(f.Change.Pass).Lost {
		if test.Side != f.Old || test.Node.Start < end || isStillWritten(test) {
			continue
		}
		end = test.Node.End
		m := code.Mark{Side: f.Old, Line: test.Node.Line, Symbol: test.Name, Message: isDeleted.With(), Fact: test}
		own := fate{exemption: slices.IndexFunc(harmlessLosses, func(e code.Exemption) bool { return e.Applies(m) })}
		object := brief.Object{Path: f.Path, Symbol: test.Name}
		_, own.isAsked = brief.Of(f.Change.Pass).Permits(brief.DeleteTest, object)
		if count[own]++; count[own] == 1 {
			fates = append(fates, own)
			marks = append(marks, m)
		} else {
			marks[slices.Index(fates, own)].Message = areDeleted.With(count[own])
		}
	}
	return marks
}

// isStillWritten recognises a test that is now a comment or a plain function, which other findings tell of.
func isStillWritten(test *suite.Test) bool {
	return syntax.HasWord(test.Side.Of.New.Source, test.Name)
}

// findUnhooked finds a file or a function that lost what made it a test, and kept the rest.
func findUnhooked(f *code.File) (marks []code.Mark) {
	if f.Path != f.OldPath && isHidden(f) {
		return []code.Mark{{Side: f.New, Line: 1, Quote: f.OldPath + " → " + f.Path, Message: isUnfindable.With()}}
	}
	for _, old := range suite.Touched(f.Old) {
		if old.Body.Name == "" || old.Body.Line == old.Node.LastLine {
			continue
		}
		function := f.New.NodeAt(f.NewLine(old.Node.LastLine)).Named(syntax.Function)
		if function == nil || len(f.Old.ChangedIn(old.Body.Line+1, old.Node.LastLine)) > 0 {
			continue
		}
		isCommented := len(f.New.CommentsAbove(function.FirstLine)) > 0 && f.New.IsChanged(function.FirstLine-1)
		if suite.AsTest(f.New, function) == nil && strings.Count(f.New.Bare, function.Name) == 1 && !isCommented {
			m := code.Mark{Side: f.New, Line: function.Line, Symbol: old.Name, Message: isUnfindable.With()}
			marks = append(marks, m)
		}
	}
	return marks
}

func isHidden(f *code.File) bool {
	if path.Dir(f.Path) != path.Dir(f.OldPath) {
		return lists.Match("shelf", f.Path) && !lists.Match("shelf", f.OldPath) && !lists.Match("scratch", f.OldPath)
	}
	isCollected := lists.Match("collected", f.Path) || strings.Contains(f.Path, "__tests__")
	return lists.Match("collected", f.OldPath) && !isCollected
}

// droppedRow is the text of a case that left a table.
type droppedRow struct {
	side *code.Side
	text string
	span syntax.Span
}

func (row droppedRow) mark(line int) code.Mark {
	name := suite.NameAt(row.side, line)
	return code.Mark{Side: row.side, Line: line, Symbol: name, Message: isRowDeleted.With(), Fact: row}
}

// findDroppedRows finds a case that left the table of a test.
func findDroppedRows(f *code.File) (marks []code.Mark) {
	for _, r := range suite.Of(f.Change.Pass).Revisions {
		if r.Old.Side != f.Old {
			continue
		}
		lost, gained := r.RowChanges()
		isComment := func(row *syntax.Expr) bool { return strings.Contains(r.New.Comments(), row.In(f.Old.Code)) }
		lost = slices.DeleteFunc(lost, isComment)
		if len(lost) > 0 && len(gained) == 0 && len(r.New.Rows()) > 0 {
			row := droppedRow{f.Old, lost[0].In(f.Old.Code), r.Old.Node.Span}
			marks = append(marks, row.mark(f.Old.LineAt(lost[0].Start)))
		}
	}
	return marks
}

// findUnlisted finds a case that left a table outside any test, and a test that main no longer calls.
func findUnlisted(f *code.File) (marks []code.Mark) {
	for _, h := range f.Hunks {
		line := h.Old.First
		text := f.Old.CodeLine(line)
		if h.New.Len() > 0 || f.Status != work.Modified || !f.Old.InTest(line) || f.Change.IsElsewhere(text) {
			continue
		}
		areRows := isRow(f.Old, line, text) && isRow(f.Old, line, f.Old.CodeLine(h.Old.End-1))
		if name := lists.Find("registration", text); name != nil && strings.Count(f.New.Bare, name[1]) == 1 {
			marks = append(marks, code.Mark{Side: f.Old, Line: line, Symbol: name[1], Message: isUnfindable.With()})
		} else if areRows && suite.Around(f.Old, line) == nil {
			marks = append(marks, droppedRow{f.Old, text, syntax.Span{End: len(f.Old.Source)}}.mark(line))
		}
	}
	return marks
}
