package suite

import (
	"slices"
	"strings"

	"onscope/internal/read/syntax"
)

// Value is some code, parted into its literals and the rest.
type Value struct {
	Literals []string
	Shape    string
}

// ValueOf leaves out the numbers of code that is about waiting, since a longer timeout is no other input.
func ValueOf(parts []*syntax.Expr) Value {
	isTiming := slices.ContainsFunc(parts, func(e *syntax.Expr) bool {
		return !e.Is(syntax.String) && mentions("waits", e.Text)
	})
	var literals, shape []string
	for _, part := range parts {
		switch {
		case part.Is(syntax.Number) && isTiming, part.Is(syntax.Collection):
		case part.IsLiteral() && len(part.Args) == 0:
			literals = append(literals, part.Text)
		case len(shape) == 0 || shape[len(shape)-1] != part.Text:
			shape = append(shape, part.Text)
		}
	}
	return Value{Literals: literals, Shape: strings.Join(shape, " ")}
}

// Input is what the subject is worked out from, through the test's variables.
func (a *Assertion) Input() Value { return ValueOf(a.Test.Expand(a.Subject)) }

// Expectation is what the expected value is worked out from.
func (a *Assertion) Expectation() Value { return ValueOf(a.Test.Expand(a.Expected)) }

// Contradicts reports whether an assertion asks for another result than an old one about the same subject did.
func (a *Assertion) Contradicts(old *Assertion) bool {
	before := old.Expectation()
	after := a.Expectation()
	switch {
	case a.Relation != old.Relation:
		return a.Relation == Throws || old.Relation == Throws
	case a.Matcher != old.Matcher || a.OfSize != old.OfSize:
		return false
	case a.IsNegated != old.IsNegated:
		return true
	case a.Relation == AtLeast, a.Relation == AtMost, slices.Equal(before.Literals, after.Literals):
		return false
	case a.Relation == Contains:
		// A longer text asks for more.
		return !strings.Contains(strings.Join(after.Literals, ""), strings.Join(before.Literals, ""))
	}
	return before.Shape == after.Shape && len(before.Literals) > 0 && len(after.Literals) > 0
}

// SetUp is all that a test does apart from asserting, and from listing its cases.
func (t *Test) SetUp() Value {
	skipped := map[*syntax.Expr]bool{}
	for _, row := range t.Rows() {
		for part := range row.All() {
			skipped[part] = true
		}
	}
	for _, a := range t.Assertions() {
		for part := range a.Node.Exprs() {
			skipped[part] = true
		}
	}
	return ValueOf(slices.DeleteFunc(slices.Collect(t.Body.Exprs()), func(e *syntax.Expr) bool { return skipped[e] }))
}

// Uses counts the places where a test has a text.
func (t *Test) Uses(text string) int { return strings.Count(t.Body.In(t.Side.Code), text) }
