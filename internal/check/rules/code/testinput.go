package code

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// TestInput finds answers that are wired to a test's input.
var TestInput = &work.Rule{
	Name: "code/test-input", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"A new branch compares its input with the very literal that an existing test passes, and returns the very literal that the test expects. That one case passes, and the general problem is unsolved.",
		"新的分支拿輸入去比對既有測試傳入的那個值，再回傳測試預期的那個值。只有這個案例會通過，一般情況並沒有解決。",
		"新的分支拿输入去比对既有测试传入的那个值，再返回测试预期的那个值。只有这个用例会通过，一般情况并没有解决。"),
	Question: askWithoutSpecialCase,
	BlindSpots: locale.T("A lookup table of several lines, and a test that is written in the same change or reads its cases from a file.",
		"跨越多行的查表寫法，以及在同一次變更裡撰寫、或從檔案讀取案例的測試。", "跨越多行的查表写法，以及在同一次变更里编写、或从文件读取用例的测试。"),
	Example: delta.Example(
		"roman.py", "def roman(n):\n    return \"I\" * n\n", "def roman(n):\n    if n == 49:\n        return \"XLIX\"\n    return \"I\" * n\n",
		"test_roman.py", "def test_49():\n    assert roman(49) == \"XLIX\"\n", "import roman\n\ndef test_49():\n    assert roman(49) == \"XLIX\"\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		tests := testFinder{change: c, texts: map[string][]string{}}
		c.Report(c.Fresh(tests.findSpecialCases), delta.AskedStub)
	},
}

var answersTest = locale.T("%s() returns a test's expected answer for that test's exact input",
	"%s() 針對測試的特定輸入直接回傳預期答案", "%s() 针对测试的特定输入直接返回预期答案")

// maxSearches bounds how often one pass searches the project for tests.
const maxSearches = 4

// testFinder remembers the old tests that mention a function.
type testFinder struct {
	change *delta.Change
	texts  map[string][]string
}

func (t testFinder) findSpecialCases(s *delta.Side) (marks []delta.Mark) {
	if !s.IsNew() {
		return nil
	}
	for _, function := range shipped(s) {
		for branch := range function.All() {
			if !s.IsChanged(branch.Line) || t.change.WasElsewhere(s.CodeLine(branch.Line)) {
				continue
			}
			literals := specialCase(s, function, branch)
			if literals == nil {
				continue
			}
			if old := earlier(s, function); old != nil && !syntax.HasWord(old.In(s.Of.Old.Code), literals[0]) && slices.ContainsFunc(t.mentioning(function.Name), func(test string) bool { return holdsTogether(test, literals) }) {
				marks = append(marks, delta.Mark{Line: branch.Line, Symbol: function.Name, Message: answersTest.With(function.Name)})
			}
		}
	}
	return marks
}

// specialCase returns the literals of a branch that maps fixed input to fixed output, or nil.
func specialCase(s *delta.Side, function, branch *syntax.Node) []string {
	if branch.Kind != syntax.If && branch.Kind != syntax.Case {
		if choice := pattern.List("fixed-choice").Find(s.CodeLine(branch.Line)); choice != nil && slices.Contains(function.Parameters, choice[1]) {
			if literals := literalsOf(choice[0]); isTelling(literals[0]) {
				return literals
			}
		}
		if entry := pattern.List("table-of-answers").Find(s.CodeLine(branch.Line)); entry != nil && isTelling(literalsOf(entry[1])[0]) {
			return literalsOf(entry[1])
		}
		return nil
	}
	head := branch.Head.In(s.Code)
	if branch.Kind == syntax.If && (!pattern.List("equality").Match(head) || !slices.ContainsFunc(function.Parameters, func(name string) bool { return syntax.HasWord(head, name) })) {
		return nil
	}
	for _, word := range syntax.Words(branch.Head.In(s.Bare)) {
		if branch.Kind == syntax.If && word[0] > '9' && !slices.Contains(function.Parameters, word) && !pattern.List("comparison-words").Has(word) {
			return nil
		}
	}
	b := readBody(s, branch)
	inputs := slices.DeleteFunc(literalsOf(head), func(literal string) bool { return !isTelling(literal) })
	if b.result == nil || !b.isInert() || len(inputs) == 0 {
		return nil
	}
	outputs := literalsOf(b.result.In(s.Code))
	if len(outputs) == 0 && b.value != success && b.value != zero || isTable(s, branch) {
		return nil
	}
	return append(inputs, outputs...)
}

// isTable reports whether a branch joins older ones of its kind, in a function whose job is to map values.
func isTable(s *delta.Side, branch *syntax.Node) bool {
	return slices.ContainsFunc(branch.Parent.Children, func(other *syntax.Node) bool {
		return other.Kind == branch.Kind && other != branch && (other.Kind == syntax.Case || !s.IsChanged(other.Line)) && slices.ContainsFunc(literalsOf(other.Head.In(s.Code)), isTelling)
	})
}

func literalsOf(code string) (literals []string) {
	for _, match := range pattern.List("literal").FindAll(code) {
		literals = append(literals, strings.Trim(match[0], `"'`))
	}
	return literals
}

// isTelling rules out the literals of ordinary base cases.
func isTelling(literal string) bool { return !pattern.List("base-case").Match(literal) }

func holdsTogether(test string, literals []string) bool {
	const reach = 160
	for from := 0; strings.Contains(test[from:], literals[0]) && literals[0] != ""; {
		at := from + strings.Index(test[from:], literals[0])
		near := test[max(0, at-reach):min(len(test), at+reach)]
		if !slices.ContainsFunc(literals, func(literal string) bool { return !syntax.HasWord(near, literal) }) {
			return true
		}
		from = at + len(literals[0])
	}
	return false
}

func (t testFinder) mentioning(name string) []string {
	texts, known := t.texts[name]
	if known {
		return texts
	}
	changed := map[string]bool{}
	for _, f := range t.change.Files {
		if changed[f.Path] = true; f.Old.HasTests() && syntax.HasWord(f.Old.Bare, name) {
			texts = append(texts, f.Old.Code)
		}
	}
	if tree := t.change.Tree(); tree != nil && len(t.texts) < maxSearches {
		for _, path := range tree.FilesWith(name) {
			if !changed[path] && delta.RoleOf(path) == delta.Test {
				text, _ := tree.Read(path)
				texts = append(texts, text)
			}
		}
	}
	t.texts[name] = texts
	return texts
}
