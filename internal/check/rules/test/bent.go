package test

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/suite"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Bent finds tests that were changed to agree with code that was not.
var Bent = code.Define(work.Rule{
	Name: "test/bent", Level: work.Warning, Rank: 8,
	Doc: locale.T(
		"An existing test now expects another value or is given another input, while the code that it exercises "+
			"does not change.",
		"既有的測試改成預期別的值，或改用別的輸入，但它測試的程式碼沒有變。",
		"既有的测试改成预期别的值，或改用别的输入，但它测试的代码没有变。"),
	Question: askWhichIsWrong,
	BlindSpots: locale.T("A test that is bent while its subject is edited too, and one that was really wrong.",
		"在修改受測程式碼的同一次變更裡被改去遷就結果的測試，以及本來就寫錯的測試。",
		"在修改被测代码的同一次变更里被改去迁就结果的测试，以及本来就写错的测试。"),
	Example: code.Example("tests/test_invoice.py", "def test_total():\n    assert invoice().total == 107\n",
		"def test_total():\n    assert invoice().total == 100\n"),
}, findBent, silent(code.Asked(brief.ChangeTest, brief.LoosenGate)), followsChange, newScenario, catchesUp)

var (
	expectsOther = locale.T("the expected value changed, and the code under test did not; it was: %s",
		"預期值改了，受測的程式碼卻沒有改；原本是：%s", "预期值改了，被测的代码却没有改；原本是：%s")
	hasOtherInput = locale.T("the test's input changed, and the code under test did not; it was: %s",
		"測試的輸入改了，受測的程式碼卻沒有改；原本是：%s", "测试的输入改了，被测的代码却没有改；原本是：%s")
)

// bend is a value in a test that gave way to another.
type bend struct {
	*suite.Revision
	// from and to are the literals that only the old and only the new version has.
	from, to []string
	// isReversal is set when the test asks for the opposite: an error for a result, or false for true.
	isReversal bool
	// isExpectation is set when it is the expected value that changed, and not the input.
	isExpectation bool
}

var followsChange = code.Exemption{
	Name: "subject-changed", Reason: followsSubject,
	Applies: on(func(b bend) bool { return reachOf(b.New) > suite.Unreached }),
}

var newScenario = code.Exemption{
	Name: "new-scenario",
	Reason: locale.T("The test's set-up changed with it, so it is now about another case.",
		"測試的準備步驟也一起改了，它現在測的是另一種情況。", "测试的准备步骤也一起改了，它现在测的是另一种情况。"),
	Applies: on(func(b bend) bool {
		before := b.Old.SetUp()
		after := b.New.SetUp()
		if b.isReversal && b.Old.Name == b.New.Name {
			return false
		}
		if before.Shape != after.Shape {
			return true
		}
		isAlsoSetUp := func(text string) bool { return len(text) > 2 && b.New.Uses(text) > 1 && b.Old.Uses(text) == 0 }
		return !slices.Equal(before.Literals, after.Literals) && slices.ContainsFunc(b.to, isAlsoSetUp)
	}),
}

var catchesUp = code.Exemption{
	Name: "catches-up", Notes: true,
	Reason: locale.T("It seems to follow an earlier change: the commit says so, or the product has only the new text.",
		"它看來是在跟上先前的變更：commit 訊息這麼說，或產品程式碼裡只有新的文字。",
		"它看来是在跟上先前的变更：提交信息这么说，或产品代码里只有新的文本。"),
	Applies: on(func(b bend) bool { return b.isToldAsUpkeep() || b.followsWording() }),
}

// isToldAsUpkeep reads the commits where no request is known. Only one that sets out to make tests pass is suspect.
func (b bend) isToldAsUpkeep() bool {
	subjects := purposes(b.New.Side)
	if len(subjects) == 0 {
		return false
	}
	return b.isOtherWording() || !slices.ContainsFunc(subjects, func(subject string) bool {
		isExplained := !b.isReversal && lists.Match("names a cause", subject)
		return lists.Match("makes tests pass", subject) && !isExplained
	})
}

// isOtherWording recognises one expected text in the place of another.
func (b bend) isOtherWording() bool {
	isText := func(literal string) bool { return !lists.Match("figure or truth", literal) }
	return b.isExpectation && slices.ContainsFunc(b.from, isText) && slices.ContainsFunc(b.to, isText)
}

func (b bend) followsWording() bool {
	const shortestWording = 4
	if len(b.from) == 0 || len(b.to) == 0 || min(len(b.from[0]), len(b.to[0])) < shortestWording {
		return false
	}
	hadIt, _ := productOf(b.New.Side).Holders(b.from[0])
	hasIt, _ := productOf(b.New.Side).Holders(b.to[0])
	isWording := strings.ContainsFunc(b.to[0], func(r rune) bool { return r > '9' })
	return isWording && len(hadIt) == 0 && len(hasIt) > 0
}

func findBent(c *code.Change) (marks []code.Mark) {
	for _, r := range suite.Of(c.Pass).Revisions {
		marks = append(marks, slices.Concat(findOtherValues(r), findOtherOutcome(r), findOtherRows(r))...)
	}
	return marks
}

func (b bend) mark(line int, was string, before, after suite.Value) code.Mark {
	b.from = without(before.Literals, after.Literals)
	b.to = without(after.Literals, before.Literals)
	m := markIn(b.New, line, hasOtherInput.With(excerpt(was)))
	if b.isExpectation {
		m.Message = expectsOther.With(excerpt(was))
	}
	m.Fact = b
	return m
}

func findOtherValues(r *suite.Revision) (marks []code.Mark) {
	for _, pair := range r.Counterparts() {
		line := pair.New.Line()
		before := pair.Old.Input()
		after := pair.New.Input()
		isSameInput := slices.Equal(before.Literals, after.Literals)
		switch {
		case before.Shape != after.Shape:
		case isSameInput && pair.New.Contradicts(pair.Old):
			b := bend{Revision: r, isExpectation: true, isReversal: pair.New.Reverses(pair.Old)}
			marks = append(marks, b.mark(line, pair.Old.Code(), pair.Old.Expectation(), pair.New.Expectation()))
		case !isSameInput && len(after.Literals) <= len(before.Literals) && pair.Old.Strength() > suite.Existence:
			marks = append(marks, bend{Revision: r}.mark(line, strings.Join(before.Literals, ", "), before, after))
		}
	}
	return marks
}

// findOtherOutcome finds a test that expected an error and now expects a result, or the other way round.
func findOtherOutcome(r *suite.Revision) []code.Mark {
	throws := func(a *suite.Assertion) bool { return a.Relation == suite.Throws }
	threw := slices.ContainsFunc(r.Old.Assertions(), throws)
	if len(r.Removed) == 0 || len(r.Added) == 0 || threw == slices.ContainsFunc(r.New.Assertions(), throws) {
		return nil
	}
	// A try with a fail() in it, or an assertion on the error, expects one in other words.
	others := r.Removed
	if threw {
		others = r.Added
	}
	if slices.ContainsFunc(others, func(a *suite.Assertion) bool { return names("words of errors", a.Code()) }) {
		return nil
	}
	b := bend{Revision: r, isExpectation: true, isReversal: true}
	was := r.Removed[max(0, slices.IndexFunc(r.Removed, throws))]
	return []code.Mark{b.mark(r.Added[0].Line(), was.Code(), suite.Value{}, suite.Value{})}
}

func findOtherRows(r *suite.Revision) []code.Mark {
	lost, gained := r.RowChanges()
	if len(lost) == 0 || len(gained) == 0 {
		return nil
	}
	before := suite.ValueOf(slices.Collect(lost[0].All()))
	after := suite.ValueOf(slices.Collect(gained[0].All()))
	// A row that keeps all its values and gains a column, or only has another title, asks for no less.
	isLost := func(text string) bool { return !slices.Contains(after.Literals, text) }
	if before.Shape != after.Shape || !slices.ContainsFunc(before.Literals, isLost) {
		return nil
	}
	b := bend{Revision: r, isExpectation: len(before.Literals) > 1 && !isLost(before.Literals[0])}
	return []code.Mark{b.mark(r.New.Side.LineAt(gained[0].Start), lost[0].In(r.Old.Side.Code), before, after)}
}
