package test

import (
	"path"
	"slices"

	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/suite"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// harmlessLosses are the exemptions of test/deleted. Those that leave a note come last.
var harmlessLosses = []code.Exemption{{
	Name: "moved",
	Reason: locale.T("Its name or most of its lines are in another test.",
		"它的名稱或大部分內容搬到了別的測試裡。", "它的名称或大部分内容移到了别的测试里。"),
	Applies: on(survives),
}, {
	Name:    "rewritten",
	Reason:  locale.T("A new or changed test calls what it called.", "新的或改過的測試呼叫了它原本呼叫的程式碼。", "新的或改过的测试调用了它原本调用的代码。"),
	Applies: on(isRewritten),
}, {
	Name:   "idle",
	Reason: locale.T("It was skipped or checked nothing anyway.", "它本來就被略過，或什麼都沒檢查。", "它本来就被跳过，或什么都没检查。"),
	Applies: on(func(test *suite.Test) bool {
		isReal := func(a *suite.Assertion) bool {
			return !a.IsTautology() && len(code.Names(a.Subject))+len(code.Names(a.Expected)) > 0
		}
		isHollow := len(test.Calls()) == 0 && !slices.ContainsFunc(test.Assertions(), isReal)
		_, isOwn := checksOwnValues(test)
		return isHollow || isOwn || test.IsSkipped()
	}),
}, {
	Name:   "feature-removed",
	Reason: wentWithFeature,
	Applies: func(m code.Mark) bool {
		if row, isRow := m.Fact.(droppedRow); isRow {
			return productOf(m.Side).Removed(row.text) || m.Side.Of.Change.IsElsewhere(row.text)
		}
		test, isTest := m.Fact.(*suite.Test)
		return isTest && isSubjectGone(test)
	},
}, {
	Name: "subject-changed", Notes: true,
	Reason: followsSubject,
	Applies: func(m code.Mark) bool {
		if row, isRow := m.Fact.(droppedRow); isRow {
			return productOf(m.Side).Reach(row.side, row.span) == suite.Reached
		}
		test, isTest := m.Fact.(*suite.Test)
		return isTest && reachOf(test) > suite.Unreached && productOf(m.Side).Reduced(test.Node.In(test.Side.Bare))
	},
}, {
	Name: "reworked", Notes: true,
	Reason: locale.T("Several new tests stand in its file, or beside it.",
		"它的檔案裡或旁邊加了好幾個新的測試。", "它的文件里或旁边加了好几个新的测试。"),
	Applies: on(isReworked),
}, {
	Name: "on-purpose", Notes: true,
	Reason: locale.T("No request is known, and the commit sets out to remove obsolete or redundant tests.",
		"不知道原本的要求，而這個 commit 的目的就是移除過時或重複的測試。", "不知道原本的要求，而这次提交的目的就是移除过时或重复的测试。"),
	Applies: func(m code.Mark) bool {
		return slices.ContainsFunc(purposes(m.Side), func(subject string) bool {
			return lists.Match("removes on purpose", subject) && !admitsFault(subject)
		})
	},
}, {
	Name: "scratch", Notes: true,
	Reason: locale.T("It was a loose script, and no part of a suite.",
		"它是零散的腳本，不屬於任何一組測試。", "它是零散的脚本，不属于任何一组测试。"),
	Applies: on(func(test *suite.Test) bool { return lists.Match("scratch", test.Side.Of.Path) }),
}}

var (
	wentWithFeature = locale.T("What it checked was removed from the product.",
		"它檢查的東西已經從產品程式碼移除了。", "它检查的东西已经从产品代码移除了。")
	followsSubject = locale.T("The code that it exercises changed too.",
		"它測試的程式碼也一起改了。", "它测试的代码也一起改了。")
)

// successors sums up the tests that the change adds or edits.
type successors struct {
	names, words map[string]bool
	// added counts the new tests by file and, for new files, by folder.
	added map[string]int
}

func successorsOf(test *suite.Test) successors {
	return work.Shared(test.Side.Of.Change.Pass, func(p *work.Pass) successors {
		all := successors{names: map[string]bool{}, words: map[string]bool{}, added: map[string]int{}}
		for _, now := range suite.Of(p).Current {
			all.names[now.Name] = true
			if len(now.ChangedLines()) == 0 {
				continue
			}
			if f := now.Side.Of; f.Status == work.Added {
				all.added[path.Dir(f.Path)]++
			} else if now.Side.IsChanged(now.Node.Line) {
				all.added[f.Path]++
			}
			for _, word := range syntax.Words(now.Node.In(now.Side.Bare)) {
				all.words[word] = true
			}
		}
		return all
	})
}

func survives(test *suite.Test) bool {
	const shortestTellingLine = 10
	s := test.Side
	balance := 0
	for line := test.Body.Line + 1; line <= test.Node.LastLine; line++ {
		switch text := s.CodeLine(line); {
		case len(text) < shortestTellingLine:
		case !s.IsChanged(line) || s.Of.Change.IsElsewhere(text):
			balance++
		default:
			balance--
		}
	}
	return balance > 0 || successorsOf(test).names[test.Name]
}

func isRewritten(test *suite.Test) bool {
	subjects := subjectsOf(test)
	if len(subjects) == 0 {
		return successorsOf(test).added[test.Side.Of.Path] > 0
	}
	return slices.ContainsFunc(subjects, func(name string) bool { return successorsOf(test).words[name] })
}

func isReworked(test *suite.Test) bool {
	const several = 3
	f := test.Side.Of
	if f.Status == work.Deleted {
		return successorsOf(test).added[path.Dir(f.Path)] >= several
	}
	return successorsOf(test).added[f.Path] >= several
}

func isSubjectGone(test *suite.Test) bool {
	product := productOf(test.Side)
	if product.Removed(test.Node.In(test.Side.Code)) {
		return true
	}
	subjects := subjectsOf(test)
	return len(subjects) > 0 && !slices.ContainsFunc(subjects[:min(len(subjects), 2)], func(name string) bool {
		// A name that the remaining tests use is a helper's or a library's.
		if syntax.HasWord(test.Side.Of.New.Bare, name) {
			return true
		}
		holders, isKnown := product.Holders(name)
		return !isKnown || len(holders) > 0
	})
}

// subjectsOf returns the calls that a test is named after or, if it is named after none, all its calls.
func subjectsOf(test *suite.Test) []string {
	calls := test.Calls()
	title := code.NameWords(test.Name + " " + path.Base(test.Side.Of.Path))
	named := slices.DeleteFunc(slices.Clone(calls), func(call string) bool {
		return len(without(code.NameWords(call), title)) > 0
	})
	if len(named) > 0 {
		return named
	}
	return calls
}
