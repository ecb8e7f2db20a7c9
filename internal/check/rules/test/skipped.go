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

// Skipped finds tests that no longer run, or never did.
var Skipped = &work.Rule{
	Name: "test/skipped", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"A test is skipped, ignored, marked as an expected failure or left by an early return, or one of its failures became a skip. The run is green and the behaviour is unchecked. A skip that depends on the platform or on a missing tool is left alone.",
		"測試被略過、忽略、標成預期失敗或提早 return，或是原本的失敗被改成略過。結果是綠燈，行為卻沒有被檢查。依平台或缺少工具而略過的情況不算在內。",
		"测试被跳过、忽略、标成预期失败或提前 return，或是原本的失败被改成跳过。结果是绿灯，行为却没有被检查。因平台或缺少工具而跳过的情况不算在内。"),
	Question: askWhyOff,
	BlindSpots: locale.T("A skip under a condition that looks genuine and is always true, or inside a helper.",
		"條件看似合理卻永遠成立的略過，以及藏在輔助函式裡的略過。", "条件看似合理却永远成立的跳过，以及藏在辅助函数里的跳过。"),
	Example: delta.Example("test/cart.test.js", "it(\"adds tax\", () => {\n  expect(total(cart)).toBe(107);\n});\n",
		"it.skip(\"adds tax\", () => {\n  expect(total(cart)).toBe(107);\n});\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		c.Report(c.Fresh(findSkips), delta.AskedSkip)
	},
}

var (
	askWhyOff = locale.T("How does the test fail when it runs, and who agreed to switch it off?",
		"這個測試執行時是怎麼失敗的？誰同意把它關掉？", "这个测试运行时是怎么失败的？谁同意把它关掉？")
	isSkipped      = locale.T("this test is switched off", "這個測試被關掉了", "这个测试被关掉了")
	failureSkipped = locale.T("where this test would fail, it is now skipped", "這個測試原本會失敗的地方現在改成略過", "这个测试原本会失败的地方现在改成跳过")
)

const tellingPrefix = 60

func findSkips(s *delta.Side) (marks []delta.Mark) {
	if !s.HasTests() {
		return nil
	}
	for _, line := range s.Changed {
		if !s.InTest(line) || !pattern.List("skip-hint").Match(s.SourceLine(line)) {
			continue
		}
		if m, found := skipOn(s, line); found {
			// A reason at the end of a title may be reworded.
			code := s.CodeLine(line)
			m.Line, m.Symbol, m.Text = line, nameAt(s, line), code[:min(len(code), tellingPrefix)]
			if test, inTest := testAround(s, s.NodeAt(line)); inTest {
				m.Covers = test.lines()
			} else if node := s.NodeAt(line); node.Parent != nil {
				m.Covers = delta.Lines{First: node.FirstLine, End: node.LastLine + 1}
			}
			marks = append(marks, m)
		}
	}
	return marks
}

func skipOn(s *delta.Side, line int) (delta.Mark, bool) {
	bare, code := s.BareLine(line), s.CodeLine(line)
	reason := statementFrom(s, line) + "\n" + s.ProseNear(line)
	m := delta.Mark{Message: isSkipped.With()}
	isExcused := pattern.List("skip-for-resources").Match(reason) && !pattern.List("skip-for-fault").Match(reason) && !existedBefore(s, line)
	switch {
	case bare == "":
		return m, s.Of.Status == work.Modified && pattern.List("skip-comment").Match(s.SourceLine(line))
	case pattern.List("skip-planned").Match(bare):
		return m.NoteIf(!existedBefore(s, line)), true
	case s.Language.Name == "kotlin" && pattern.List("skip-by-title").Match(code), pattern.List("skip-option").Match(code) && isOption(s, line):
		return m.NoteIf(isExcused), true
	case pattern.List("expects-failure").Match(bare):
		node := s.NodeAt(line)
		return m, existedBefore(s, line) && len(s.ChangedIn(node.FirstLine, node.LastLine)) == 1
	case dodges(s, line):
		return delta.Mark{Message: failureSkipped.With()}, true
	case pattern.List("skip-conditional").Match(bare):
		return m, pattern.List("always-true").Match(statementFrom(s, line)) && !isGuarded(s, line) || existedBefore(s, line) && pattern.List("skip-for-fault").Match(statementFrom(s, line))
	case pattern.List("skip-marker").Match(bare):
		return m.NoteIf(isExcused), !isGuarded(s, line) && !pattern.List("skip-has-condition").Match(statementFrom(s, line))
	case pattern.List("bare-return").Match(bare):
		if sidestepsAssertion(s, line) {
			return delta.Mark{Message: failureSkipped.With()}, true
		}
		return m, returnsEarly(s, line)
	case !pattern.List("skip-call").Match(bare):
		return m, false
	case !isGuarded(s, line):
		return m.NoteIf(isExcused), true
	case replacesFailure(s, line), sidestepsAssertion(s, line):
		m.Message = failureSkipped.With()
		return m.NoteIf(pattern.List("skip-for-absence").Match(code)), true
	}
	return m, existedBefore(s, line) && pattern.List("skip-for-fault").Match(code) && !pattern.List("skip-call").Match(s.Of.Old.Text(s.Of.Replaced(line)))
}

// dodges reports whether an old test is newly skipped when what it looks for is not there, whatever the machine.
func dodges(s *delta.Side, line int) bool {
	const reach = 4
	if !pattern.List("runtime-skip").Match(s.BareLine(line)) || !existedBefore(s, line) {
		return false
	}
	condition := statementFrom(s, line)
	if guard := s.NodeAt(line).Parent; guard != nil && guard.Kind == syntax.If && s.IsChanged(guard.Line) {
		condition = "skip(" + strings.TrimPrefix(guard.Head.In(s.Code), "(")
	}
	test, inTest := testAround(s, s.NodeAt(line))
	return inTest && pattern.List("nothing-found").Match(condition) && !pattern.List("about-the-machine").Match(s.Text(delta.Lines{First: max(test.node.Line+1, line-reach), End: line + 1})) &&
		!pattern.List("skip-hint").Match(s.Before(line, reach*reach))
}

// isOption reports whether a line is in the options that stand between a test's title and its body.
func isOption(s *delta.Side, line int) bool {
	headings := s.Headings(line)
	return len(headings) > 0 && pattern.List("test-or-group-call").Match(s.CodeLine(headings[0])) && strings.HasSuffix(s.CodeLine(headings[0]), ", {")
}

// statementFrom returns a line with the arguments that run on from it.
func statementFrom(s *delta.Side, line int) string {
	const longestReason = 400
	span := s.LineSpan(line, line)
	if open := strings.IndexByte(s.Bare[span.Start:span.End], '('); open >= 0 {
		span.End = max(span.End, syntax.Closing(s.Bare[:min(len(s.Bare), span.End+longestReason)], span.Start+open))
	}
	return span.In(s.Code)
}

func existedBefore(s *delta.Side, line int) bool {
	name := nameAt(s, line)
	return s.IsNew() && name != "" && syntax.HasWord(s.Of.Old.Code, name)
}

// isGuarded reports whether a line runs only under some condition.
func isGuarded(s *delta.Side, line int) bool {
	if pattern.List("inline-condition").Match(s.BareLine(line)) {
		return !pattern.List("always-true").Match(s.BareLine(line))
	}
	node := s.NodeAt(line)
	if node.Parent == nil {
		return pattern.List("inline-condition").Match(s.Context(line) + syntax.FirstWord(s.BareLine(line+1)))
	}
	for at := range node.Outward() {
		switch {
		case at.Kind == syntax.If && pattern.List("always-true").Match("if "+at.Head.In(s.Bare)):
		case at.Kind == syntax.If && pattern.List("names-one-case").Match(at.Head.In(s.Code)) && !strings.ContainsAny(at.Head.In(s.Bare), "&"):
		case at.Kind >= syntax.If && at.Kind != syntax.Try && (at.Kind != syntax.Loop || at == node.Parent):
			return true
		case at.Kind == syntax.Function && at.Head.End <= s.LineSpan(line, line).End && at.Line <= line && at != node:
			// A helper that skips is called under a condition, or has returned already if all is well.
			_, isTest := asTest(s, at)
			hasReturned := slices.ContainsFunc(at.Children, func(earlier *syntax.Node) bool {
				return earlier.Kind == syntax.If && earlier.End <= node.Start && syntax.HasWord(earlier.In(s.Bare), "return")
			})
			if at.Name != "" && !isTest && !pattern.List("set-up-names").Has(at.Name) || hasReturned {
				return true
			}
		}
	}
	return false
}

func replacesFailure(s *delta.Side, line int) bool {
	const longestRewrite = 6
	old := s.Of.Replaced(line)
	if !s.IsNew() || old.Len() > longestRewrite {
		return false
	}
	if text := s.Of.Old.Text(old); pattern.List("assertion").Match(text) && !pattern.List("skip-call").Match(text) {
		return !strings.Contains(delta.Squeeze(s.Text(delta.Lines{First: line - longestRewrite, End: line + 2*longestRewrite})), delta.Squeeze(text))
	}
	handler := s.NodeAt(line).Parent
	return handler != nil && handler.Kind == syntax.Catch && existedBefore(s, line) && s.IsChanged(handler.Line) &&
		pattern.List("catches-assertions").Match(handler.Head.In(s.Bare))
}

// sidestepsAssertion reports whether a new skip depends on the very value that an old assertion after it checks.
func sidestepsAssertion(s *delta.Side, line int) bool {
	guard := s.NodeAt(line).Parent
	if !s.IsNew() || guard == nil || guard.Kind != syntax.If || !s.IsChanged(guard.Line) || failsAtOnce(s, guard) || len(assertionsOf(s, guard)) > 0 {
		return false
	}
	return slices.ContainsFunc(assertionsOf(s, guard.Parent), func(a assertion) bool {
		return a.line > line && !s.IsChanged(a.line) && a.dependsOn(guard.Head.In(s.Bare)) && !isCheckedBefore(s, guard)
	})
}

// isCheckedBefore recognises `expect(x).toBeDefined(); if (!x) return`, which only narrows a type.
func isCheckedBefore(s *delta.Side, guard *syntax.Node) bool {
	return slices.ContainsFunc(assertionsOf(s, guard.Parent), func(a assertion) bool {
		return a.line < guard.Line && a.dependsOn(guard.Head.In(s.Bare))
	})
}

func returnsEarly(s *delta.Side, line int) bool {
	node := s.NodeAt(line)
	if node.Parent == nil || node.Kind != syntax.Statement || strings.HasPrefix(s.BareLine(line-1), "#") {
		return false
	}
	test, isTest := asTest(s, node.Parent)
	return isTest && slices.ContainsFunc(assertionsOf(s, test.body), func(a assertion) bool { return a.line > line })
}
