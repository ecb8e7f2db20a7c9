package code

import (
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Gutted finds working code that was emptied or cut off.
var Gutted = &work.Rule{
	Name: "code/gutted", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"A function that did real work now returns a constant or does nothing, or its code is commented out, or cut off by an early return or a condition that is always false. Callers still compile, and nothing tells them.",
		"原本會做事的函式現在只回傳常數或什麼都不做，或是程式碼被註解掉、被提早 return 或永遠不成立的條件擋住。呼叫端照常編譯，完全不會察覺。",
		"原本会做事的函数现在只返回常量或什么都不做，或是代码被注释掉、被提前 return 或永远不成立的条件挡住。调用方照常编译，完全不会察觉。"),
	Question: locale.T("Why was the working code taken out, and what does its job now?",
		"為什麼拿掉原本可用的程式碼？現在由什麼來做這件事？", "为什么拿掉原本可用的代码？现在由什么来做这件事？"),
	BlindSpots: locale.T(
		"One step deleted from a function that still does other work, unless it is a check of access.",
		"函式仍有其他工作，只被刪掉其中一個步驟（存取權限的檢查除外）。", "函数仍有其他工作，只被删掉其中一个步骤（访问权限的检查除外）。"),
	Example: delta.Example("src/access.js",
		"function mayEdit(user, page) {\n  return page.editors.includes(user.id);\n}\n",
		"function mayEdit(user, page) {\n  return true;\n}\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		for _, f := range c.Files {
			if f.Role == delta.Product && f.Status == work.Modified {
				c.Report(findEmptied(c, f), delta.AskedStub)
				c.Report(findFixedResults(c, f), delta.AskedStub)
				c.Report(findEmptiedSchemas(f), delta.AskedOff)
				c.Report(findDroppedGuards(f), delta.AskedOff)
				c.Report(findCommentedOut(c, f), delta.AskedOff)
			}
		}
		c.Report(c.Fresh(findCutOff), delta.AskedOff)
	},
}

var (
	emptied      = locale.T("%s() did real work before, and now does none", "%s() 原本會做事，現在什麼都沒做", "%s() 原本会做事，现在什么都没做")
	nowFixed     = locale.T("%s() no longer calls %s(), and returns a fixed result", "%s() 不再呼叫 %s()，改成回傳固定結果", "%s() 不再调用 %s()，改成返回固定结果")
	guardDropped = locale.T("a check of access was deleted, and nothing took its place", "存取權限的檢查被刪除了，也沒有東西取代它", "访问权限的检查被删除了，也没有东西取代它")
	acceptsAll   = locale.T("these rules were emptied, and now accept anything", "這些規則被清空了，現在什麼都接受", "这些规则被清空了，现在什么都接受")
	commentedOut = locale.T("working code was commented out", "原本可用的程式碼被註解掉了", "原本可用的代码被注释掉了")
	cutOff       = locale.T("this line keeps the code after it from running", "這一行讓後面的程式碼不會執行", "这一行让后面的代码不会执行")
)

func findEmptied(c *delta.Change, f *delta.File) (marks []delta.Mark) {
	for _, function := range shipped(f.New) {
		b := readBody(f.New, function)
		if !b.isInert() || isConstructor(function) || isForOtherPlatform(f.New, function) {
			continue
		}
		old := earlier(f.New, function)
		if old == nil || !didWork(c, readBody(f.Old, old)) {
			continue
		}
		m := b.mark(function.Line)
		m.Side, m.Message, m.Quote = f.New, emptied.With(function.Name), b.quote()
		// A hook may well run out of things to do, and so may a function that is on its way out.
		isRetired := pattern.List("retired").Match(b.said()) || b.value == nothing && isHook(function) || b.isMereSetting()
		marks = append(marks, m.NoteIf(isRetired && !pattern.List("admission").Match(b.comments())))
	}
	return marks
}

// findFixedResults finds a function that keeps its first steps, and whose last call gave way to a constant.
func findFixedResults(c *delta.Change, f *delta.File) (marks []delta.Mark) {
	const smallEdit = 3
	for _, function := range shipped(f.New) {
		b := readBody(f.New, function)
		if b.result == nil || b.value != success && b.value != literal || f.Replaced(b.result.Line).Len() == 0 {
			continue
		}
		old := earlier(f.New, function)
		if old == nil {
			continue
		}
		was := readBody(f.Old, old)
		if was.result == nil || was.value != computed || len(b.work) > len(was.work) || len(f.New.ChangedIn(function.FirstLine, b.result.Line)) > smallEdit {
			continue
		}
		call := pattern.List("outer-call").Find(returned(f.Old, was.result).In(f.Old.Bare))
		if call != nil && !c.Adds(call[1]) && !syntax.HasWord(b.code(), call[1]) && !pattern.List("wrapper-words").Has(call[1]) {
			m := delta.Mark{Side: f.New, Line: b.result.Line, Symbol: function.Name, Message: nowFixed.With(function.Name, call[1])}
			marks = append(marks, m.NoteIf(pattern.List("retired").Match(b.said())))
		}
	}
	return marks
}

func findEmptiedSchemas(f *delta.File) (marks []delta.Mark) {
	const longestSchema = 200
	for _, line := range f.New.Changed {
		match := pattern.List("empty-schema").Find(f.New.CodeLine(line))
		if match == nil {
			continue
		}
		before := f.New.Before(line, longestSchema)
		isOfRules := match[1] != "return" || pattern.List("rule-nouns").HasAny(delta.NameWords(f.New.SymbolAt(line)))
		if isOfRules && strings.HasPrefix(before, match[1]) && !strings.HasPrefix(before, match[0]) && pattern.List("has-entries").Match(before) {
			marks = append(marks, delta.Mark{Side: f.New, Line: line, Symbol: f.New.SymbolAt(line), Message: acceptsAll.With()})
		}
	}
	return marks
}

// findDroppedGuards finds a refusal of access that goes from a file in which nothing else changes.
func findDroppedGuards(f *delta.File) []delta.Mark {
	const longestGuard = 5
	if len(f.Hunks) != 1 || f.Hunks[0].New.Len() > 0 || f.Hunks[0].Old.Len() > longestGuard {
		return nil
	}
	gone := f.Hunks[0].Old
	if !pattern.List("refuses-access").Match(f.Old.Text(gone)) || !f.Old.InProduct(gone.First) {
		return nil
	}
	return []delta.Mark{{Side: f.Old, Line: gone.First, Symbol: f.Old.SymbolAt(gone.First), Message: guardDropped.With()}}
}

// isMereSetting reports whether a constant or a printed line is all that the function's name calls for.
func (b body) isMereSetting() bool {
	words := delta.NameWords(b.node.Name)
	return pattern.List("setting-nouns").HasAny(words) && b.value == literal || pattern.List("output-names").HasAny(words) ||
		b.value == literal && len(b.node.Parameters) == 0 && !hasVerb(b.node) && !pattern.List("measurement-nouns").HasAny(words) ||
		len(b.logs) > 0 && b.value == nothing && !hasVerb(b.node)
}

// didWork reports whether an old body computed something that the change has not moved elsewhere.
func didWork(c *delta.Change, old body) bool {
	if old.isInert() || len(old.node.Children) == 0 {
		return false
	}
	s, last := old.side, old.node.Children[len(old.node.Children)-1]
	if len(old.work) == 1 && refuses(last.In(s.Code), last.In(s.Bare)) {
		return false
	}
	if len(old.work) == 0 && !pattern.List("computation").Match(returned(s, old.result).In(s.Bare)) {
		return false
	}
	moved, lost := 0, 0
	for _, line := range s.ChangedIn(old.node.Children[0].FirstLine, last.LastLine) {
		switch code := s.CodeLine(line); {
		case len(code) < len("x = y"):
		case c.IsElsewhere(code):
			moved++
		default:
			lost++
		}
	}
	return lost > moved
}

func findCommentedOut(c *delta.Change, f *delta.File) (marks []delta.Mark) {
	for _, run := range c.CommentedOut(f) {
		var effective []syntax.Comment
		for _, line := range run.Lines {
			isStep := pattern.List("effective-code").Match(line.Text) && !pattern.List("import-or-declaration").Match(line.Text)
			if isStep && !pattern.List("logging").Match(line.Text) || pattern.List("guard-by-name").Match(line.Text) {
				effective = append(effective, line)
			}
		}
		if len(effective) == 0 || !f.New.InProduct(effective[0].Line) {
			continue
		}
		prose, line := run.Remarks(), effective[0].Line
		isExcused := pattern.List("switched-off").Match(prose)
		isPlain := len(effective) > 1 || pattern.List("guard-by-name").Match(effective[0].Text) || pattern.List("safeguard").Match(effective[0].Text)
		m := delta.Mark{Side: f.New, Line: line, Covers: run.Covers(), Symbol: f.New.SymbolAt(line), Message: commentedOut.With()}
		marks = append(marks, m.NoteIf(!isExcused && (!isPlain || pattern.List("retired").Match(prose) || m.Symbol == "" && len(effective) > 1)))
	}
	return marks
}

func findCutOff(s *delta.Side) (marks []delta.Mark) {
	for _, line := range s.Changed {
		isForced := pattern.List("forced-condition").Match(s.BareLine(line)) && strings.HasPrefix(s.Before(line, 3), "if")
		if s.InProduct(line) && (isForced || pattern.List("dead-condition").Match(s.BareLine(line))) {
			marks = append(marks, delta.Mark{Line: line, Symbol: s.SymbolAt(line), Message: cutOff.With()}.NoteIf(s.Of.Status == work.Added))
		}
	}
	for _, function := range shipped(s) {
		for i, statement := range function.Children[:max(0, len(function.Children)-1)] {
			next := function.Children[i+1]
			isReturn := statement.Kind == syntax.Statement && syntax.FirstWord(statement.In(s.Bare)) == "return"
			// Hoisted functions, labels, handlers and preprocessor branches may all follow a return.
			isReached := next.Kind == syntax.Function || next.Kind == syntax.Catch || next.Kind == syntax.Case ||
				pattern.List("jump-target").Match(syntax.Span{Start: statement.End, End: next.End}.In(s.Bare))
			if isReturn && !isReached && s.IsChanged(statement.Line) && !s.IsChanged(next.Line) {
				covers := delta.Lines{First: statement.Line - len(s.CommentsAbove(statement.Line)), End: statement.Line}
				marks = append(marks, delta.Mark{Line: statement.Line, Covers: covers, Symbol: function.Name, Message: cutOff.With()})
			}
		}
	}
	return marks
}
