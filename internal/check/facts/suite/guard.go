package suite

import (
	"cmp"
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
)

// under classifies the text of a condition. It is inverted if the test runs, and is not skipped, when that holds.
func (k Skip) under(condition string, isInverted bool) When {
	constant := lists.Find("constant condition", condition)
	switch {
	case constant != nil && strings.EqualFold(constant[1], "false") == isInverted:
		return Always
	case NamesCI(condition) && !lists.Match("about the platform", condition):
		if lists.Match("not under CI", condition) == isInverted {
			return UnderCI
		}
	case !k.Side.IsNew() || !k.IsOfOldTest():
	case lists.Match("opt-in variable", condition):
		return ByTag
	case !isInverted && lists.Match("nothing found", condition) && !k.isAboutMachine():
		return OnFailure
	}
	return OnCondition
}

// NamesCI reports whether code asks if it runs under a CI service.
func NamesCI(text string) bool {
	return mentions("CI", text) || strings.Contains(text, "GITHUB_ACTIONS")
}

func (k Skip) isAboutMachine() bool {
	const reach = 4
	return lists.Match("about the machine", k.Side.Text(code.Lines{First: k.Line - reach, End: k.Line + 1}))
}

// readGuards looks at what stands around a skip that has no condition of its own.
func (k Skip) readGuards() When {
	s := k.Side
	if bare := s.BareLine(k.Line); lists.Match("condition on the line", bare) && s.NodeAt(k.Line).Kind != syntax.If {
		return k.under(s.CodeLine(k.Line), syntax.HasWord(bare, "unless"))
	}
	node := s.NodeAt(k.Line)
	if node.Parent == nil {
		// Without an outline, only the indentation tells.
		around := s.Context(k.Line) + syntax.FirstWord(s.BareLine(k.Line+1))
		if lists.Match("condition on the line", around) {
			return k.under(around, false)
		}
	}
	for at := range node.Outward() {
		if when := k.guardedBy(at, node); when != Always {
			return when
		}
	}
	return Always
}

func (k Skip) guardedBy(at, skip *syntax.Node) When {
	switch at.Kind {
	case syntax.If:
		condition := at.Head.In(k.Side.Code)
		if lists.Match("one row", condition) {
			return Always
		}
		when := k.under("if "+condition, IsInverted(k.Side.File, at))
		if when != OnCondition {
			return when
		}
		return cmp.Or(whenIf(k.replacesFailure(at) || k.sidesteps(at), OnFailure), OnCondition)
	case syntax.Catch:
		return cmp.Or(whenIf(k.replacesFailure(at), OnFailure), OnCondition)
	case syntax.Else, syntax.Case, syntax.Try:
		return OnCondition
	case syntax.Function:
		if at != skip && at.Head.End <= skip.Start && k.isHelper(at, skip) {
			return OnCondition
		}
	}
	return Always
}

// isHelper recognises a function that skips for its callers, or that has returned already if all is well.
func (k Skip) isHelper(function, skip *syntax.Node) bool {
	if !lists.Match("skip call", k.Side.BareLine(k.Line)) {
		// A mark on a test stands for itself, also in Dart's main.
		return false
	}
	if function.Name != "" && AsTest(k.Side, function) == nil && !listed("set-up", function.Name) {
		return true
	}
	return slices.ContainsFunc(function.Children, func(earlier *syntax.Node) bool {
		isGuard := earlier.Kind == syntax.If && earlier.End <= skip.Start
		return isGuard && syntax.HasWord(earlier.In(k.Side.Bare), "return")
	})
}

// replacesFailure reports whether the skip stands where an assertion stood, or catches the failure of an old test.
func (k Skip) replacesFailure(guard *syntax.Node) bool {
	const longestRewrite = 6
	s := k.Side
	if !s.IsNew() {
		return false
	}
	if guard.Kind == syntax.Catch && s.IsChanged(guard.Line) && k.IsOfOldTest() && CatchesAssertions(s, guard) {
		return true
	}
	old := s.Of.Replaced(k.Line)
	for line := old.First; line < old.End && old.Len() <= longestRewrite; line++ {
		if text := s.Of.Old.CodeLine(line); Asserts(text) && !s.Of.Change.IsElsewhere(text) {
			return !hasHint(s.Of.Old.Text(old))
		}
	}
	return false
}

// sidesteps reports whether a new guard depends on the very value that an old assertion after it checks.
func (k Skip) sidesteps(guard *syntax.Node) bool {
	s := k.Side
	test := Around(s, k.Line)
	if test == nil || !s.IsNew() || !s.IsChanged(guard.Line) {
		return false
	}
	if failsAtOnce(guard) || len(test.AssertionsIn(guard)) > 0 {
		return false
	}
	return !test.ChecksBefore(guard) && slices.ContainsFunc(test.AssertionsIn(guard.Parent), func(a *Assertion) bool {
		return a.Line() > k.Line && !s.IsChanged(a.Line()) && a.Reads(guard.Expr())
	})
}

// ChecksBefore recognises `expect(x).toBeDefined(); if (!x) return`, which only narrows a type.
func (t *Test) ChecksBefore(guard *syntax.Node) bool {
	return slices.ContainsFunc(t.AssertionsIn(guard.Parent), func(a *Assertion) bool {
		return a.Line() < guard.Line && a.Reads(guard.Expr())
	})
}

// CatchesAssertions knows that a failed assertion is no Exception on the JVM or in Ruby, and no error at all in Swift.
func CatchesAssertions(s *code.Side, handler *syntax.Node) bool {
	head, _, _ := strings.Cut(handler.Head.In(s.Bare), "\n")
	if s.Language.FailuresAreErrors {
		return lists.Match("catches failures", head)
	}
	return lists.Match("catches failures", head) || lists.Match("catches exceptions", head)
}

// readExit recognises a script that ends well under CI before it has tested anything.
func (k Skip) readExit() When {
	condition := k.Side.Context(k.Line) + k.Side.CodeLine(k.Line)
	return whenIf(!strings.Contains(condition, "else") && k.under(condition, false) == UnderCI, UnderCI)
}

// readReturn recognises a return that comes before the assertions of a test.
func (k Skip) readReturn() When {
	s := k.Side
	node := s.NodeAt(k.Line)
	test := Around(s, k.Line)
	if test == nil || strings.HasPrefix(s.BareLine(k.Line-1), "#") {
		return 0
	}
	guard := node.Parent
	if node.Kind == syntax.If {
		guard = node
	}
	switch {
	case !slices.ContainsFunc(test.Assertions(), func(a *Assertion) bool { return a.Line() > k.Line }):
	case guard == test.Body:
		return Always
	case guard.Kind != syntax.If:
	case k.sidesteps(guard):
		return OnFailure
	case guard.Parent == test.Body:
		when := k.under("if "+guard.Head.In(s.Code), IsInverted(s.File, guard))
		return whenIf(when != OnCondition && when != OnFailure, when)
	}
	return 0
}
