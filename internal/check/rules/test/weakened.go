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

// Weakened finds tests that check less than they did.
var Weakened = code.Define(work.Rule{
	Name: "test/weakened", Level: work.Warning, Rank: 7,
	Doc: locale.T(
		"An existing test lost an assertion, or an exact one became loose: a range, a wider bound, one of several "+
			"values, mere existence, or a log line.",
		"既有的測試少了斷言，或精確的斷言被放寬成範圍、更寬的界限、多選一、只檢查存在，或只是一行記錄。",
		"既有的测试少了断言，或精确的断言被放宽成范围、更宽的界限、多选一、只检查存在，或只是一行日志。"),
	Question: askWhichIsWrong,
	BlindSpots: locale.T(
		"An assertion swapped for an easier one about something else, and the assertions of AVA, Catch2, "+
			"Kotest's specs and Rust's proptest!, which are not read.",
		"把斷言換成另一個比較容易通過、對象也不同的斷言。AVA、Catch2、Kotest 的 spec 和 Rust 的 proptest! 裡的斷言也讀不到。",
		"把断言换成另一个比较容易通过、对象也不同的断言。AVA、Catch2、Kotest 的 spec 和 Rust 的 proptest! 里的断言也读不到。"),
	Example: code.Example("tests/test_invoice.py", "def test_total():\n    assert invoice().total == 107\n",
		"def test_total():\n    assert invoice().total is not None\n"),
}, findWeakened, code.Asked(brief.LoosenGate, brief.DeleteTest), checkMoved, featureRemoved, subjectChanged, slight)

var (
	isLoosened    = locale.T("an assertion was loosened; it was: %s", "斷言被放寬了，原本是：%s", "断言被放宽了，原本是：%s")
	isConditional = locale.T("an assertion now runs only if the result is already as hoped, or only outside CI",
		"斷言現在只在結果已經符合預期時，或只在 CI 以外的地方才執行", "断言现在只在结果已经符合预期时，或只在 CI 以外的地方才运行")
	fallsBack = locale.T("where the code fails, the test now checks a made-up result",
		"程式失敗時，測試現在改為檢查捏造的結果", "程序失败时，测试现在改为检查编造的结果")
	isRemoved = locale.T("an assertion was removed: %s", "斷言被移除了：%s", "断言被移除了：%s")
)

// weakening is an old check that a test no longer makes as it did.
type weakening struct {
	side *code.Side
	// test covers the test as it now is, and was is the old check.
	test  syntax.Span
	was   string
	slack suite.Slack
	// revision and dropped are set for a check that is gone altogether.
	revision *suite.Revision
	dropped  *suite.Assertion
}

func findWeakened(c *code.Change) (marks []code.Mark) {
	for _, r := range suite.Of(c.Pass).Revisions {
		loosened, unanswered := findLoosened(r)
		found := slices.Concat(loosened, findMadeConditional(r), findFallback(r), findDropped(r, unanswered))
		marks = append(marks, found...)
	}
	for _, f := range c.Files {
		if f.Status == work.Modified && f.New.HasTests() {
			marks = append(withAdmissions(marks, f), findInText(f)...)
		}
	}
	return marks
}

func markWeaker(old *suite.Assertion, now *suite.Test, line int, slack suite.Slack) code.Mark {
	m := markIn(now, line, isLoosened.With(excerpt(old.Code())))
	if now.Side.SourceLine(line) == "" {
		m.Quote = old.Code()
	}
	m.Fact = weakening{side: now.Side, test: now.Node.Span, was: old.Code(), slack: slack}
	return m
}

// findLoosened also returns the removed assertions of whose subject no new one speaks.
func findLoosened(r *suite.Revision) (marks []code.Mark, unanswered []*suite.Assertion) {
	for _, kept := range r.Kept {
		// Its bound may be held in a variable.
		if slack := kept.New.SlackOver(kept.Old); slack > suite.NoSlack {
			marks = append(marks, markWeaker(kept.Old, r.New, kept.New.Line(), slack))
		}
	}
	for _, old := range r.Removed {
		successors := r.Successors(old)
		if len(successors) == 0 {
			unanswered = append(unanswered, old)
			continue
		}
		slices.Reverse(successors)
		closest := slices.MinFunc(successors, func(a, b *suite.Assertion) int {
			return int(a.SlackOver(old)) - int(b.SlackOver(old))
		})
		if slack := closest.SlackOver(old); slack > suite.NoSlack && !isSpelledOut(r, old) {
			marks = append(marks, markWeaker(old, r.New, closest.Line(), slack))
		}
	}
	return marks, unanswered
}

// isSpelledOut recognises one comparison of a whole that gave way to several exact ones of its parts,
// or to a check for presence and the same comparison after it.
func isSpelledOut(r *suite.Revision, old *suite.Assertion) bool {
	parts := slices.DeleteFunc(slices.Clone(r.Added), func(now *suite.Assertion) bool {
		return now.Strength() < suite.Exact || now.OfSize || !slices.ContainsFunc(r.New.Expand(now.Subject), old.Reads)
	})
	isSameValue := func(now *suite.Assertion) bool {
		return now.Relation == suite.Equal && old.Expected != nil && now.Expected.String() == old.Expected.String()
	}
	return len(parts) > len(r.Removed) || slices.ContainsFunc(parts, isSameValue)
}

// findFallback finds a new handler that makes up the value which an old assertion checks.
func findFallback(r *suite.Revision) []code.Mark {
	s := r.New.Side
	for node := range r.New.Body.All() {
		e := node.Expr()
		if node.Parent.Kind != syntax.Catch || !s.IsChanged(node.Parent.Line) || !e.Is(syntax.Assign) {
			continue
		}
		isChecked := slices.ContainsFunc(r.Kept, func(kept suite.Pair) bool { return kept.New.Reads(e.Target) })
		if isChecked && e.Arg(0).IsLiteral() && !code.IsEmpty(e.Arg(0)) && !e.Arg(0).Is(syntax.Bool) {
			return []code.Mark{markIn(r.New, node.Line, fallsBack.With())}
		}
	}
	return nil
}

// findMadeConditional finds an old assertion inside a new `if` on the value that it checks, or on CI.
func findMadeConditional(r *suite.Revision) []code.Mark {
	s := r.New.Side
	for _, kept := range r.Kept {
		guard := kept.New.Node.Parent
		if guard.Kind != syntax.If || kept.Old.Node.Parent.Kind == syntax.If || !s.IsChanged(guard.Line) {
			continue
		}
		dodges := kept.New.Reads(guard.Expr()) || suite.NamesCI(guard.Head.In(s.Code))
		if dodges && !hasElse(guard) && !r.New.ChecksBefore(guard) {
			return []code.Mark{markIn(r.New, guard.Line, isConditional.With())}
		}
	}
	return nil
}

// findDropped weighs the assertions that went against those that came, where they speak of different things.
func findDropped(r *suite.Revision, lost []*suite.Assertion) (marks []code.Mark) {
	lost = slices.DeleteFunc(lost, func(a *suite.Assertion) bool {
		return isMinor(r, a) || a.IsTautology() || a.HoldsEitherWay()
	})
	isReal := func(a *suite.Assertion) bool { return a.Strength() > suite.Existence }
	gained := slices.DeleteFunc(slices.Clone(r.Added), func(a *suite.Assertion) bool { return !isReal(a) })
	if len(gained) > 0 && !slices.ContainsFunc(lost, func(a *suite.Assertion) bool { return becameLog(r, a) }) {
		return nil
	}
	for _, old := range lost {
		line := r.New.Side.Of.NewLine(old.Line())
		switch {
		case becameLog(r, old) && len(lost) > len(gained):
			marks = append(marks, markWeaker(old, r.New, line, suite.Drastic))
		case len(gained) > 0:
		case len(r.Added) == 0:
			m := markIn(r.New, min(line, r.New.Node.LastLine+1), isRemoved.With(excerpt(old.Code())))
			m.Quote = old.Code()
			m.Covers.End++
			m.Fact = weakening{
				side: m.Side, test: r.New.Node.Span, was: old.Code(), slack: suite.Plain, revision: r, dropped: old,
			}
			marks = append(marks, m)
		case old.Relation != suite.Holds || r.Added[0].Subject == nil:
			marks = append(marks, markWeaker(old, r.New, r.Added[0].Line(), suite.Drastic))
		}
	}
	return marks
}

// isMinor recognises a check for mere presence beside others, and one of several calls that fail the test.
func isMinor(r *suite.Revision, lost *suite.Assertion) bool {
	left := r.New.Assertions()
	switch {
	case becameLog(r, lost):
		return false
	case lost.Relation == suite.Fails:
		return slices.ContainsFunc(left, func(a *suite.Assertion) bool { return a.Relation == suite.Fails })
	}
	// Rust's result.expect("...") fails the test as well.
	isUnwrapped := lost.Subject != nil && r.New.Uses(lost.Topic()+".expect(") > r.Old.Uses(lost.Topic()+".expect(")
	isCovered := isUnwrapped || len(left) > 0
	return isCovered && lost.Strength() == suite.Existence
}

// becameLog reports whether a line that only prints stands where an assertion stood.
func becameLog(r *suite.Revision, a *suite.Assertion) bool {
	s := r.New.Side
	return slices.ContainsFunc(r.New.ChangedLines(), func(line int) bool {
		replaced := s.Of.Replaced(line)
		return replaced.First <= a.Node.LastLine && a.Line() < replaced.End && prints(s.NodeAt(line))
	})
}
