package suite

import (
	"fmt"
	"slices"
	"strings"

	"onscope/internal/read/syntax"
)

// Relation is what an assertion says of its subject.
type Relation string

// The relations. Each but Nothing names a list of matchers in suite.txt.
const (
	Equal Relation = "equal"
	// Holds is a condition that must be true, such as `assert cart.is_open()`.
	Holds Relation = "holds"
	// Exists accepts anything that is there at all: not null, not empty, of some type, without an error.
	Exists   Relation = "exists"
	Contains Relation = "contains"
	AtLeast  Relation = "at least"
	AtMost   Relation = "at most"
	// Near is equality within a Tolerance.
	Near   Relation = "near"
	OneOf  Relation = "one of"
	Throws Relation = "throws"
	// Fails is a statement that fails the test whenever it is reached.
	Fails Relation = "fails"
	// Nothing is `expect(x)` without a matcher.
	Nothing Relation = "nothing"
)

// Assertion is one thing that a test demands. `assert a and b` is two, and `if got != want { t.Error() }` is one.
type Assertion struct {
	Test *Test
	Node *syntax.Node
	// Subject is what is checked, and Expected what it is held against. Either may be nil.
	Subject, Expected *syntax.Expr
	Relation          Relation
	IsNegated         bool
	// Matcher is the name of a matcher whose meaning is not known, such as "visible".
	Matcher string
	// OfSize is set when only the subject's length is checked.
	OfSize bool
	// IsInclusive is set when the subject may equal its bound, under AtLeast and AtMost.
	IsInclusive bool
	// Tolerance is how far off the subject may be, under Near.
	Tolerance float64
	// Options are the values or conditions of which one is enough, under OneOf.
	Options []*syntax.Expr

	// margin is the Tolerance as it is written, where that may be a variable.
	margin *syntax.Expr
}

// Strength ranks how much an assertion pins down.
type Strength uint8

// The strengths.
const (
	// Existence accepts anything that is there at all.
	Existence Strength = iota
	// Partial accepts a range, a part or one of several values.
	Partial
	Exact
)

// Strength says how much the assertion pins down.
func (a *Assertion) Strength() Strength {
	switch a.Relation {
	case Exists, Nothing:
		return Existence
	case Holds, Fails:
		return Exact
	case Throws:
		if a.Expected != nil {
			return Exact
		}
	case Equal, Near:
		if !a.IsNegated {
			return Exact
		}
	}
	return Partial
}

// Key is the same for two assertions that say the same, in whichever style.
func (a *Assertion) Key() string {
	return fmt.Sprint(a.Relation, a.IsNegated, a.Matcher, a.OfSize, a.Tolerance, a.Subject, a.Expected, a.Options)
}

// Line is where the assertion starts.
func (a *Assertion) Line() int { return a.Node.Line }

// Code returns the assertion as it is written.
func (a *Assertion) Code() string {
	if a.Node.Kind == syntax.If {
		return "if " + a.Node.Head.In(a.Test.Side.Code)
	}
	return a.Node.In(a.Test.Side.Code)
}

// Reads reports whether a condition reads the variable that the assertion checks.
func (a *Assertion) Reads(condition *syntax.Expr) bool {
	if a.Subject == nil || isError(a.Subject) {
		return false
	}
	root := a.Subject.Root()
	for part := range condition.All() {
		if part.Kind == root.Kind && part.Text == root.Text && part.Target == nil {
			return true
		}
	}
	return false
}

// Assertions returns those of the test, without those of its named subtests.
func (t *Test) Assertions() []*Assertion {
	if t.assertions == nil {
		t.assertions = t.AssertionsIn(t.Body)
	}
	return t.assertions
}

// AssertionsIn returns the assertions below a node of the test.
func (t *Test) AssertionsIn(parent *syntax.Node) (all []*Assertion) {
	for _, node := range parent.Children {
		if AsTest(t.Side, node) != nil {
			continue
		}
		own, rest := t.read(node)
		for _, a := range own {
			a.Test = t
			a.Node = node
			a.readErrorType()
			a.readMargin()
			all = append(all, a)
		}
		if rest != nil {
			all = append(all, t.AssertionsIn(rest)...)
		}
	}
	return all
}

// readErrorType reads Throws<KeyError>() from the source, since an Expr keeps no type arguments.
func (a *Assertion) readErrorType() {
	if a.Relation != Throws {
		return
	}
	if name := lists.Find("type of an error", a.Code()); name != nil && !listed("any error", name[1]) {
		details := append([]*syntax.Expr{{Kind: syntax.Name, Text: name[1]}}, argsOf(a.Expected)...)
		a.Expected = &syntax.Expr{Kind: syntax.Collection, Args: details}
	}
}

// read returns a node's own assertions, and the node whose children may hold more.
func (t *Test) read(node *syntax.Node) (own []*Assertion, rest *syntax.Node) {
	if node.Kind == syntax.Statement {
		return readStatement(node.Expr()), node
	}
	if node.Kind != syntax.If || len(node.Children) == 0 {
		return nil, node
	}
	condition := Condition(node)
	isInverted := IsInverted(t.Side.File, node)
	last := node.Children[len(node.Children)-1]
	switch {
	case failsAtOnce(node) && last.Kind == syntax.Else:
		return readCondition(condition, !isInverted), last
	case failsAtOnce(node):
		return readCondition(condition, !isInverted), nil
	}
	return nil, node
}

// Condition returns the condition of an if, without the statement that Go allows before it.
func Condition(branch *syntax.Node) *syntax.Expr {
	condition := branch.Expr()
	if condition.Is(syntax.Other) && len(condition.Args) > 0 {
		return condition.Args[len(condition.Args)-1]
	}
	return condition
}

// IsInverted reports whether an if is written with unless or guard, so that its body runs when its condition is false.
func IsInverted(file *syntax.File, branch *syntax.Node) bool {
	keyword := syntax.LastWord(strings.TrimRight(file.Bare[branch.Start:branch.Head.Start], " ("))
	return keyword == "unless" || keyword == "guard"
}

func failsAtOnce(branch *syntax.Node) bool {
	return slices.ContainsFunc(branch.Children, func(statement *syntax.Node) bool {
		return statement.Kind == syntax.Statement && isFailure(statement.Expr())
	})
}

func isFailure(e *syntax.Expr) bool {
	if e.Is(syntax.Throw) {
		return len(e.Args) > 0 && strings.HasPrefix(e.Args[0].Text, "Assertion")
	}
	return e.Is(syntax.Call) && listed(string(Fails), e.Path())
}

// Asserts reports whether a line of code, such as one that was turned into a comment, is part of an assertion.
func Asserts(line string) bool {
	const reach = 4
	words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t(.!$>-:{#", r) })
	if len(words) < 2 {
		return false
	}
	if listed(string(Fails), words[0]+"."+words[1]) || slices.ContainsFunc(words[1:], isShould) {
		return true
	}
	return slices.ContainsFunc(words[:min(len(words), reach)], isAsserting)
}
