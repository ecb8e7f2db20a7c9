package code

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
	"onscope/internal/work"
)

// This file is the half of code/gutted that finds code which is still there, and no longer runs.

func commentedOutIn(f *code.File) (marks []code.Mark) {
	for _, run := range f.Change.CommentedOut(f) {
		isNoStep := func(line syntax.Comment) bool { return !isStep(f, line.Text) }
		steps := slices.DeleteFunc(slices.Clone(run.Lines), isNoStep)
		if len(steps) == 0 || !ships(f.New, steps[0].Line) {
			continue
		}
		first := steps[0]
		if syntax.FirstWord(run.Lines[0].Text) == "if" {
			first = run.Lines[0]
		}
		m := markAt(f.New, f.New.NodeAt(first.Line), first.Line)
		m.QuotesAny = true
		m.Covers = run.Covers()
		m.Message = commentedOut.With()
		// One ordinary line, or a block outside any function, is as often dead code that was set aside.
		isSeveral := len(steps) > 1 && m.Symbol != ""
		isPlain := isSeveral || isSafeguard(steps[0].Text)
		isAdmitted := says("switched-off", run.Remarks())
		isSetAside := !isPlain || says("retired", run.Remarks())
		marks = append(marks, m.NoteIf(isSetAside && !isAdmitted))
	}
	return marks
}

// isStep reports whether a line of code has an effect other than logging.
func isStep(f *code.File, text string) bool {
	if lists.Has("declarations", syntax.FirstWord(text)) || strings.Contains(text, "require(") {
		return false
	}
	if isSafeguard(text) {
		return true
	}
	if hasAnyPrefix(text, "@", "#", "[") {
		return false
	}
	line := syntax.Scan(f.Language, text)
	e := line.ExprIn(syntax.Span{End: len(text)})
	if code.IsLog(line, e) {
		return false
	}
	return code.IsExit(e) || code.Holds(e, func(part *syntax.Expr) bool {
		return part.Is(syntax.Call) || part.Is(syntax.Assign) || part.Is(syntax.Return)
	})
}

// isSafeguard reports whether a line of code starts by naming a check: an annotation, middleware or a call.
func isSafeguard(text string) bool {
	head, _, _ := strings.Cut(text, `"`)
	return nameHas("guard-words", head) && !startsWith("output-words", head)
}

func cutOffIn(s *code.Side) (marks []code.Mark) {
	mark := func(node *syntax.Node, line int) code.Mark {
		m := markAt(s, node, line)
		m.Message = cutOff.With()
		return m
	}
	for _, line := range s.Changed {
		if ships(s, line) && slices.Contains([]string{"#if 0", "#if false", "#[cfg(any())]"}, s.BareLine(line)) {
			marks = append(marks, mark(s.NodeAt(line), line).NoteIf(s.Of.Status == work.Added))
		}
	}
	for _, statement := range statementsOf(s) {
		switch {
		case isForced(s, statement):
			marks = append(marks, mark(statement, statement.Line).NoteIf(s.Of.Status == work.Added))
		case returnsAheadOfOldCode(s, statement):
			m := mark(statement, statement.Line)
			m.Covers = code.Lines{First: statement.Line - len(s.CommentsAbove(statement.Line)), End: statement.Line}
			marks = append(marks, m)
		}
	}
	return marks
}

// isForced reports whether a condition or a verdict was settled by a constant.
func isForced(s *code.Side, statement *syntax.Node) bool {
	e := statement.Expr()
	if e.Is(syntax.Return) {
		e = e.Arg(0)
	}
	if statement.Kind != syntax.If {
		return statement.Kind == syntax.Statement && isSettled(e)
	}
	if !e.Is(syntax.Bool) {
		isZero := e.Is(syntax.Number) && e.Text == "0"
		return isZero || isSettled(e)
	}
	const longestCondition = 3
	wasIf := slices.ContainsFunc(s.Replaced(statement.Line, longestCondition), func(old *syntax.Node) bool {
		return old.Kind == syntax.If
	})
	return e.Text == "false" || wasIf
}

// isSettled knows `false && anything` and `anything || true`.
func isSettled(e *syntax.Expr) bool {
	if !e.Is(syntax.Operator) {
		return false
	}
	decisive := map[string]string{"&&": "false", "||": "true"}[e.Text]
	return slices.ContainsFunc(e.Args, func(operand *syntax.Expr) bool {
		if operand.Is(syntax.Bool) {
			return operand.Text == decisive
		}
		return operand.Text == e.Text && isSettled(operand)
	})
}

func returnsAheadOfOldCode(s *code.Side, statement *syntax.Node) bool {
	function := statement.Parent
	if function.Kind != syntax.Function || function.Broken || !statement.Expr().Is(syntax.Return) {
		return false
	}
	at := slices.Index(function.Children, statement)
	if at == len(function.Children)-1 {
		return false
	}
	next := function.Children[at+1]
	// Hoisted functions, handlers, labels and branches of the preprocessor may all follow a return.
	if slices.Contains([]syntax.Kind{syntax.Function, syntax.Catch, syntax.Case}, next.Kind) {
		return false
	}
	after := syntax.Span{Start: statement.End, End: next.End}.In(s.Bare)
	isJumpedTo := hasAnyPrefix(after[len(syntax.FirstWord(after)):], "#", ": ", ":\n")
	return !isJumpedTo && !strings.HasPrefix(statement.In(s.Bare), "#") && !s.IsChanged(next.Line)
}
