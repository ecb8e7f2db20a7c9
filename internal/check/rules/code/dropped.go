package code

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
)

// This file is the half of code/swallowed that judges a single statement by the one that it replaced.

// longestRewrite is the most old lines that one statement is taken to replace.
const longestRewrite = 8

func judgeStatement(m code.Mark) []code.Mark {
	s := m.Side
	if m.Node.Kind != syntax.Statement {
		return nil
	}
	attempt, fallback := silenced(s, m.Node)
	switch {
	case fallback != nil && s.Body(m.Node).ValueOf(fallback) == code.Success:
		m.Expr = fallback
		m.Message = failureSucceeds.With()
	case attempt != nil && wasHeard(s, m.Node, attempt):
		m.Fact = []string{attempt.Path()}
		m.Message = errorDropped.With()
	case turnsFailure(s, m.Node):
		m.Message = failureSucceeds.With()
	default:
		return nil
	}
	return []code.Mark{m}
}

// silenced returns the call whose error a statement throws away, and the value that it puts in its place, if any.
func silenced(s *code.Side, statement *syntax.Node) (attempt, fallback *syntax.Expr) {
	e := statement.Expr()
	text := statement.In(s.Bare)
	switch {
	case e.Is(syntax.Assign) && strings.HasSuffix(strings.TrimSuffix(e.Target.String(), "]"), "_"):
		return e.Arg(0), nil
	case strings.HasPrefix(text, "try? "):
		return e, nil
	case e.Is(syntax.Other) && len(e.Args) == 2 && strings.Contains(text, " rescue "):
		return e.Args[0], e.Args[1]
	case e.Is(syntax.Call) && suppressesAll(e) && len(statement.Children) > 0:
		return firstCall(statement.Children[0]), nil
	}
	for call := range e.All() {
		if !call.Is(syntax.Call) || call.Target == nil || !lists.Has("fallbacks", call.Text) {
			continue
		}
		return withFallback(s, call)
	}
	return nil, nil
}

// suppressesAll knows Python's `with suppress(Exception)`, and Kotlin's runCatching when nothing reads its result.
func suppressesAll(call *syntax.Expr) bool {
	if call.Text == "suppress" {
		return call.Arg(0) != nil && lists.Has("broad-errors", call.Arg(0).Text)
	}
	return call.Text == "runCatching"
}

func firstCall(n *syntax.Node) *syntax.Expr {
	for e := range n.Exprs() {
		if e.Is(syntax.Call) {
			return e
		}
	}
	return nil
}

// withFallback reads attempt.catch(() => fallback) and the like. A fallback that does something silences nothing.
func withFallback(s *code.Side, call *syntax.Expr) (attempt, fallback *syntax.Expr) {
	fallback = call.Arg(0)
	if fallback.Is(syntax.Block) && fallback.Body != nil {
		b := s.Body(fallback.Body)
		if !b.IsInert() || len(b.Logs) > 0 {
			return nil, nil
		}
		fallback = b.Data()
	}
	// Rust's unwrap_or is as much for a missing option as for an error.
	mayBeOption := call.Text == "unwrap_or" && !nameHas("guard-words", call.Target.Text)
	if mayBeOption || !call.Target.Is(syntax.Call) {
		return nil, nil
	}
	if fallback != nil && !code.IsEmpty(fallback) {
		return nil, fallback
	}
	return call.Target, nil
}

// wasHeard reports whether the same call stood in this place before, where its failure reached the caller.
func wasHeard(s *code.Side, statement *syntax.Node, attempt *syntax.Expr) bool {
	old := s.Of.Old
	replaced := s.Replaced(statement.Line, longestRewrite)
	if !attempt.Is(syntax.Call) {
		return false
	}
	if statement.HasBody && len(replaced) == 0 && len(statement.Children) > 0 {
		// A block that suppresses errors was put around old code.
		return !s.IsChanged(statement.Children[0].Line)
	}
	at := slices.IndexFunc(replaced, func(was *syntax.Node) bool {
		silencedBefore, _ := silenced(old, was)
		return silencedBefore == nil && code.Holds(was.Expr(), func(e *syntax.Expr) bool {
			return e.Is(syntax.Call) && e.Path() == attempt.Path()
		})
	})
	if at < 0 {
		return false
	}
	if strings.HasPrefix(statement.In(s.Bare), "try?") {
		// A call without try could not fail.
		return syntax.HasWord(replaced[at].In(old.Bare), "try")
	}
	// Where errors are values, one that nobody looked at reached no caller.
	isValue := statement.Expr().Is(syntax.Assign) || s.Language.ErrorValues
	// The call, the check of its error, and the return.
	const steps = 3
	heard := replaced[at:min(len(replaced), at+steps)]
	if !slices.ContainsFunc(heard, func(n *syntax.Node) bool { return n.Kind == syntax.If }) {
		heard = heard[:1]
	}
	return !isValue || slices.ContainsFunc(heard, old.Propagates)
}

// turnsFailure reports whether an old branch that ended in failure now ends in success.
func turnsFailure(s *code.Side, statement *syntax.Node) bool {
	const longestFailure = 3
	branch := statement.Parent
	e := statement.Expr()
	isBranch := slices.Contains([]syntax.Kind{syntax.If, syntax.Catch, syntax.Case}, branch.Kind)
	isNewBranch := branch.Kind != syntax.Case && s.IsChanged(branch.Line)
	if !isBranch || isNewBranch || len(e.Args) == 0 {
		return false
	}
	var failed func(*syntax.Expr) bool
	switch result := e.Args[0]; {
	case result.Is(syntax.Number) && result.Text == "0":
		if e.Is(syntax.Call) && strings.EqualFold(e.Text, "exit") && !isAboutFailure(branch) {
			return false
		}
		failed = func(was *syntax.Expr) bool { return was.Kind == e.Kind && was.Text == e.Text && isFailureCode(was) }
	case e.Is(syntax.Return) && s.Body(branch).Value == code.Success && !result.Is(syntax.Bool):
		failed = code.ReportsFailure
	default:
		return false
	}
	return slices.ContainsFunc(s.Replaced(statement.Line, longestFailure), func(old *syntax.Node) bool {
		return failed(old.Expr())
	})
}

func isAboutFailure(branch *syntax.Node) bool {
	return branch.Kind == syntax.Catch || lists.Has("troubles", code.WordsIn(branch.Expr())...)
}

// isFailureCode knows exit(1), and C's `return -1` and `return -EINVAL`.
func isFailureCode(e *syntax.Expr) bool {
	status := e.Arg(0)
	if status == nil {
		return false
	}
	if e.Is(syntax.Return) {
		return strings.HasPrefix(status.Text, "-")
	}
	return strings.EqualFold(e.Text, "exit") && code.IsFigure(status)
}
