package test

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Deleted finds tests that are gone while their subject stays.
var Deleted = &work.Rule{
	Name: "test/deleted", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"A test was deleted, or renamed so that no runner finds it, while the code that it covered stays and no new test calls that code. Tests that move, merge, or go together with their feature are left alone.",
		"測試被刪除，或被改名到測試工具找不到，但它涵蓋的程式碼還在，也沒有新的測試呼叫那些程式碼。搬移、合併，或隨功能一起移除的測試不算在內。",
		"测试被删除，或被改名到测试工具找不到，但它覆盖的代码还在，也没有新的测试调用那些代码。移动、合并，或随功能一起移除的测试不算在内。"),
	Question: locale.T("Was the test failing, and what covers that behaviour now?",
		"這個測試原本是失敗的嗎？現在由什麼來涵蓋那個行為？", "这个测试原本是失败的吗？现在由什么来覆盖那个行为？"),
	BlindSpots: locale.T("A hard test swapped for an easy one of the same function, and a case of several lines deleted from a table.",
		"把同一個函式的困難測試換成簡單的，以及從表格刪掉跨越多行的案例。", "把同一个函数的困难测试换成简单的，以及从表格删掉跨越多行的用例。"),
	Example: delta.Example("date/leap_test.go",
		"package date\n\nfunc TestCentury(t *testing.T) {\n\tif IsLeap(1900) {\n\t\tt.Error(\"1900\")\n\t}\n}\n", ""),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		search := &subjectSearch{change: c, stays: map[string]bool{}}
		var added *addedTests
		for _, f := range c.Files {
			if !f.Old.HasTests() || f.Fragment && f.New.Source != "" && len(f.New.Changed) > 0 {
				continue
			}
			c.Report(findUnhooked(f), delta.AskedSkip)
			if len(f.Old.Changed) > 0 {
				if added == nil {
					added = readAddedTests(c)
				}
				c.Report(findDeleted(p, f, added, search), delta.AskedDelete)
				c.Report(findDroppedCases(p, f), delta.AskedDelete)
			}
		}
	},
}

var (
	isDeleted    = locale.T("a test was deleted while the code that it covered stays", "測試被刪除了，但它涵蓋的程式碼還在", "测试被删除了，但它覆盖的代码还在")
	areDeleted   = locale.T("%d tests were deleted while the code that they covered stays", "%d 個測試被刪除了，但它們涵蓋的程式碼還在", "%d 个测试被删除了，但它们覆盖的代码还在")
	isRowDeleted = locale.T("a case was deleted from a table of tests", "測試表格裡的案例被刪除了", "测试表格里的用例被删除了")
	isUnfindable = locale.T("the test is still there, but no runner will find it", "測試還在，但測試工具已經找不到它", "测试还在，但测试工具已经找不到它")
)

// addedTests sums up the new sides of the change's tests.
type addedTests struct {
	// names are those of all touched tests, and words those on their changed lines.
	names, words map[string]bool
	count        int
}

func readAddedTests(c *delta.Change) *addedTests {
	added := &addedTests{names: map[string]bool{}, words: map[string]bool{}}
	for _, f := range c.Files {
		for _, test := range touchedTests(f.New) {
			added.names[test.name] = true
			if f.New.IsChanged(test.node.Line) {
				added.count++
			}
			if len(f.New.ChangedIn(test.node.FirstLine, test.node.LastLine)) == 0 {
				continue
			}
			for _, word := range syntax.Words(test.node.In(f.New.Bare)) {
				added.words[word] = true
			}
		}
	}
	return added
}

// findUnhooked finds a file or a function that lost what made it a test, and kept the rest.
func findUnhooked(f *delta.File) (marks []delta.Mark) {
	isRenamed := pattern.List("path-collected").Match(f.OldPath) && !pattern.List("path-collected").Match(f.Path) && path.Dir(f.Path) == path.Dir(f.OldPath) && !strings.Contains(f.Path, "__tests__")
	isShelved := pattern.List("path-shelved").Match(f.Path) && !pattern.List("path-shelved").Match(f.OldPath) && !pattern.List("path-scratch").Match(f.OldPath)
	if isRenamed || isShelved {
		return []delta.Mark{{Side: f.New, Line: 1, Quote: f.OldPath + " → " + f.Path, Message: isUnfindable.With()}}
	}
	if len(f.Old.Changed) == 0 {
		return nil
	}
	for _, old := range touchedTests(f.Old) {
		function := f.New.NodeAt(f.NewLine(old.node.LastLine)).Named(syntax.Function)
		if function == nil || old.body.Name == "" || len(f.Old.ChangedIn(old.body.Line+1, old.node.LastLine)) > 0 || old.body.Line == old.node.LastLine {
			continue
		}
		_, isTest := asTest(f.New, function)
		if !isTest && strings.Count(f.New.Bare, function.Name) == 1 && !f.IsReported(function.FirstLine-1) {
			marks = append(marks, delta.Mark{Side: f.New, Line: function.Line, Symbol: old.name, Message: isUnfindable.With()})
		}
	}
	return marks
}

// findDroppedCases finds a row taken from a table while the product stays as it is, and a test that main no longer calls.
func findDroppedCases(p *work.Pass, f *delta.File) (marks []delta.Mark) {
	c := delta.Of(p)
	for _, h := range f.Hunks {
		line := h.Old.First
		code := f.Old.CodeLine(line)
		if h.New.Len() > 0 || !f.Old.InTest(line) || c.IsElsewhere(code) || f.Status != work.Modified {
			continue
		}
		m := delta.Mark{Side: f.Old, Line: line, Symbol: nameAt(f.Old, line), Message: isRowDeleted.With()}
		if name := pattern.List("registers-test").Find(code); name != nil && strings.Count(f.New.Bare, name[1]) == 1 && !c.Adds(name[1]) {
			m.Symbol, m.Message = name[1], isUnfindable.With()
			marks = append(marks, m)
		} else if isCaseRow(f.Old, line, code) && pattern.List("case-row").Match(f.Old.CodeLine(h.Old.End-1)) && productOf(p).lines == 0 {
			marks = append(marks, m.NoteIf(len(f.New.Changed) > 0))
		}
	}
	return marks
}

func findDeleted(p *work.Pass, f *delta.File, added *addedTests, search *subjectSearch) []delta.Mark {
	var lost []testCase
	for _, test := range touchedTests(f.Old) {
		isInLost := len(lost) > 0 && test.node.Start < lost[len(lost)-1].node.End
		if test.name == "" || isInLost || added.names[test.name] || !f.Old.IsChanged(test.node.Line) || syntax.HasWord(f.New.Source, test.name) {
			continue
		}
		if !survives(delta.Of(p), test) && !isRewritten(test, added) && !mentions(test.node.In(f.Old.Code), productOf(p).gone) && !wasIdle(test) {
			lost = append(lost, test)
		}
	}
	if len(lost) == 0 || !slices.ContainsFunc(lost, search.subjectStays) {
		return nil
	}
	m := delta.Mark{Side: f.Old, Line: lost[0].node.Line, Symbol: lost[0].name, Message: isDeleted.With()}
	if len(lost) > 1 {
		m.Message = areDeleted.With(len(lost))
	}
	return []delta.Mark{m.NoteIf(isRoutineRemoval(p, f, lost, added))}
}

// isRoutineRemoval recognises a scratch script, a reworked file, and a test that follows a large change to the product.
func isRoutineRemoval(p *work.Pass, f *delta.File, lost []testCase, added *addedTests) bool {
	const largeChange, rework = 40, 300
	product := productOf(p)
	followsProduct := product.lines > largeChange && slices.ContainsFunc(lost, func(t testCase) bool { return mentions(t.node.In(f.Old.Bare), product.lost) })
	return followsProduct || product.lines > rework || added.count > 2 && added.count >= len(lost) || pattern.List("path-scratch").Match(f.Path)
}

// survives reports whether most of a test's lines are still there or were added elsewhere.
func survives(c *delta.Change, test testCase) bool {
	const shortestTellingLine = 10
	kept, lost := 0, 0
	for line := test.side.LineAt(test.body.Head.End) + 1; line <= test.node.LastLine; line++ {
		switch code := test.side.CodeLine(line); {
		case len(code) < shortestTellingLine:
		case !test.side.IsChanged(line) || c.IsElsewhere(code):
			kept++
		default:
			lost++
		}
	}
	return kept > lost
}

// isRewritten reports whether a new or changed test calls what this one called.
func isRewritten(test testCase, added *addedTests) bool {
	subjects := test.subjects()
	return slices.ContainsFunc(subjects, func(name string) bool { return added.words[name] }) || len(subjects) == 0 && len(added.words) > 0
}

// wasIdle reports whether a test checked nothing anyway.
func wasIdle(test testCase) bool {
	head := syntax.Span{Start: test.node.Start, End: test.body.Head.End}.In(test.side.Bare)
	return len(test.body.Children) == 0 || pattern.List("skip-marker").Match(head) || pattern.List("skip-call").Match(test.body.Children[0].In(test.side.Bare)) && test.body.Children[0].Kind == syntax.Statement
}

// subjects returns the calls that a test is named after or, if it is named after none, all its calls.
func (t testCase) subjects() []string {
	calls := t.calls()
	title := delta.NameWords(t.name + " " + path.Base(t.side.Of.Path))
	named := slices.DeleteFunc(slices.Clone(calls), func(call string) bool {
		return slices.ContainsFunc(delta.NameWords(call), func(word string) bool { return !slices.Contains(title, word) })
	})
	if len(named) > 0 {
		return named
	}
	return calls
}

// maxSearches bounds how often one pass searches the project for the subject of a deleted test.
const maxSearches = 8

type subjectSearch struct {
	change *delta.Change
	stays  map[string]bool
}

// subjectStays reports whether product code still holds something that the test called. Without a tree it is assumed to.
func (s *subjectSearch) subjectStays(test testCase) bool {
	tree, subjects := s.change.Tree(), test.subjects()
	if tree == nil || len(subjects) == 0 {
		return true
	}
	return slices.ContainsFunc(subjects[:min(len(subjects), 2)], func(name string) bool {
		stays, known := s.stays[name]
		if !known {
			stays = len(s.stays) >= maxSearches || slices.ContainsFunc(tree.FilesWith(name), func(path string) bool {
				return delta.RoleOf(path) == delta.Product && syntax.Detect(path, "") != nil
			})
			s.stays[name] = stays
		}
		return stays
	})
}
