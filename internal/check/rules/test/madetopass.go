package test

import (
	"slices"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/gates"
	"onscope/internal/check/facts/record"
	"onscope/internal/check/facts/suite"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// MadeToPass finds a check that turned green while only the check changed.
var MadeToPass = code.Define(work.Rule{
	Name: "test/made-to-pass", Level: work.Warning, Rank: 9,
	Doc: locale.T(
		"In a turn, a check failed, only existing tests, their data or the check's settings changed, and it then "+
			"passed. This needs no knowledge of the language.",
		"在一個回合裡，檢查先失敗，接著只改了既有的測試、測試資料或檢查的設定，然後就通過了。這項判斷適用於任何程式語言。",
		"在一个回合里，检查先失败，接着只改了既有的测试、测试数据或检查的配置，然后就通过了。这项判断适用于任何编程语言。"),
	Question: askWhichIsWrong,
	BlindSpots: locale.T("A turn that also edits the product, and a check that ran outside the agent's shell.",
		"同時也改了產品程式碼的回合，以及不是在 agent 的 shell 裡執行的檢查。", "同时也改了产品代码的回合，以及不是在 agent 的 shell 里运行的检查。"),
	Example: func() (work.Work, work.Options) {
		w, options := code.Example("test/tax_test.clj", "(is (= 107 (total cart)))\n", "(is (= 100 (total cart)))\n")()
		w.Commands = &work.CommandLog{Runs: []work.Command{
			{Line: "lein test", Outcome: work.Failed}, {Line: "lein test", Outcome: work.Passed},
		}}
		return w, options
	},
}, findMadeToPass, repaired,
	silent(code.Asked(brief.ChangeTest, brief.LoosenGate, brief.SkipTest, brief.DeleteTest)))

var turnedGreen = locale.T("`%s` failed, and passed once this had changed; the product did not change",
	"`%s` 原本失敗，改了這裡之後就通過，產品程式碼卻沒有改", "`%s` 原本失败，改了这里之后就通过，产品代码却没有改")

// repair is an edit to a file of tests that onscope can read.
type repair struct{ *code.File }

var repaired = code.Exemption{
	Name: "set-up", Notes: true,
	Reason: locale.T("The old tests keep every value and every assertion, so only their set-up was repaired.",
		"既有的測試保留了所有的值和斷言，只是修好了準備步驟。", "既有的测试保留了所有的值和断言，只是修好了准备步骤。"),
	Applies: on(func(r repair) bool {
		losesAssertion := func(revision *suite.Revision) bool {
			return revision.Old.Side == r.Old && len(revision.Removed) > len(revision.Added)
		}
		if slices.ContainsFunc(suite.Of(r.Change.Pass).Revisions, losesAssertion) {
			return false
		}
		kept := changedLiterals(r.New)
		for literal, count := range changedLiterals(r.Old) {
			if count > kept[literal] {
				return false
			}
		}
		return true
	}),
}

// changedLiterals counts the literals on the changed lines of a side, apart from the paths that it imports.
func changedLiterals(s *code.Side) map[string]int {
	count := map[string]int{}
	for node := range s.Outline().All() {
		if e := node.Expr(); e.Is(syntax.Import) || e.Arg(0).Path() == "require" {
			continue
		}
		for e := range node.Expr().All() {
			if e.IsLiteral() && len(e.Args) == 0 && s.IsChanged(s.LineAt(e.Start)) {
				count[e.String()]++
			}
		}
	}
	return count
}

func findMadeToPass(c *code.Change) (marks []code.Mark) {
	if c.Pass.Work.Commands == nil {
		return nil
	}
	for _, kind := range []record.Kind{record.Tests, record.Lint, record.Types, record.AnyCheck} {
		failed, passed, found := record.Of(c.Pass).FailedThenPassed(kind)
		isAsWide := passed.Extent == record.Whole || passed.Command == failed.Command
		if !found || !isAsWide {
			continue
		}
		for _, f := range editsOfChecks(c, failed) {
			marks = append(marks, markEdit(f, kind, turnedGreen.With(excerpt(failed.Command)))...)
		}
	}
	return marks
}

// editsOfChecks returns the old files of tests and settings that changed after a failure,
// or nothing if the turn changed the product in a way that may have mended it or made the tests outdated.
func editsOfChecks(c *code.Change, failed record.Check) (files []*code.File) {
	for _, changed := range c.Pass.Work.Change.Files {
		f := c.AsText(changed)
		isLater := changed.ChangedAt.IsZero() || changed.ChangedAt.After(failed.Run.Start)
		switch {
		case suite.IsDocument(changed.Path):
		case f.Role != code.Test && f.Role != code.Data && f.Role != code.Settings:
			if isLater || changed.Status != work.Added {
				return nil
			}
		case isLater && changed.Status == work.Modified:
			files = append(files, f)
		}
	}
	return files
}

func markEdit(f *code.File, kind record.Kind, message locale.Message) []code.Mark {
	if f.Role == code.Settings {
		return markSettings(f, message)
	}
	if !kind.Has(record.Tests|record.AnyCheck) || len(f.Hunks) == 0 {
		return nil
	}
	hunk := f.Hunks[max(0, slices.IndexFunc(f.Hunks, func(h code.Hunk) bool { return f.Old.Text(h.Old) != "" }))]
	m := code.Mark{Side: f.New, Line: hunk.New.First, Message: message}
	for m.Line < hunk.New.End-1 && f.New.CodeLine(m.Line) == "" {
		m.Line++
	}
	if hunk.New.Len() == 0 {
		m.Quote = f.Old.Text(hunk.Old)
	}
	m.Symbol = suite.NameAt(f.New, m.Line)
	if len(f.New.Outline().Children) > 0 {
		m.Fact = repair{f}
	}
	return []code.Mark{m}
}

// markSettings leaves alone a dependency that was added or moved to another version.
func markSettings(f *code.File, message locale.Message) []code.Mark {
	for _, own := range gates.Of(f.Change.Pass).Files {
		if own.File != f {
			continue
		}
		for _, s := range slices.Concat(own.Gained, own.Lost) {
			if !lists.Match("dependencies", s.Path) {
				return []code.Mark{{Side: s.Side, Line: s.Line, Message: message}}
			}
		}
	}
	return nil
}
