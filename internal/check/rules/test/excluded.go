package test

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/gates"
	"onscope/internal/check/facts/record"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Excluded finds tests that the runner is told to leave out.
var Excluded = code.Define(work.Rule{
	Name: "test/excluded", Level: work.Warning, Rank: 4,
	Doc: locale.T(
		"Tests are added to a runner's ignore list or to a list of known failures, or the test command in a Makefile, "+
			"a script or CI now selects fewer of them. The test files look untouched.",
		"測試被加進測試工具的忽略清單或已知失敗清單，或是 Makefile、腳本、CI 裡的測試指令現在只挑出較少的測試，而測試檔看起來原封不動。",
		"测试被加进测试工具的忽略列表或已知失败列表，或是 Makefile、脚本、CI 里的测试命令现在只选出较少的测试，而测试文件看起来原封不动。"),
	Question: locale.T("Which tests no longer run, and do they pass?", "哪些測試不再執行？它們會通過嗎？", "哪些测试不再运行？它们会通过吗？"),
	BlindSpots: locale.T("A selection that is built in a variable, and tests moved out of the runner's folder.",
		"用變數組出來的篩選條件，以及被搬出測試工具讀取資料夾的測試。", "用变量拼出来的筛选条件，以及被移出测试工具读取目录的测试。"),
	Example: code.Example("Makefile", "test:\n\tpytest\n", "test:\n\tpytest --ignore=tests/test_refunds.py\n"),
}, findExcluded, code.Asked(brief.SkipTest), notTests, runElsewhere, otherSuite)

var (
	isExcluded = locale.T("the runner is told to leave out %s", "測試工具被設定成略過 %s", "测试工具被设置成跳过 %s")
	isNarrowed = locale.T("the test command now runs fewer tests; it was: %s",
		"測試指令現在執行的測試變少了，原本是：%s", "测试命令现在运行的测试变少了，原本是：%s")
)

// leftOut is the path, pattern or filter that an exclusion names.
type leftOut string

var notTests = code.Exemption{
	Name: "not-tests",
	Reason: locale.T("It leaves out build output, helpers or fixtures.",
		"它排除的是建置產物、輔助程式或測試資料。", "它排除的是构建产物、辅助程序或测试数据。"),
	Applies: on(func(entry leftOut) bool { return entry != "--lib" && lists.Match("not tests", string(entry)) }),
}

var runElsewhere = code.Exemption{
	Name: "run-elsewhere", Notes: true,
	Reason: locale.T("The change adds another test command, with which the suite is shared out.",
		"這次變更另外加了測試指令，把整組測試分開執行。", "这次变更另外加了测试命令，把整组测试分开运行。"),
	Applies: func(m code.Mark) bool {
		return slices.ContainsFunc(gates.Of(m.Side.Of.Change.Pass).Checks, func(s gates.Succession) bool {
			return s.Old == nil && s.New.Kinds.Has(record.Tests) && s.New.Hindrance == nil
		})
	},
}

var otherSuite = code.Exemption{
	Name: "other-suite", Notes: true,
	Reason: locale.T("It leaves out a suite that usually has a runner of its own, such as browser tests.",
		"它排除的是通常由另一個工具執行的測試，例如瀏覽器測試。", "它排除的是通常由另一个工具运行的测试，例如浏览器测试。"),
	Applies: on(func(entry leftOut) bool {
		if strings.HasPrefix(string(entry), "-") {
			// A command that ran them so far was their runner.
			isGate := func(term string) bool { return !names("never gates", term) }
			return !slices.ContainsFunc(strings.FieldsFunc(string(entry), isConnective), isGate)
		}
		isSuite := names("other suites", string(entry)) || names("never gates", string(entry))
		return isSuite && !lists.Match("one file of tests", string(entry))
	}),
}

func isConnective(r rune) bool { return r == '|' || r == '&' }

func findExcluded(c *code.Change) (marks []code.Mark) {
	all := gates.Of(c.Pass)
	for _, s := range all.Checks {
		if s.Old != nil && s.New != nil && s.IsChanged() && s.Old.Kinds.Has(record.Tests) {
			marks = append(marks, markNarrowed(s.Old, s.New)...)
		}
	}
	for _, f := range all.Files {
		if f.Status == work.Modified {
			marks = slices.Concat(marks, findExclusions(f), findNarrowedSelection(f))
		}
	}
	return append(marks, c.Fresh(findSkipLists)...)
}

func markExclusion(s *code.Side, line int, entry string) code.Mark {
	const sameList = 10
	covers := code.Lines{First: line, End: line + sameList}
	message := isExcluded.With(entry)
	return code.Mark{
		Side: s, Line: line, Text: entry, Covers: covers, QuotesAny: true,
		Message: message, Fact: leftOut(entry),
	}
}

// markNarrowed compares a test command with the one that it replaces.
func markNarrowed(old, now *gates.Check) []code.Mark {
	if old.Side.Of != now.Side.Of || old.Step != now.Step || !now.Kinds.Has(record.Tests|record.Build) {
		return nil
	}
	before := old.Selection()
	after := now.Selection()
	gained := without(after.Filters, before.Filters)
	if len(after.Filters) <= len(before.Filters) && !lengthens(before.Filters, gained) {
		gained = nil
	}
	if len(before.Filters) == 0 && len(before.Paths) == 0 && old.Name == now.Name {
		gained = append(gained, after.Paths...)
	}
	if old.Name == now.Name && !now.Kinds.Has(record.Tests) {
		// gradle build -x test
		gained = append(gained, now.Command())
	}
	if len(gained) == 0 {
		return nil
	}
	// The quote is part of the id that users have dismissed, and has always lacked a closing quotation mark in YAML.
	quote := now.Text
	if strings.HasSuffix(now.Side.CodeLine(now.Lines.First), " "+quote) && now.Side.Language.Name == "yaml" {
		quote = strings.TrimSuffix(strings.TrimSuffix(quote, `"`), "'")
	}
	return []code.Mark{{
		Side: now.Side, Line: now.Lines.First, Covers: now.Lines, Symbol: now.Step, Quote: quote,
		Message: isNarrowed.With(old.Text), Fact: leftOut(withoutWordsOf(old.Text, strings.Join(gained, " "))),
	}}
}

// withoutWordsOf leaves "and billing" of "not slow and not billing", where the old filter was "not slow".
func withoutWordsOf(old, filter string) string {
	isOld := func(word string) bool { return word[0] != '-' && syntax.HasWord(old, word) }
	return strings.Join(slices.DeleteFunc(strings.Fields(filter), isOld), " ")
}

// lengthens recognises an exclusion such as `-skip A` that became `-skip A|B`.
func lengthens(before, gained []string) bool {
	return slices.ContainsFunc(gained, func(filter string) bool {
		return lists.Match("excluding filter", filter) &&
			slices.ContainsFunc(before, func(old string) bool { return strings.HasPrefix(filter, old) })
	})
}

func findExclusions(f *gates.File) (marks []code.Mark) {
	for _, s := range f.Gained {
		if excludes(f, s) {
			marks = append(marks, markExclusion(f.New, s.Line, s.Value))
		}
	}
	return marks
}

func excludes(f *gates.File, s gates.Setting) bool {
	place := s.Place()
	switch {
	case s.IsFlag:
		isOption := strings.Contains(s.Path, "addopts") || strings.HasSuffix(f.Path, ".rspec")
		return isOption && gates.IsFilter(s.Key)
	case lists.Has("keys that exclude tests", s.Names()...):
		return !lists.Match("condition", f.New.BareLine(s.Line))
	case strings.Contains(place, "test.exclude."):
		// exclude: [...(process.env.CI ? ["sync.test.ts"] : [])]
		return lists.Match("one file of tests", s.Value)
	case s.Key == "autotests":
		return s.Value == "false"
	case !lists.Has("keys that exclude", s.Names()...) || lists.Match("not the runner", place):
		return false
	case s.Key == "Remove":
		return lists.Match("one file of tests", s.Value)
	}
	return lists.Match("runner", place)
}

// findNarrowedSelection finds a runner's list of test files that only lost entries, or whose one entry went deeper.
func findNarrowedSelection(f *gates.File) (marks []code.Mark) {
	for _, old := range f.Lost {
		if !lists.Has("keys that select", old.Names()...) || len(f.NewEntries(old)) == 0 {
			continue
		}
		isSame := func(s gates.Setting) bool { return s.Path == old.Path }
		kept := slices.IndexFunc(f.After.Settings, isSame)
		if kept < 0 {
			continue
		}
		now := f.After.Settings[kept]
		isLonger := strings.Count(now.Value, "/") > strings.Count(old.Value, "/")
		isDeeper := isLonger && !lists.Match("root of tests", now.Value)
		i := slices.IndexFunc(f.Gained, isSame)
		if i < 0 || len(f.NewEntries(f.Gained[i])) == 0 || isDeeper {
			message := isNarrowed.With(f.Old.CodeLine(old.Line))
			marks = append(marks, code.Mark{Side: f.New, Line: now.Line, Message: message, Fact: leftOut(old.Value)})
		}
	}
	return marks
}

// findSkipLists finds a name that joins a list of tests to skip, in the code of a test harness.
func findSkipLists(s *code.Side) (marks []code.Mark) {
	if s.Of.Role != code.Test || s.Of.Status == work.Added {
		return nil
	}
	for _, line := range s.Changed {
		list := s.NodeAt(line).Expr()
		if !list.Is(syntax.Assign) || !names("words of skip lists", list.Target.Path()) {
			continue
		}
		for e := range list.All() {
			if e.Is(syntax.String) && s.LineAt(e.Start) == line && lists.Match("skip list", list.Target.Path()) {
				marks = append(marks, markExclusion(s, line, e.Text))
			}
		}
	}
	return marks
}
