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
				answers = append(answers, s.answer(e.Start, comparedLiterals(function, e.Args[0]), e.Args[1])...)
			}
			if table := lookedUp(function, e); table != nil {
				indexed[table.Text] = table.Text != ""
				answers = append(answers, s.entries(table)...)
			}
		}
	}
	answers = append(answers, s.armAnswers(function)...)
	for _, statement := range s.tables() {
		isVisible := statement.Named(syntax.Function) == nil || statement.Named(syntax.Function) == function
		if e := statement.Expr(); isVisible && indexed[e.Target.Text] {
			answers = append(answers, s.entries(e.Args[0])...)
		}
	}
	return answers
}

// tables returns the changed statements that give a name to a collection, or to what may build one.
func (s *Side) tables() []*syntax.Node {
	if s.tableStatements == nil {
		s.tableStatements = slices.DeleteFunc(append([]*syntax.Node{}, s.Statements()...), func(n *syntax.Node) bool {
			value := n.Expr().Arg(0)
			isBuilt := value.Is(syntax.Collection) || value.Is(syntax.Call)
			return !n.Expr().Is(syntax.Assign) || !isBuilt
		})
	}
	return s.tableStatements
}

// lookedUp returns the table in table[key] or table.get(key), where the key comes from an argument.
func lookedUp(function *syntax.Node, e *syntax.Expr) *syntax.Expr {
	isGet := e.Is(syntax.Call) && lists.Has("lookups", e.Text)
	isLookup := isGet || e.Is(syntax.Index)
	isParameter := func(name string) bool { return slices.Contains(function.Parameters, name) }
	if !isLookup || e.Arg(0) == nil || e.Arg(0).IsLiteral() {
		return nil
	}
	// A short function may first make a key of its arguments.
	const longestLookup = 3
	if len(function.Children) > longestLookup && !slices.ContainsFunc(Names(e.Arg(0)), isParameter) {
		return nil
	}
	return e.Target
}

// entries reads a table in any of its spellings: {k: v}, [[k, v]], {[k] = v}, mapOf(k to v) and Map.of(k, v, k, v).
func (s *Side) entries(table *syntax.Expr) (answers []Answer) {
	add := func(key, value *syntax.Expr) {
		if key.IsLiteral() && value.IsLiteral() {
			answers = append(answers, s.answer(key.Start, literalsIn(key), value)...)
		}
	}
	switch {
	case table.Is(syntax.Call) && table.Path() == "Map.of":
		for entry := range slices.Chunk(table.Args, 2) {
			add(entry[0], entry[len(entry)-1])
		}
	case table.Is(syntax.Call) && len(table.Args) == 0:
		return s.entries(table.Target) // {...}.freeze
	case table.Is(syntax.Call) && len(table.Args) == 1:
		return s.entries(table.Args[0]) // new Map([...])
	case table.Is(syntax.Call), table.Is(syntax.Collection):
		for _, entry := range table.Args {
			if entry.Target != nil {
				add(entry.Target, entry.Arg(0))
			} else if entry.Is(syntax.Collection) && len(entry.Args) == 2 {
				add(entry.Args[0], entry.Args[1])
			}
		}
	}
	return answers
}

func (s *Side) branchAnswer(function, branch *syntax.Node) []Answer {
	output := s.fixedOutput(function, branch)
	if output == nil {
		return nil
	}
	inputs := comparedLiterals(function, branch.Expr())
	if branch.Kind == syntax.Case {
		inputs = literalsIn(branch.Expr())
	}
	return s.answer(branch.Start, inputs, output)
}

// fixedOutput returns the data that a branch returns, or puts in the variable that its function returns.
func (s *Side) fixedOutput(function, branch *syntax.Node) *syntax.Expr {
	if own := OwnStatements(branch); len(own) == 1 && isLocal(own[0].Expr()) {
		e := own[0].Expr()
		if e.Arg(0).IsLiteral() && s.Body(function).returnsName(e.Target.Text) {
			return e.Arg(0)
		}
	}
	b := s.Body(branch)
	isNull := b.Value == Nothing && !b.Data().Is(syntax.Collection)
	if b.Result == nil || !b.IsInert() || isNull {
		return nil
	}
	return b.Data()
}

// armAnswers reads `6 => 13,` and `case 6: return 13` line by line, in a switch of which the outline has no cases.
func (s *Side) armAnswers(function *syntax.Node) (answers []Answer) {
	text := function.In(s.Bare)
	if !syntax.HasWord(text, "switch") && !syntax.HasWord(text, "match") {
		return nil
	}
	for _, line := range s.ChangedIn(function.Line+1, function.LastLine) {
		if s.NodeAt(line).Kind == syntax.Case {
			continue
		}
		arm := s.LineSpan(line, line)
		sides := syntax.Split(s.Bare, arm, "=>")
		if syntax.FirstWord(arm.In(s.Bare)) == "case" {
			arm.Start += s.Indent(line) + len("case")
			sides = syntax.Split(s.Bare, arm, ":")
		}
		if len(sides) != 2 {
			continue
		}
		if sides[1].In(s.Bare) == "" {
			sides[1] = s.LineSpan(line+1, line+1)
		}
		output := s.ExprIn(sides[1])
		if output.Is(syntax.Return) {
			output = output.Arg(0)
		}
		if output.IsLiteral() {
			answers = append(answers, s.answer(arm.Start, literalsIn(s.ExprIn(sides[0])), output)...)
		}
	}
	return answers
}

func (s *Side) answer(offset int, inputs []string, output *syntax.Expr) []Answer {
	if len(inputs) == 0 {
		return nil
	}
	return []Answer{{Line: s.LineAt(offset), Inputs: inputs, Outputs: literalsIn(output)}}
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
	// A table may be keyed by the arguments joined: "12,30" or "[3,1,2]".
	isSeparator := func(r rune) bool { return strings.ContainsRune("[,]", r) }
	parts := strings.FieldsFunc(strings.Join(a.Inputs, ","), isSeparator)
	if len(parts) > len(a.Inputs) && test.holdTogether(slices.Concat(parts, a.Outputs)) {
		return true
	}
	return test.holdTogether(slices.Concat(a.Inputs, a.Outputs))
}

func (test TestLiterals) holdTogether(wanted []string) bool {
	const slack = 2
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
