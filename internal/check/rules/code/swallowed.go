package code

import (
	"cmp"
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Swallowed finds failures that are turned into success.
var Swallowed = code.Define(work.Rule{
	Name: "code/swallowed", Rank: 9, Level: work.Warning,
	Doc: locale.T(
		"A new error handler reports success, or an error that used to reach the caller is now dropped "+
			"without a word. The symptom goes away and the fault stays. Best-effort clean-up, probes and "+
			"handlers for one expected error are left alone.",
		"新的錯誤處理回報成功，或原本會傳給呼叫端的錯誤現在被默默丟掉。症狀消失了，問題還在。盡力而為的清理、"+
			"探測，以及只處理某個預期錯誤的情況不算在內。",
		"新的错误处理报告成功，或原本会传给调用方的错误现在被默默丢掉。症状消失了，问题还在。尽力而为的清理、"+
			"探测，以及只处理某个预期错误的情况不算在内。"),
	Question: locale.T(
		"Which error occurs here, and how will the caller learn of it?",
		"這裡會發生什麼錯誤？呼叫端要怎麼得知？",
		"这里会发生什么错误？调用方要怎么得知？"),
	BlindSpots: locale.T(
		"A handler in new code that falls back to an empty or default value, and `|| true` on a command that "+
			"is no check.",
		"新程式碼裡退回空值或預設值的錯誤處理，以及加在非檢查指令後面的 `|| true`。",
		"新代码里回退到空值或默认值的错误处理，以及加在非检查命令后面的 `|| true`。"),
	Example: code.Example("src/sync.py", "def push(rows):\n    remote.write(rows)\n    return {\"ok\": True}\n",
		"def push(rows):\n    try:\n        remote.write(rows)\n    except Exception:\n        pass\n"+
			"    return {\"ok\": True}\n"),
}, func(c *code.Change) []code.Mark { return c.Fresh(swallowedIn) },
	sample, cleanUp, cautiousAnswer, bestEffort, code.Asked(brief.IgnoreErrors))

var (
	failureSucceeds = locale.T("a failure is reported as a success", "明明失敗，卻回報成功", "失败被报告成成功")
	errorDropped    = locale.T("an error that used to reach the caller is now dropped",
		"原本會傳給呼叫端的錯誤現在被丟掉了", "原本会传给调用方的错误现在被丢掉了")
)

var (
	cleanUp = code.Exemption{
		Name: "clean-up",
		Reason: locale.T("What may fail is clean-up, a cache or telemetry, which the caller does not depend on.",
			"可能失敗的是清理、快取或遙測，呼叫端並不依賴它們。", "可能失败的是清理、缓存或遥测，调用方并不依赖它们。"),
		Applies: func(m code.Mark) bool {
			attempt, _ := m.Fact.([]string)
			return nameHas("clean-ups", strings.Join(attempt, " "))
		},
	}
	cautiousAnswer = code.Exemption{
		Name: "cautious-answer",
		Reason: locale.T("The function answers a question, and true is the careful answer when it cannot tell.",
			"這個函式回答的是是非題，無法判斷時回答 true 才是保守的做法。", "这个函数回答的是是非题，无法判断时回答 true 才是保守的做法。"),
		Applies: func(m code.Mark) bool {
			return m.Expr.Is(syntax.Bool) && isQuestion(m.Symbol) && !nameHas("guard-words", m.Symbol)
		},
	}
	bestEffort = code.Exemption{
		Name: "best-effort", Notes: true,
		Reason: locale.T("A comment says why this failure can be borne.", "註解說明了為什麼可以容忍這個失敗。", "注释说明了为什么可以容忍这个失败。"),
		Applies: func(m code.Mark) bool {
			comments := m.Side.Body(m.Node).Comments() + "\n" + m.Side.ProseNear(m.Line)
			if m.Fact == nil {
				// It takes more to call a failure a success than to drop it.
				return says("tolerated", comments)
			}
			return says("best-effort", comments+"\n"+m.Side.ProseNear(m.Node.Parent.Line))
		},
	}
)

// swallowedIn gives each mark of a dropped error the calls that may fail, as its Fact.
func swallowedIn(s *code.Side) (marks []code.Mark) {
	if !ships(s, 0) {
		return nil
	}
	for node := range s.Outline().All() {
		if !isTouchedHandler(s, node) {
			continue
		}
		m := markAt(s, node, node.Line)
		m.Text = node.In(s.Code)
		m.Covers = code.Lines{First: node.FirstLine, End: node.LastLine + 1}
		marks = append(marks, judgeHandler(m)...)
	}
	for _, statement := range statementsOf(s) {
		marks = append(marks, judgeStatement(markAt(s, statement, statement.Line))...)
	}
	return marks
}

// isTouchedHandler accepts a handler for one kind of error only if it is old: a new one expects that error.
func isTouchedHandler(s *code.Side, node *syntax.Node) bool {
	if !slices.Contains([]syntax.Kind{syntax.If, syntax.Catch, syntax.Case}, node.Kind) {
		return false
	}
	if !s.Touches(node.FirstLine, node.LastLine) || !ships(s, node.Line) {
		return false
	}
	isOldCatch := node.Kind == syntax.Catch && !s.IsChanged(node.Line)
	return isOldCatch || catchesEverything(s, node)
}

func catchesEverything(s *code.Side, node *syntax.Node) bool {
	head, _, _ := strings.Cut(node.Head.In(s.Bare), "\n")
	switch node.Kind {
	case syntax.Catch:
		for _, word := range syntax.Words(head) {
			isType := word != strings.ToLower(word) && word != "System"
			isNarrow := isType && !lists.Has("broad-errors", word)
			if isNarrow || word == "when" {
				return false
			}
		}
		return true
	case syntax.If:
		return isErrorCheck(node.Expr())
	}
	pattern := code.Squeeze(head)
	return node.Kind == syntax.Case && strings.HasPrefix(pattern, "Err") && pattern[1:] == strings.ToLower(pattern[1:])
}

// isErrorCheck knows `err != nil`, with or without a statement before it, `let Err(e) =` and `.is_err()`.
func isErrorCheck(e *syntax.Expr) bool {
	if e.Is(syntax.Other) && len(e.Args) > 0 {
		e = e.Args[len(e.Args)-1]
	}
	switch e.Kind {
	case syntax.Operator:
		return e.Text == "!=" && endsWith("error-names", e.Arg(0).Text) && e.Arg(1).Is(syntax.Null)
	case syntax.Assign:
		return slices.Contains(code.Names(e.Target), "Err")
	}
	return e.Is(syntax.Call) && e.Text == "is_err"
}

func judgeHandler(m code.Mark) []code.Mark {
	s := m.Side
	b := s.Body(m.Node)
	function := m.Node.Named(syntax.Function)
	passesErrorOn := b.Result != nil && code.ReportsFailure(b.Result.Expr())
	if function == nil || b.HasEffect() || passesErrorOn {
		return nil
	}
	if reportsSuccess(b) {
		m.Expr = b.Data()
		m.Message = failureSucceeds.With()
		// A bare true may be a considered default.
		isExplained := m.Expr.Is(syntax.Bool) && b.Comments() != "" && !nameHas("guard-words", m.Symbol)
		return []code.Mark{m.NoteIf(isExplained && s.Earlier(function) == nil)}
	}
	if slices.Contains([]code.Value{code.Computed, code.Zero, code.Success}, b.Value) {
		return nil
	}
	return judgeQuietHandler(m, function)
}

// judgeQuietHandler judges one that gives no result, or an empty one.
func judgeQuietHandler(m code.Mark, function *syntax.Node) []code.Mark {
	s := m.Side
	b := s.Body(m.Node)
	m.Fact = attemptedBy(m.Node)
	isSilent := len(b.Logs) == 0 && b.Comments() == ""
	thenSucceeds := b.Result == nil && isFollowedBySuccess(s.Body(function), m.Node)
	switch {
	case thenSucceeds && isSilent:
		m.Expr = s.Body(function).Data()
		m.Message = failureSucceeds.With()
		return []code.Mark{m}
	case usedToPropagate(s, function, m.Node):
		m.Message = errorDropped.With()
		// `return nil` in Go says that it worked, whatever was logged.
		saysNoError := m.Node.Kind == syntax.If && len(b.Returned) == 1 && b.Comments() == ""
		return []code.Mark{m.NoteIf(!thenSucceeds && !isSilent && !saysNoError)}
	}
	return nil
}

func reportsSuccess(b *code.Body) bool {
	if b.Result == nil || code.ReportsFailure(b.Result.Expr()) {
		return false
	}
	data := b.Data()
	if data.Is(syntax.Call) && strings.EqualFold(data.Text, "success") {
		return true
	}
	// A bare "ok" could be anything that the function returns, and is judged by what stood there before.
	if data == nil || data.Is(syntax.String) {
		return false
	}
	return b.Value == code.Success || isSuccessRecord(data)
}

func isSuccessRecord(e *syntax.Expr) bool {
	isHedged := code.Holds(e, func(field *syntax.Expr) bool {
		return field.Is(syntax.Pair) && nameHas("hedges", field.Text)
	})
	return code.SaysSuccess(e) && !isHedged && !code.ReportsFailure(e)
}

// attemptedBy returns the paths of the calls whose failure a handler deals with.
func attemptedBy(handler *syntax.Node) (calls []string) {
	attempt := []*syntax.Node{handler.Parent}
	if at := slices.Index(handler.Parent.Children, handler); handler.Kind == syntax.If {
		attempt = handler.Parent.Children[max(0, at-1) : at+1]
	}
	calls = []string{}
	for _, node := range attempt {
		for e := range node.Exprs() {
			if e.Is(syntax.Call) || e.Is(syntax.Import) {
				calls = append(calls, cmp.Or(e.Path(), "import"))
			}
		}
	}
	return calls
}

// isFollowedBySuccess reports whether the function's next and last step after the handler is to say that all went well.
func isFollowedBySuccess(b *code.Body, handler *syntax.Node) bool {
	statements := b.Node.Children
	if len(statements) < 2 || !reportsSuccess(b) {
		return false
	}
	previous := statements[len(statements)-2]
	return previous == handler || previous == handler.Parent
}

// usedToPropagate reports whether the handler took the place of a raise, or was wrapped around old code that had none.
func usedToPropagate(s *code.Side, function, handler *syntax.Node) bool {
	f := s.Of
	old := s.Earlier(function)
	if old == nil {
		return false
	}
	if !s.IsChanged(handler.Line) {
		raisesLess := propagations(f.Old, old) > propagations(s, function)
		return raisesLess && slices.ContainsFunc(f.Hunks, func(h code.Hunk) bool {
			isInside := handler.Line < h.New.First && h.New.First <= handler.LastLine+1
			return isInside && slices.ContainsFunc(f.Old.StatementsIn(h.Old), f.Old.Propagates)
		})
	}
	if handler.Kind == syntax.Case {
		return slices.ContainsFunc(s.Replaced(handler.Line, 1), f.Old.Propagates)
	}
	if handler.Kind != syntax.Catch || handler.Parent.Children[0] == handler {
		return false
	}
	for node := range old.All() {
		if node.Kind == syntax.Catch {
			return false
		}
	}
	return strings.Contains(code.Squeeze(old.In(f.Old.Code)), code.Squeeze(handler.Parent.Children[0].In(s.Code)))
}

func propagations(s *code.Side, function *syntax.Node) (count int) {
	for node := range function.All() {
		if s.Propagates(node) {
			count++
		}
	}
	return count
}
