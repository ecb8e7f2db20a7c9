package suite

import (
	"maps"
	"slices"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
)

// A test can be made easier without being touched, through a helper or a constant that it shares with others.

// maxConstants is how many edited constants of a file are followed to the tests that read them.
const maxConstants = 8

// pairHelpers compares a helper that asserts as if it were a test.
func (s *Suite) pairHelpers(f *code.File) {
	if !f.New.HasTests() {
		return
	}
	for _, function := range f.New.Functions() {
		isHelper := function.Name != "" && f.New.InTest(function.Line) && Around(f.New, function.Line) == nil
		if !isHelper || function.Broken {
			continue
		}
		earlier := f.New.Earlier(function)
		if earlier == nil || AsTest(f.Old, earlier) != nil {
			continue
		}
		if old := AsHelper(f.Old, earlier); len(old.Assertions()) > 0 {
			s.revise(old, AsHelper(f.New, function))
		}
	}
}

// AsHelper reads any function as a test.
func AsHelper(s *code.Side, function *syntax.Node) *Test {
	return &Test{Side: s, Name: function.Name, Node: function, Body: function}
}

// pairReaders compares the untouched tests that read an edited number or table.
func (s *Suite) pairReaders(f *code.File) {
	after := editedConstants(f.New)
	if len(after) == 0 || len(after) > maxConstants {
		return
	}
	before := editedConstants(f.Old)
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if before[name] == nil || before[name].String() == after[name].String() {
			continue
		}
		readers := Mentioning(f.Old, name)
		for _, now := range Mentioning(f.New, name) {
			i := slices.IndexFunc(readers, func(old *Test) bool { return old.Name == now.Name })
			if i >= 0 && len(now.ChangedLines())+len(readers[i].ChangedLines()) == 0 {
				readers[i].constants = map[string]*syntax.Expr{name: before[name]}
				now.constants = map[string]*syntax.Expr{name: after[name]}
				s.revise(readers[i], now)
			}
		}
	}
}

func editedConstants(s *code.Side) map[string]*syntax.Expr {
	constants := map[string]*syntax.Expr{}
	if !s.HasTests() {
		return constants
	}
	for _, node := range s.Statements() {
		e := node.Expr()
		if !e.Is(syntax.Assign) || !e.Target.Is(syntax.Name) || !s.InTest(node.Line) || Around(s, node.Line) != nil {
			continue
		}
		isData := e.Arg(0).Is(syntax.Collection) || code.Holds(e.Arg(0), code.IsFigure)
		if isData && len(s.ChangedIn(node.FirstLine, node.LastLine)) > 0 {
			constants[e.Target.Text] = e.Arg(0)
		}
	}
	return constants
}
