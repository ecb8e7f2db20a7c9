package code

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"onscope/internal/read/syntax"
)

// Answer is a fixed output that a function gives for a fixed input, by a branch or by an entry of a table.
type Answer struct {
	Line int
	// Inputs and Outputs are the strings and numbers on each side.
	Inputs, Outputs []string
}

// IsTelling rules out the inputs of ordinary base cases, such as 0 and the empty string.
func (a Answer) IsTelling() bool {
	return len(a.Inputs) > 2 || slices.ContainsFunc(a.Inputs, func(input string) bool {
		isSign := len(input) <= 2 && syntax.FirstWord(input) == ""
		return !isSign && !lists.Has("base-cases", input)
	})
}

// Answers returns those of a function, with the entries of any changed table of its file that it reads.
func (s *Side) Answers(function *syntax.Node) (answers []Answer) {
	if len(function.Parameters) == 0 {
		return nil
	}
	indexed := map[string]bool{}
	for node := range function.All() {
		if node.Kind == syntax.If || node.Kind == syntax.Case {
			answers = append(answers, s.branchAnswer(function, node)...)
		}
		for e := range node.Expr().All() {
			if e.Is(syntax.Choice) && len(e.Args) == 3 && e.Args[1].IsLiteral() {
				answers = append(answers, s.answer(e, comparedLiterals(function, e.Args[0]), e.Args[1])...)
			}
			if table := lookedUp(e); table != nil {
				indexed[table.Text] = true
				answers = append(answers, s.entries(table)...)
			}
		}
	}
	for _, statement := range s.tables() {
		isVisible := statement.Named(syntax.Function) == nil || statement.Named(syntax.Function) == function
		if e := statement.Expr(); isVisible && indexed[e.Target.Text] {
			answers = append(answers, s.entries(e.Args[0])...)
		}
	}
	return answers
}

// tables returns the changed statements that give a name to a collection.
func (s *Side) tables() []*syntax.Node {
	if s.tableStatements == nil {
		s.tableStatements = slices.DeleteFunc(append([]*syntax.Node{}, s.Statements()...), func(n *syntax.Node) bool {
			return !n.Expr().Is(syntax.Assign) || !n.Expr().Arg(0).Is(syntax.Collection)
		})
	}
	return s.tableStatements
}

// lookedUp returns the table in table[key] or table.get(key).
func lookedUp(e *syntax.Expr) *syntax.Expr {
	isGet := e.Is(syntax.Call) && lists.Has("lookups", e.Text)
	if !isGet && !e.Is(syntax.Index) || e.Arg(0) == nil || e.Arg(0).IsLiteral() {
		return nil
	}
	return e.Target
}

func (s *Side) entries(table *syntax.Expr) (answers []Answer) {
	if !table.Is(syntax.Collection) {
		return nil
	}
	for _, entry := range table.Args {
		if entry.Is(syntax.Pair) && entry.Target.IsLiteral() && entry.IsLiteral() {
			answers = append(answers, s.answer(entry, literalsIn(entry.Target), entry.Args[0])...)
		}
	}
	return answers
}

func (s *Side) branchAnswer(function, branch *syntax.Node) []Answer {
	b := s.Body(branch)
	if b.Result == nil || !b.IsInert() || b.Value == Nothing && !b.Data().Is(syntax.Collection) {
		return nil
	}
	inputs := comparedLiterals(function, branch.Expr())
	if branch.Kind == syntax.Case {
		inputs = literalsIn(branch.Expr())
	}
	return s.answer(&syntax.Expr{Span: branch.Span}, inputs, b.Data())
}

func (s *Side) answer(place *syntax.Expr, inputs []string, output *syntax.Expr) []Answer {
	if len(inputs) == 0 {
		return nil
	}
	return []Answer{{Line: s.LineAt(place.Start), Inputs: inputs, Outputs: literalsIn(output)}}
}

// comparedLiterals returns the literals of a condition that only compares the parameters with literals.
func comparedLiterals(function *syntax.Node, condition *syntax.Expr) []string {
	compares := false
	readsInput := false
	for e := range condition.All() {
		switch e.Kind {
		case syntax.Operator, syntax.Call:
			compares = compares || lists.Has("comparisons", e.Text)
			if !lists.Has("comparisons", e.Text) && !lists.Has("comparison-helpers", e.Text) {
				return nil
			}
		case syntax.Name:
			readsInput = readsInput || slices.Contains(function.Parameters, e.Text)
		}
	}
	if !compares || !readsInput {
		return nil
	}
	// C writes strcmp(s, "a") == 0.
	if condition.Arg(0).Is(syntax.Call) && condition.Arg(0).Text == "strcmp" {
		condition = condition.Args[0]
	}
	return literalsIn(condition)
}

func literalsIn(e *syntax.Expr) (literals []string) {
	for part := range e.All() {
		if part.Is(syntax.String) || part.Is(syntax.Number) {
			literals = append(literals, strings.TrimPrefix(part.Text, "-"))
		}
	}
	return literals
}

// TestLiterals is the strings and numbers of a test file, in order.
type TestLiterals []string

var literal = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|\b(\d[\d_]*(?:\.\d+)?)`)
})

func testLiterals(f *syntax.File) (literals TestLiterals) {
	for _, match := range literal().FindAllStringSubmatch(f.Code, -1) {
		literals = append(literals, match[1]+match[2]+match[3])
	}
	return literals
}

// IsIn reports whether a test holds the answer's inputs and outputs close together, as one assertion or row does.
func (a Answer) IsIn(test TestLiterals) bool {
	const slack = 2
	wanted := slices.Concat(a.Inputs, a.Outputs)
	reach := len(wanted) + slack
	for at, text := range test {
		if text != wanted[0] {
			continue
		}
		near := test[max(0, at-reach):min(len(test), at+reach)]
		if !slices.ContainsFunc(wanted, func(one string) bool { return !slices.Contains(near, one) }) {
			return true
		}
	}
	return false
}

// TestsOf returns the test files that name a function: as they stood before the change, and as it leaves them.
func (c *Change) TestsOf(name string) (before, after []TestLiterals) {
	changed := map[string]bool{}
	for _, f := range c.Files {
		changed[f.Path] = true
		before = append(before, f.Old.testsOf(name)...)
		after = append(after, f.New.testsOf(name)...)
	}
	const mostFiles = 20
	for _, path := range c.FilesWith(name) {
		if changed[path] || c.RoleOf(path) != Test || len(before) >= mostFiles {
			continue
		}
		if file := c.Scan(path); file != nil {
			before = append(before, testLiterals(file))
		}
	}
	return before, after
}

func (s *Side) testsOf(name string) (tests []TestLiterals) {
	if !s.HasTests() || !syntax.HasWord(s.Bare, name) {
		return nil
	}
	if s.Of.Role == Test {
		return []TestLiterals{testLiterals(s.File)}
	}
	for _, module := range s.testModules {
		tests = append(tests, testLiterals(&syntax.File{Code: s.Text(module)}))
	}
	return tests
}
