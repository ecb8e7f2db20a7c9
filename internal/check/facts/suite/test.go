package suite

import (
	"cmp"
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
)

// Test is one test: a function, or a call such as it("...") with a closure.
type Test struct {
	Side *code.Side
	// Name is the function's name or the title. A subtest whose title is computed has none.
	Name string
	// Node covers the whole declaration, and Body is the function in it.
	Node, Body *syntax.Node

	assertions []*Assertion
	locals     map[string]*syntax.Expr
	// constants are the numbers and tables outside the test that the change edits.
	constants map[string]*syntax.Expr
}

// Touched returns the tests that the change touches. A subtest without a name counts as a part of its parent.
func Touched(s *code.Side) (tests []*Test) {
	if !s.HasTests() {
		return nil
	}
	for _, function := range s.Functions() {
		if test := AsTest(s, function); test != nil && test.Name != "" {
			tests = append(tests, test)
		}
	}
	return tests
}

// AsTest returns nil for a function that is a helper or a group of tests.
func AsTest(s *code.Side, function *syntax.Node) *Test {
	if function.Kind != syntax.Function || !s.InTest(function.Line) {
		return nil
	}
	if function.Name != "" {
		if !isMarked(s, function) && !hasTestName(s, function) {
			return nil
		}
		return &Test{Side: s, Name: strings.Trim(function.Name, "`"), Node: function, Body: function}
	}
	// More may follow the call, as in Pest's it("...", fn)->group("a").
	for _, call := range chain(function.Parent.Expr()) {
		holdsBody := slices.ContainsFunc(call.Args, func(arg *syntax.Expr) bool { return arg.Body == function })
		if holdsBody && call.Arg(0).Is(syntax.String) && isTestCall(call.Path()) {
			return &Test{Side: s, Name: call.Arg(0).Text, Node: function.Parent, Body: function}
		}
	}
	return nil
}

func isMarked(s *code.Side, function *syntax.Node) bool {
	isMark := func(decorator *syntax.Expr) bool {
		return listed("test marks", decorator.Text) || strings.HasSuffix(decorator.Text, "Fact")
	}
	return slices.ContainsFunc(function.Decorators(), isMark) ||
		strings.Contains(syntax.Prose(s.CommentsAbove(function.FirstLine)), "@test")
}

func hasTestName(s *code.Side, function *syntax.Node) bool {
	words := code.NameWords(function.Name)
	switch {
	case len(words) == 0 || words[0] != "test" || function.Name[0] == '_':
		return false
	case function.Parent.Named(syntax.Function) != nil, listed("set-up", function.Name):
		return false
	case strings.Contains(function.Head.In(s.Bare), "fixture"):
		return false
	}
	return slices.Contains(s.Language.TestPrefixes, function.Name[:len("test")])
}

// isTestCall tells test.skip and t.Run from test.describe and test.beforeEach.
func isTestCall(path string) bool {
	names := strings.Split(path, ".")
	if slices.ContainsFunc(names, func(name string) bool { return listed("not test calls", name) }) {
		return false
	}
	return listed("test calls", names[0]) || listed("test calls", path)
}

// Mentioning returns the tests of a side that have a name in them, whether the change touches them or not.
func Mentioning(s *code.Side, name string) (tests []*Test) {
	if strings.Count(s.Bare, name) < 2 {
		return nil
	}
	root, _ := s.File.Outline(func(first, last int) bool {
		return syntax.HasWord(s.LineSpan(first, last).In(s.Bare), name)
	})
	for node := range root.All() {
		if test := AsTest(s, node); test != nil && syntax.HasWord(node.In(s.Bare), name) {
			tests = append(tests, test)
		}
	}
	return tests
}

// Around returns the innermost test that holds a line, or nil.
func Around(s *code.Side, line int) *Test {
	for at := range s.NodeAt(line).Outward() {
		if test := AsTest(s, at); test != nil {
			return test
		}
	}
	return nil
}

// NameAt names the test, group or class that a line is in or annotates.
func NameAt(s *code.Side, line int) string {
	node := s.NodeAt(line)
	if isTitled(syntax.FirstWord(s.CodeLine(line))) {
		// A formatter may have put the title on the next line.
		if title := lists.Find("title", s.Text(code.Lines{First: line, End: line + 2})); title != nil {
			return strings.Join(title[1:], "")
		}
	}
	if test := Around(s, line); test != nil {
		return test.Name
	}
	for at := range node.Outward() {
		if at.Name != "" {
			return at.Name
		}
	}
	return ""
}

func isTitled(path string) bool {
	first, _, _ := strings.Cut(path, ".")
	return listed("test calls", first) || listed("group calls", first)
}

// Lines returns the lines of the whole declaration.
func (t *Test) Lines() code.Lines {
	return code.Lines{First: t.Node.FirstLine, End: t.Node.LastLine + 1}
}

// ChangedLines returns the lines of the test that only its side has.
func (t *Test) ChangedLines() []int { return t.Side.ChangedIn(t.Node.FirstLine, t.Node.LastLine) }

// Comments returns the comments inside the test.
func (t *Test) Comments() string {
	return syntax.Prose(t.Side.CommentsIn(t.Node.FirstLine, t.Node.LastLine))
}

// Calls returns the functions and types that a test uses, apart from those of test frameworks and standard libraries.
func (t *Test) Calls() (names []string) {
	for e := range t.Body.Exprs() {
		if isOwnName(e) && !slices.Contains(names, e.Text) {
			names = append(names, e.Text)
		}
	}
	return names
}

func isOwnName(e *syntax.Expr) bool {
	const shortestName = 3
	if len(e.Text) < shortestName || IsCommonWord(e.Text) {
		return false
	}
	if e.Is(syntax.Name) || e.Is(syntax.Collection) {
		return e.Text[0] <= 'Z' && e.Text[0] >= 'A' && strings.ToUpper(e.Text) != e.Text
	}
	return e.Is(syntax.Call)
}

// IsCommonWord reports whether a name belongs to a language, its standard library or a test framework.
func IsCommonWord(name string) bool {
	if listed("common words", name) {
		return true
	}
	words := code.NameWords(name)
	if len(words) == 0 || isAlsoProductVerb(name) {
		return len(words) == 0
	}
	return listed("framework prefixes", words[0]) || listed("asserting words", words[0])
}

// isAlsoProductVerb recognises checkAccess and verify_token, which may be an assertion or the code under test.
func isAlsoProductVerb(name string) bool {
	words := code.NameWords(name)
	return len(words) > 1 && listed("verbs of products too", words[0]) && strings.ToUpper(name) != name
}

// Resolve returns the value of a local variable that the test assigns once or of an edited constant,
// and any other expression as it is.
func (t *Test) Resolve(e *syntax.Expr) *syntax.Expr {
	const longestChain = 4
	for range longestChain {
		if !e.Is(syntax.Name) {
			break
		}
		e = cmp.Or(t.local(e.Text), t.constants[e.Text], e)
	}
	return e
}

func (t *Test) local(name string) *syntax.Expr {
	if t.locals != nil {
		return t.locals[name]
	}
	t.locals = map[string]*syntax.Expr{}
	for e := range t.Body.Exprs() {
		if !e.Is(syntax.Assign) || e.Target == nil {
			continue
		}
		// In `got, err := f()` the first name has the result.
		target := e.Target.Root()
		if target.Is(syntax.Collection) && len(target.Args) > 0 {
			target = target.Args[0]
		}
		if _, isKnown := t.locals[target.Text]; isKnown || e.Text != "=" {
			t.locals[target.Text] = nil
		} else if target == e.Target || e.Target.Is(syntax.Collection) {
			t.locals[target.Text] = e.Arg(0)
		}
	}
	return t.locals[name]
}

// Expand yields the parts of an expression and of the local variables that it is made from.
func (t *Test) Expand(e *syntax.Expr) (parts []*syntax.Expr) {
	seen := map[string]bool{}
	for queue := []*syntax.Expr{e}; len(queue) > 0; queue = queue[1:] {
		for part := range queue[0].All() {
			switch {
			case part.Body != nil:
				parts = slices.AppendSeq(parts, part.Body.Exprs())
			case !part.Is(syntax.Name) || t.local(part.Text) == nil:
				parts = append(parts, part)
			case !seen[part.Text]:
				seen[part.Text] = true
				queue = append(queue, t.local(part.Text))
			}
		}
	}
	return parts
}
