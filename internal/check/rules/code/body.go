// Package code holds the code/ rules, which judge the code that ships.
package code

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
)

// longestInertBody is the most statements that a body which does nothing is taken to have.
const longestInertBody = 25

// body is what a function, branch or handler does, once logging and filler are set aside.
type body struct {
	side *delta.Side
	node *syntax.Node
	// work holds the statements that are neither logging, filler, constants nor the result.
	work []*syntax.Node
	logs []*syntax.Node
	// result is the last statement if it returns, and value the class of what it returns.
	result *syntax.Node
	value  value
	// constants are the local names that hold only literals.
	constants []string
}

func readBody(s *delta.Side, node *syntax.Node) body {
	b := body{side: s, node: node, value: nothing}
	statements := node.Children
	if last := len(statements) - 1; last >= 0 && node.Kind == syntax.If && statements[last].Kind != syntax.Statement {
		statements = statements[:last]
	}
	if len(statements) > longestInertBody {
		b.work, b.value = statements, computed
		return b
	}
	for i, statement := range statements {
		b.add(statement, i == len(statements)-1)
	}
	return b
}

func (b *body) add(statement *syntax.Node, isLast bool) {
	s, text := b.side, statement.In(b.side.Bare)
	switch {
	case statement.Kind != syntax.Statement || statement.HasBody:
		b.work = append(b.work, statement)
	case pattern.List("logging").Match(text):
		b.logs = append(b.logs, statement)
	case pattern.List("filler").Match(text):
	case isLast && b.returns(statement):
		b.result, b.value = statement, b.classify(returned(s, statement))
	default:
		if name := pattern.List("local-assignment").Find(text); name != nil {
			if b.classify(syntax.Span{Start: statement.Start + len(name[0]) - len(name[2]), End: statement.End}) < passedThrough {
				b.constants = append(b.constants, name[1])
				return
			}
		}
		b.work = append(b.work, statement)
	}
}

func (b *body) returns(statement *syntax.Node) bool {
	text := statement.In(b.side.Bare)
	switch {
	case syntax.FirstWord(text) == "return":
		return true
	case pattern.List("raising").Match(text):
		return false
	}
	isValueBlock := b.node.Kind == syntax.Catch && b.side.Language.Name == "kotlin"
	return statement.Expression || isValueBlock || b.side.Language.ImplicitReturn && !strings.HasSuffix(b.side.BareLine(statement.LastLine), ";")
}

func returned(s *delta.Side, statement *syntax.Node) syntax.Span {
	span := statement.Span
	if syntax.FirstWord(s.Bare[span.Start:span.End]) == "return" {
		span.Start += len("return")
	}
	return span
}

// isInert reports whether the body has no effect and computes nothing.
func (b body) isInert() bool { return len(b.work) == 0 && b.value != computed }

// comments returns the prose inside the body, without a docstring.
func (b body) comments() string {
	last := b.node.LastLine
	// A grammar may end a body at its last statement, ahead of comments that are still indented under it.
	for b.side.CodeLine(last+1) == "" && b.side.SourceLine(last+1) != "" && b.side.Indent(last+1) > b.side.Indent(b.node.Line) {
		last++
	}
	inside := slices.Clone(b.side.CommentsIn(b.node.Line, last))
	return syntax.Prose(slices.DeleteFunc(inside, func(c syntax.Comment) bool { return c.Doc }))
}

// said returns all the prose on a function: its documentation, its comments and what it logs.
func (b body) said() string {
	parts := []string{syntax.Prose(b.side.CommentsAbove(b.node.FirstLine)), syntax.Prose(b.side.CommentsIn(b.node.FirstLine, b.node.LastLine)), b.comments()}
	for _, log := range b.logs {
		parts = append(parts, log.In(b.side.Code))
	}
	return strings.Join(parts, "\n")
}

// code returns the statements without the head, so that it survives a rename.
func (b body) code() string {
	return "{" + strings.TrimRight(syntax.Span{Start: b.node.Head.End, End: b.node.End}.In(b.side.Code), "}")
}

// mark places a fault on a whole function, with its documentation.
func (b body) mark(line int) delta.Mark {
	first := b.node.FirstLine - len(b.side.CommentsAbove(b.node.FirstLine))
	return delta.Mark{Node: b.node, Line: line, Symbol: b.node.Name, Text: b.code(), Covers: delta.Lines{First: first, End: b.node.LastLine + 1}}
}

// shipped returns the named, well-formed functions of product code that the change touches.
func shipped(s *delta.Side) (functions []*syntax.Node) {
	if s.Of.Role != delta.Product {
		return nil
	}
	for _, function := range s.Functions() {
		isLabelled := s.Language.Name == "swift" && function.Parent.Kind == syntax.Statement && function.Parent.Parent != nil && function.Head.In(s.Bare) == "" // As in Button(action: {}).
		if function.Name != "" && !isLabelled && (!function.Broken || s.Of.Fragment) && s.InProduct(function.Line) && !isDouble(function) && !hasDoubleReceiver(s, function) {
			functions = append(functions, function)
		}
	}
	return functions
}

// isDouble reports whether a node is, or lies in, something whose name says that it is not the real thing.
func isDouble(node *syntax.Node) bool {
	for at := range node.Outward() {
		if at.Kind == syntax.Class && at.Parent.Kind == syntax.Catch {
			return true // It stands in for a library that failed to import.
		}
		words := delta.NameWords(at.Name)
		if pattern.List("double-names").HasAny(words) || at.Kind == syntax.Class && pattern.List("null-object-names").HasAny(words) {
			return true
		}
	}
	return false
}

func hasDoubleReceiver(s *delta.Side, function *syntax.Node) bool {
	words := delta.NameWords(receiver(s, function))
	return pattern.List("double-names").HasAny(words) || pattern.List("null-object-names").HasAny(words)
}

// isForOtherPlatform reports whether a function is one of several variants, of which some rightly do nothing.
func isForOtherPlatform(s *delta.Side, function *syntax.Node) bool {
	const header = 20
	before := syntax.Span{Start: s.LineSpan(function.FirstLine-2, function.FirstLine).Start, End: function.Head.End}
	return pattern.List("path-platform").Match(path.Base(s.Of.Path)) ||
		s.Language.Name == "go" && pattern.List("platform-guard").Match(s.LineSpan(1, header).In(s.Source)) ||
		pattern.List("platform-guard").Match(before.In(s.Source)) || pattern.List("conditional-compilation").Match(before.In(s.Bare))
}

// isAbstract reports whether a function is there to be overridden.
func isAbstract(b body) bool {
	if pattern.List("abstract-head").Match(b.node.Head.In(b.side.Bare)) || pattern.List("abstract-prose").Match(b.said()) {
		return true
	}
	class := b.node.Parent
	return class.Kind == syntax.Class &&
		(pattern.List("abstract-class").Match(class.Head.In(b.side.Bare)) || pattern.List("abstract-names").HasAny(delta.NameWords(class.Name)))
}

// earlier returns the function that stood in this one's place before the change, or nil.
func earlier(s *delta.Side, function *syntax.Node) *syntax.Node {
	if !s.IsNew() {
		return nil
	}
	var found *syntax.Node
	for _, old := range s.Of.Old.Named(function.Name) {
		if old.Parent.Name != function.Parent.Name || receiver(s.Of.Old, old) != receiver(s, function) {
			continue
		}
		if slices.Equal(old.Parameters, function.Parameters) {
			return old
		}
		// With other parameters it is the same function only if its old head is gone; otherwise this is an overload.
		if len(s.Of.Old.ChangedIn(old.Line, s.Of.Old.LineAt(old.Head.End))) > 0 {
			found = old
		}
	}
	return found
}

// receiver returns the type of a Go method.
func receiver(s *delta.Side, function *syntax.Node) string {
	head, isMethod := strings.CutPrefix(function.Head.In(s.Bare), "func (")
	if !isMethod {
		return ""
	}
	head, _, _ = strings.Cut(head, ")")
	return syntax.LastWord(head)
}
