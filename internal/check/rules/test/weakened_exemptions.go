package test

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/suite"
	"onscope/internal/text/locale"
)

var checkMoved = code.Exemption{
	Name: "moved",
	Reason: locale.T("The assertion is elsewhere now, or the test calls a helper that may make it.",
		"斷言搬到了別處，或測試改為呼叫可能會做這項檢查的輔助函式。", "断言移到了别处，或测试改为调用可能会做这项检查的辅助函数。"),
	Applies: on(func(w weakening) bool {
		if w.revision == nil {
			return false
		}
		if isInNewTest(w.dropped) {
			return true
		}
		first, _, _ := strings.Cut(w.was, "\n")
		before := w.revision.Old.Calls()
		isNewCall := func(name string) bool { return !slices.Contains(before, name) }
		return w.side.Of.Change.IsElsewhere(first) || slices.ContainsFunc(w.revision.New.Calls(), isNewCall)
	}),
}

// isInNewTest recognises a test that was split in two, where the variables may have other names.
func isInNewTest(dropped *suite.Assertion) bool {
	f := dropped.Test.Side.Of
	isSame := func(a *suite.Assertion) bool {
		return a.Relation == dropped.Relation && a.Expected.String() == dropped.Expected.String()
	}
	return slices.ContainsFunc(suite.Of(f.Change.Pass).Gained, func(now *suite.Test) bool {
		isSplitOff := now.Side == f.New && now.Node.Line <= f.NewLine(dropped.Test.Node.LastLine)
		return isSplitOff && slices.ContainsFunc(now.Assertions(), isSame)
	})
}

var featureRemoved = code.Exemption{
	Name: "feature-removed", Reason: wentWithFeature,
	Applies: on(func(w weakening) bool { return productOf(w.side).Removed(w.was) }),
}

// Code that changes is a reason for another value, but hardly for accepting any value.
var subjectChanged = code.Exemption{
	Name: "subject-changed", Notes: true, Reason: followsSubject,
	Applies: on(func(w weakening) bool {
		product := productOf(w.side)
		reach := product.Reach(w.side, w.test)
		if reach > suite.Unreached && product.Reduced(w.was) {
			return true
		}
		return reach == suite.Reached && w.slack < suite.Drastic
	}),
}

var slight = code.Exemption{
	Name: "slight", Notes: true,
	Reason: locale.T("It only allows for rounding, or for what surrounds a text.",
		"它只是容許捨入誤差，或容許文字前後有其他內容。", "它只是容许舍入误差，或容许文本前后有其他内容。"),
	Applies: on(func(w weakening) bool { return w.slack == suite.Slight }),
}
