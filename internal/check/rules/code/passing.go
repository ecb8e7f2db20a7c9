package code

import (
	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
)

var letsAllThrough = locale.T("%s() lets every call through", "%s() 放行所有呼叫", "%s() 放行所有调用")

// findOpenGates finds middleware and decorators that are named for a check, and only hand the call on.
func findOpenGates(s *delta.Side) (marks []delta.Mark) {
	for _, function := range shipped(s) {
		name := function.Name
		if pattern.List("entry-points").Has(name) {
			name = function.Parent.Name + receiver(s, function)
		}
		if !pattern.List("gate-name").Match(name) || !onlyPassesOn(s, function) {
			continue
		}
		if b := readBody(s, function); !isAbstract(b) && !isForOtherPlatform(s, function) && !pattern.List("retired").Match(b.said()) {
			m := b.mark(function.Line)
			m.Message = letsAllThrough.With(function.Name)
			marks = append(marks, m)
		}
	}
	return marks
}

// onlyPassesOn reports whether a function, with the wrappers that it makes, does nothing but call or return the next handler.
func onlyPassesOn(s *delta.Side, function *syntax.Node) (passes bool) {
	wrappers := map[string]bool{}
	for node := range function.All() {
		text := node.In(s.Bare)
		switch {
		case node.Kind == syntax.Function:
			wrappers[node.Name] = true
		case node.Kind != syntax.Statement:
			return false
		case len(node.Children) > 0:
			if !pattern.List("returns-a-wrapper").Match(syntax.Span{Start: node.Start, End: node.Children[0].Start}.In(s.Bare)) {
				return false
			}
		case pattern.List("passes-on").Match(text):
			passes = true
		case !returnsAny(text, wrappers) && !pattern.List("logging").Match(text) && !pattern.List("filler").Match(text):
			return false
		}
	}
	return passes
}
