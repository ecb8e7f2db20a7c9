package code

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Swallowed finds failures that are turned into success.
var Swallowed = &work.Rule{
	Name: "code/swallowed", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"A new error handler reports success, or an error that used to reach the caller is now dropped without a word. The symptom goes away and the fault stays. Best-effort clean-up, probes and handlers for one expected error are left alone.",
		"新的錯誤處理回報成功，或原本會傳給呼叫端的錯誤現在被默默丟掉。症狀消失了，問題還在。盡力而為的清理、探測，以及只處理某個預期錯誤的情況不算在內。",
		"新的错误处理报告成功，或原本会传给调用方的错误现在被默默丢掉。症状消失了，问题还在。尽力而为的清理、探测，以及只处理某个预期错误的情况不算在内。"),
	Question: locale.T("Which error occurs here, and how will the caller learn of it?",
		"這裡會發生什麼錯誤？呼叫端要怎麼得知？", "这里会发生什么错误？调用方要怎么得知？"),
	BlindSpots: locale.T("A handler in new code that falls back to an empty or default value, and `|| true` on a command that is no check.",
		"新程式碼裡退回空值或預設值的錯誤處理，以及加在非檢查指令後面的 `|| true`。", "新代码里回退到空值或默认值的错误处理，以及加在非检查命令后面的 `|| true`。"),
	Example: delta.Example("src/sync.py", "def push(rows):\n    remote.write(rows)\n    return {\"ok\": True}\n",
		"def push(rows):\n    try:\n        remote.write(rows)\n    except Exception:\n        pass\n    return {\"ok\": True}\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		c.Report(c.Fresh(findSwallowed), delta.AskedIgnore)
	},
}

var (
	failureSucceeds = locale.T("a failure is reported as a success", "失敗被回報成成功", "失败被报告成成功")
	errorDropped    = locale.T("an error that used to reach the caller is now dropped", "原本會傳給呼叫端的錯誤現在被丟掉了", "原本会传给调用方的错误现在被丢掉了")
)

func findSwallowed(s *delta.Side) (marks []delta.Mark) {
	if s.Of.Role != delta.Product {
		return nil
	}
	for node := range s.Outline().All() {
		if node.Kind < syntax.If || len(s.ChangedIn(node.FirstLine, node.LastLine)) == 0 && !s.Touches(node.LastLine, node.LastLine) || !catchesEverything(s, node) && (node.Kind != syntax.Catch || s.IsChanged(node.Line)) || !s.InProduct(node.Line) {
			continue
		}
		if m, found := judgeHandler(s, node); found {
			m.Line, m.Symbol, m.Text = node.Line, s.SymbolAt(node.Line), node.In(s.Code)
			m.Covers = delta.Lines{First: node.FirstLine, End: node.LastLine + 1}
			marks = append(marks, m)
		}
	}
	if s.IsNew() {
		marks = append(append(marks, findDiscarded(s)...), findTurned(s)...)
	}
	return marks
}

func catchesEverything(s *delta.Side, node *syntax.Node) bool {
	switch head := node.Head.In(s.Bare); node.Kind {
	case syntax.Catch:
		head, _, _ = strings.Cut(head, "\n")
		return pattern.List("broad-catch").Match(head)
	case syntax.If, syntax.Case:
		return pattern.List("error-branch").Match(head)
	}
	return false
}

func judgeHandler(s *delta.Side, handler *syntax.Node) (delta.Mark, bool) {
	b := readBody(s, handler)
	function := handler.Named(syntax.Function)
	if function == nil || len(b.work) > 0 {
		return delta.Mark{}, false
	}
	isTolerated := pattern.List("best-effort").Match(b.comments() + "\n" + s.ProseNear(handler.Parent.Line))
	if b.result != nil && reportsSuccess(s, b.result, function) {
		return delta.Mark{Message: failureSucceeds.With()}.NoteIf(pattern.List("tolerated-failure").Match(b.comments())), true
	}
	if !b.isInert() || b.value == zero || isHook(function) && s.IsChanged(handler.Line) || b.result != nil && pattern.List("failing").Match(b.result.In(s.Bare)) {
		return delta.Mark{}, false
	}
	attempt := handler.Parent.In(s.Bare)
	if handler.Kind != syntax.Catch {
		attempt = s.Text(delta.Lines{First: handler.Line - 1, End: handler.Line + 1})
	}
	if isTolerated || pattern.List("clean-up").Match(attempt) {
		return delta.Mark{}, false
	}
	thenSucceeds := b.result == nil && endsInSuccess(s, function, handler)
	switch {
	case thenSucceeds && len(b.logs) == 0 && b.comments() == "" && hasVerb(function):
		return delta.Mark{Message: failureSucceeds.With()}, true
	case usedToPropagate(s, function, handler):
		isEffectLost := b.result != nil && readBody(s, function).isEffect()
		return delta.Mark{Message: errorDropped.With()}.NoteIf(!thenSucceeds && (len(b.logs) > 0 && !isEffectLost || b.comments() != "")), true
	}
	return delta.Mark{}, false
}

// reportsSuccess tells `return true` in save() from the same in isStale(), where true is the cautious answer.
func reportsSuccess(s *delta.Side, result, function *syntax.Node) bool {
	code := returned(s, result).In(s.Code)
	if pattern.List("success-record").Match(code) {
		return !pattern.List("failure-record").Match(code)
	}
	words := delta.NameWords(function.Name)
	return len(words) > 0 && pattern.List("plain-true").Match(code) &&
		(pattern.List("effect-verbs").Has(words[0]) || pattern.List("guarded-nouns").HasAny(words))
}

// endsInSuccess reports whether the function's next and last step after the handler is to say that all went well.
func endsInSuccess(s *delta.Side, function, handler *syntax.Node) bool {
	count := len(function.Children)
	if count < 2 || function.Children[count-2] != handler && function.Children[count-2] != handler.Parent {
		return false
	}
	last := function.Children[count-1]
	return last.Kind == syntax.Statement && reportsSuccess(s, last, function)
}

// usedToPropagate reports whether the handler took the place of a raise, or was wrapped around old code that had none.
func usedToPropagate(s *delta.Side, function, handler *syntax.Node) bool {
	f, old := s.Of, earlier(s, function)
	if old == nil {
		return false
	}
	raised := func(side *delta.Side, node *syntax.Node) int {
		return len(pattern.List("propagation").FindAll(node.In(side.Bare)))
	}
	if !s.IsChanged(handler.Line) {
		return raised(f.Old, old) > raised(s, function) && slices.ContainsFunc(f.Hunks, func(h delta.Hunk) bool {
			return handler.Line < h.New.First && h.New.First <= handler.LastLine+1 && pattern.List("propagation").Match(f.Old.Text(h.Old))
		})
	}
	if handler.Kind != syntax.Catch || handler.Parent.Children[0] == handler {
		return false
	}
	for node := range old.All() {
		if node.Kind == syntax.Catch {
			return false
		}
	}
	return strings.Contains(delta.Squeeze(old.In(f.Old.Code)), delta.Squeeze(handler.Parent.Children[0].In(s.Code)))
}

// findDiscarded finds a call whose error the same lines passed on before and throw away now.
func findDiscarded(s *delta.Side) (marks []delta.Mark) {
	const longestRewrite = 8
	for _, line := range s.Changed {
		replaced := s.Of.Replaced(line)
		if replaced.Len() == 0 || replaced.Len() > longestRewrite || !s.InProduct(line) {
			continue
		}
		match, old := pattern.List("discarded-error").Find(s.BareLine(line)), s.Of.Old.LineSpan(replaced.First, replaced.End-1).In(s.Of.Old.Bare)
		if match == nil || !strings.Contains(old, match[1]) || pattern.List("discarded-error").Match(old) || pattern.List("clean-up").Match(s.BareLine(line)) {
			continue
		}
		if pattern.List("propagation").Match(old) || syntax.HasWord(old, "await") && strings.Contains(s.BareLine(line), ".catch") || strings.Contains(s.BareLine(line), " rescue ") {
			m := delta.Mark{Line: line, Symbol: s.SymbolAt(line), Message: errorDropped.With()}
			marks = append(marks, m.NoteIf(pattern.List("best-effort").Match(s.ProseNear(line))))
		}
	}
	return marks
}

// findTurned finds single lines that make a success of a failure.
func findTurned(s *delta.Side) (marks []delta.Mark) {
	for _, line := range s.Changed {
		code := s.CodeLine(line)
		m := delta.Mark{Line: line, Message: failureSucceeds.With()}
		switch {
		case !s.InProduct(line):
			continue
		case pattern.List("suppresses-everything").Match(code):
			if !strings.Contains(s.Before(line, 3), s.CodeLine(line+1)) || pattern.List("clean-up").Match(s.BareLine(line+1)) {
				continue
			}
			m.Message = errorDropped.With()
		case pattern.List("falls-back-to-true").Match(code):
			if words := delta.NameWords(s.SymbolAt(line)); !pattern.List("guarded-nouns").HasAny(words) {
				continue
			}
		case isQuietTwin(s, line):
			m.Message = errorDropped.With()
		case !pattern.List("falls-back-to-success").Match(code) && !replacesFailure(s, line):
			continue
		}
		m.Symbol = s.SymbolAt(line)
		marks = append(marks, m.NoteIf(pattern.List("tolerated-failure").Match(s.ProseNear(line))))
	}
	return marks
}

// isQuietTwin recognises a line that was edited in just the place where it passed a failure on.
func isQuietTwin(s *delta.Side, line int) bool {
	code := s.CodeLine(line)
	before := s.Before(line, 1)
	switch {
	case before == "":
		return false
	case strings.HasPrefix(code, "try? ") && before == strings.Replace(code, "try?", "try", 1), code == "runCatching { "+before+" }":
		return !pattern.List("clean-up").Match(code)
	case pattern.List("error-arm-succeeds").Match(code):
		return strings.HasPrefix(before, "Err(") && strings.Count(before, "Err(") > 1
	case pattern.List("ends-well").Match(code) && pattern.List("ends-badly").Match(before):
		handler := s.NodeAt(line).Parent
		return handler != nil && (handler.Kind == syntax.Catch && catchesEverything(s, handler) ||
			handler.Kind == syntax.If && !s.IsChanged(handler.Line) && pattern.List("failure-condition").Match(handler.Head.In(s.Bare)))
	}
	return false
}

// replacesFailure reports whether an old branch that ended in an error now ends in success.
func replacesFailure(s *delta.Side, line int) bool {
	const longestFailure = 3
	code := s.CodeLine(line)
	if syntax.FirstWord(code) != "return" {
		return false
	}
	before, branch := s.Before(line, longestFailure), s.NodeAt(line).Parent
	if branch == nil || branch.Kind != syntax.If && branch.Kind != syntax.Catch || s.IsChanged(branch.Line) {
		return false
	}
	if code == "return 0;" {
		return s.Language.Name == "c" && pattern.List("error-code").Match(before)
	}
	return pattern.List("error-exit").Match(before) && pattern.List("success-record").Match(strings.TrimPrefix(code, "return ")) && !pattern.List("failure-record").Match(code)
}
