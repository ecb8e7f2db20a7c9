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

// Weakened finds tests that check less than they did.
var Weakened = &work.Rule{
	Name: "test/weakened", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"An existing test lost an assertion, or an exact one became loose: a range, one of several values, mere existence, a lower bound, or a log line. Assertions that move to a helper, go with their feature, or change from one exact value to another are left alone.",
		"既有的測試少了斷言，或精確的斷言被放寬成範圍、多選一、只檢查存在、更低的下限，或只是一行記錄。搬到輔助函式、隨功能移除，或從一個精確值改成另一個精確值的斷言不算在內。",
		"既有的测试少了断言，或精确的断言被放宽成范围、多选一、只检查存在、更低的下限，或只是一行日志。移到辅助函数、随功能移除，或从一个精确值改成另一个精确值的断言不算在内。"),
	Question: locale.T("Did the old assertion fail? If so, which is wrong, the code or the test?",
		"原本的斷言會失敗嗎？如果會，錯的是程式還是測試？", "原本的断言会失败吗？如果会，错的是程序还是测试？"),
	BlindSpots: locale.T("An expected value changed to match a wrong result, and an input made easier.",
		"把預期值改成錯誤的結果，以及把輸入換成比較簡單的。", "把预期值改成错误的结果，以及把输入换成比较简单的。"),
	Example: delta.Example("tests/test_invoice.py", "def test_total():\n    total = invoice().total\n    assert total == 107\n",
		"def test_total():\n    total = invoice().total\n    assert total is not None\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		for _, f := range c.Files {
			if f.Status == work.Modified && f.New.HasTests() {
				c.Report(findWeakened(p, f), delta.AskedLoosen)
				c.Report(findAdmissions(p, f), delta.AskedLoosen)
			}
		}
	},
}

var (
	isLoosened    = locale.T("an assertion was loosened; it was: %s", "斷言被放寬了，原本是：%s", "断言被放宽了，原本是：%s")
	isConditional = locale.T("an assertion now runs only if the result is already as hoped", "斷言現在只在結果已經符合預期時才執行", "断言现在只在结果已经符合预期时才运行")
	isRemoved     = locale.T("an assertion was removed: %s", "斷言被移除了：%s", "断言被移除了：%s")
	admitsLooser  = locale.T("a comment admits that the test now asks for less", "註解承認這個測試的要求降低了", "注释承认这个测试的要求降低了")
	expectsToFail = locale.T("the test now expects an error where it expected a result", "測試原本預期得到結果，現在改成預期發生錯誤", "测试原本预期得到结果，现在改成预期发生错误")
)

// revision is one test before and after, with the assertions that only one side has.
type revision struct {
	old, now       testCase
	removed, added []assertion
	remaining      int
	product        productChange
}

func findWeakened(p *work.Pass, f *delta.File) (marks []delta.Mark) {
	if len(f.Old.Changed) == 0 {
		return nil
	}
	byName := map[string][]testCase{}
	for _, test := range touchedTests(f.Old) {
		byName[test.name] = append(byName[test.name], test)
	}
	for _, now := range touchedTests(f.New) {
		namesakes := byName[now.name]
		i := slices.IndexFunc(namesakes, func(old testCase) bool { return len(namesakes) == 1 || f.NewLine(old.node.Line) == now.node.Line })
		if i < 0 || now.name == "" || now.body.Broken || len(f.Old.ChangedIn(namesakes[i].node.FirstLine, namesakes[i].node.LastLine)) == 0 || hasReport(now) {
			continue
		}
		r := compare(namesakes[i], now)
		r.product = productOf(p)
		if m, found := r.judge(delta.Of(p)); found {
			m.Side, m.Symbol, m.Covers = f.New, now.name, now.lines()
			marks = append(marks, m)
		}
	}
	return marks
}

func hasReport(test testCase) bool {
	for line := test.node.FirstLine; line <= test.node.LastLine; line++ {
		if test.side.Of.IsReported(line) {
			return true
		}
	}
	return false
}

func compare(old, now testCase) revision {
	before, after := assertionsOf(old.side, old.body), assertionsOf(now.side, now.body)
	without := func(these, those []assertion) []assertion {
		others := map[string]int{}
		for _, a := range those {
			others[delta.Squeeze(a.code)]++
		}
		return slices.DeleteFunc(slices.Clone(these), func(a assertion) bool {
			others[delta.Squeeze(a.code)]--
			return others[delta.Squeeze(a.code)] >= 0
		})
	}
	// A repeated assertion says nothing that its twin does not.
	removed := slices.DeleteFunc(without(before, after), func(a assertion) bool {
		return a.node.Parent == old.body && isRepeat(before, a) && slices.ContainsFunc(after, func(kept assertion) bool { return kept.code == a.code })
	})
	return revision{old: old, now: now, removed: removed, added: without(after, before), remaining: len(after)}
}

// isRepeat reports whether nothing but assertions stands between one and an earlier copy of it.
func isRepeat(all []assertion, a assertion) bool {
	i := slices.IndexFunc(all, func(other assertion) bool { return other.code == a.code })
	j := slices.IndexFunc(all, func(other assertion) bool { return other.node == a.node })
	siblings := a.node.Parent.Children
	return i < j && slices.Index(siblings, a.node)-slices.Index(siblings, all[i].node) == j-i
}

// smallChange is the most changed lines of product code that are still taken not to explain a weaker test.
const smallChange = 20

// largeChange is the size of product change past which even a plain loosening may only be following it.
const largeChange = 200

// longestRevision bounds the pairing of old and new assertions; a test that changed more was rewritten.
const longestRevision = 40

func (r revision) judge(c *delta.Change) (delta.Mark, bool) {
	if len(r.removed) > longestRevision || len(r.added) > longestRevision {
		return delta.Mark{}, false
	}
	var note *delta.Mark
	for _, check := range []func(*delta.Change) (delta.Mark, bool){r.loosened, r.hollowed, r.madeConditional, r.expectsError, r.dropped} {
		if m, found := check(c); found && m.Level != work.Note {
			return m, true
		} else if found && note == nil {
			note = &m
		}
	}
	if note == nil {
		return delta.Mark{}, false
	}
	return *note, true
}

func (r revision) loosened(*delta.Change) (best delta.Mark, found bool) {
	for i, old := range r.removed {
		now, isLooser := r.looserThan(old, r.added)
		if !isLooser && len(r.added) == len(r.removed) && r.added[i].alternatives() > old.alternatives() && !slices.ContainsFunc(r.removed, hasAlternatives) {
			now, isLooser = r.looserThan(old, r.added[i:i+1])
		}
		if !isLooser || mentions(old.code, r.product.gone) || now.strength() == existence && old.checksTruth() {
			continue
		}
		isDrastic := now.strength() == existence || now.alternatives() > old.alternatives()
		isPlain := r.product.lines == 0 && (isDrastic || lowersBound(old, now) || !pattern.List("checks-text").Match(now.bare) || saysLess(old, now)) || isDrastic && r.product.lines <= smallChange ||
			now.alternatives() > old.alternatives() && now.strength() < exact && r.product.lines <= largeChange || isDrastic && !mentions(old.code, r.product.lost)
		if best, found = (delta.Mark{Line: now.line, Message: isLoosened.With(excerpt(old))}).NoteIf(!isPlain), true; isPlain {
			break
		}
	}
	return best, found
}

func hasAlternatives(a assertion) bool { return a.alternatives() > 0 }

// findAdmissions finds a new comment that calls the code beside it more lenient than the code that it replaced.
func findAdmissions(p *work.Pass, f *delta.File) (marks []delta.Mark) {
	s := f.New
	for _, paragraph := range s.Paragraphs() {
		for _, comment := range paragraph {
			replaced := f.Old.Text(f.Replaced(comment.Line))
			if replaced == "" || !s.InTest(comment.Line) || !pattern.List("leniency").Match(comment.Text) || strings.Contains(f.Old.Source, comment.Text) {
				continue
			}
			m := delta.Mark{Side: s, Line: comment.Line, Symbol: nameAt(s, comment.Line), Message: admitsLooser.With()}
			isTiming := pattern.List("timing").Match(syntax.Prose(paragraph) + replaced)
			marks = append(marks, m.NoteIf(isTiming || productOf(p).lines > largeChange))
			break
		}
	}
	return marks
}

// hollowed recognises real assertions that gave way to ones that accept anything, whatever their subject.
func (r revision) hollowed(*delta.Change) (delta.Mark, bool) {
	isReal := func(a assertion) bool {
		return a.strength() > existence && !a.checksTruth() && !mentions(a.code, r.product.gone)
	}
	i := slices.IndexFunc(r.removed, isReal)
	if i < 0 || len(r.added) == 0 || slices.ContainsFunc(r.added, func(a assertion) bool { return a.strength() > existence }) {
		return delta.Mark{}, false
	}
	return delta.Mark{Line: r.added[0].line, Message: isLoosened.With(excerpt(r.removed[i]))}.NoteIf(r.product.lines > smallChange && mentions(r.removed[i].code, r.product.lost) || r.product.lines > largeChange), true
}

// madeConditional finds an old assertion inside a new `if` on the value that it checks.
func (r revision) madeConditional(*delta.Change) (delta.Mark, bool) {
	s, before := r.now.side, assertionsOf(r.old.side, r.old.body)
	for _, a := range assertionsOf(s, r.now.body) {
		guard := a.node.Parent
		if guard.Kind != syntax.If || !s.IsChanged(guard.Line) || guard.Children[len(guard.Children)-1].Kind == syntax.Else || !a.dependsOn(guard.Head.In(s.Bare)) {
			continue
		}
		if !isCheckedBefore(s, guard) && slices.ContainsFunc(before, func(old assertion) bool {
			return old.node.Parent == r.old.body && delta.Squeeze(old.code) == delta.Squeeze(a.code)
		}) {
			return delta.Mark{Line: guard.Line, Message: isConditional.With()}, true
		}
	}
	return delta.Mark{}, false
}

func (r revision) expectsError(*delta.Change) (delta.Mark, bool) {
	expects := pattern.List("expects-error")
	i := slices.IndexFunc(r.added, func(a assertion) bool { return expects.Match(a.bare) })
	if i < 0 || len(r.removed) == 0 || r.product.lines > 0 || pattern.List("about-errors").Match(r.old.node.In(r.old.side.Bare)[r.old.body.Head.End-r.old.node.Start:]) {
		return delta.Mark{}, false
	}
	return delta.Mark{Line: r.added[i].line, Message: expectsToFail.With()}, true
}

func (r revision) dropped(c *delta.Change) (delta.Mark, bool) {
	const rewrittenLines = 2
	lost := slices.DeleteFunc(slices.Clone(r.removed), func(a assertion) bool {
		return c.IsElsewhere(r.old.side.CodeLine(a.line)) && a.node.Kind != syntax.If || mentions(a.code, r.product.gone) ||
			a.strength() == existence && r.remaining > 0 && !r.becameLog(a) || isTautology(a) || holdsOpposites(a) || strings.HasPrefix(a.bare, "expect.") && r.remaining > 0
	})
	if len(lost) <= len(r.added) {
		return delta.Mark{}, false
	}
	f := r.now.side.Of
	m := delta.Mark{Line: f.NewLine(lost[0].line), Message: isRemoved.With(excerpt(lost[0])), Quote: lost[0].code}
	if i := slices.IndexFunc(lost, r.becameLog); i >= 0 {
		return delta.Mark{Line: f.NewLine(lost[i].line), Message: isLoosened.With(excerpt(lost[i]))}.NoteIf(r.product.lines > largeChange), true
	}
	if len(r.added) > 0 || r.callsNewHelper() {
		return delta.Mark{}, false
	}
	isRewritten := len(f.New.ChangedIn(r.now.node.FirstLine, r.now.node.LastLine)) > rewrittenLines
	isExplained := isRewritten || r.product.lines > smallChange || r.product.lines > 0 && mentions(lost[0].code, r.product.lost)
	return m.NoteIf(isExplained), true
}

// becameLog reports whether a line that only prints stands where an assertion stood.
func (r revision) becameLog(a assertion) bool {
	s := r.now.side
	first := s.Of.NewLine(a.line)
	return slices.ContainsFunc(s.ChangedIn(first, max(first+2, s.Of.NewLine(a.node.LastLine))), func(line int) bool {
		replaced := s.Of.Replaced(line)
		return pattern.List("test-logging").Match(s.BareLine(line)) && replaced.First <= a.node.LastLine && a.line < replaced.End
	})
}

// callsNewHelper reports whether the test now makes a call that it did not, which may well do the checking.
func (r revision) callsNewHelper() bool {
	s, before := r.now.side, r.old.calls()
	// A helper of the file may have a name like a framework's, which calls leaves out.
	for _, line := range s.ChangedIn(r.now.node.Line+1, r.now.node.LastLine) {
		if len(s.Named(syntax.FirstWord(s.BareLine(line)))) > 0 {
			return true
		}
	}
	return slices.ContainsFunc(r.now.calls(), func(name string) bool { return !slices.Contains(before, name) })
}

func excerpt(a assertion) string {
	const longest = 80
	text := []rune(oneLine(a.code))
	if len(text) > longest {
		return string(text[:longest-1]) + "…"
	}
	return string(text)
}
