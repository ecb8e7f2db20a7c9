package suite

import (
	"slices"
	"strconv"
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
		case part.Is(syntax.Number):
			literals = append(literals, spellNumber(part))
		case part.IsLiteral() && len(part.Args) == 0:
			literals = append(literals, part.Text)
		case len(shape) == 0 || shape[len(shape)-1] != part.Text:
			shape = append(shape, part.Text)
		}
	}
	return Value{Literals: literals, Shape: strings.Join(shape, " ")}
}

// spellNumber writes 100_000, 100000L and 1e5 alike.
func spellNumber(e *syntax.Expr) string {
	if value, isDecimal := numberOf(e); isDecimal {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return strings.ToLower(strings.ReplaceAll(e.Text, "_", ""))
}

// Input is what the subject is worked out from, through the test's variables.
func (a *Assertion) Input() Value { return ValueOf(a.Test.Expand(a.Subject)) }

// Expectation is what the expected value is worked out from.
func (a *Assertion) Expectation() Value { return ValueOf(a.Test.Expand(a.Test.Resolve(a.Expected))) }

// Reverses reports whether an assertion asks for the opposite of what an old one about the same subject did.
func (a *Assertion) Reverses(old *Assertion) bool {
	if a.Relation != old.Relation {
		isGone := old.Relation == Exists && a.Relation == Equal && isNothing(a.Expected)
		return isGone || a.Relation == Throws || old.Relation == Throws
	}
	return a.Matcher == old.Matcher && a.IsNegated != old.IsNegated
}

// Contradicts reports whether an assertion asks for another result than an old one about the same subject did.
func (a *Assertion) Contradicts(old *Assertion) bool {
	before := old.Expectation()
	after := a.Expectation()
	switch {
	case a.Reverses(old):
		return true
	case a.Relation != old.Relation, a.Matcher != old.Matcher, a.Relation == AtLeast, a.Relation == AtMost:
		return false
	case a.OfSize != old.OfSize:
		return isNothing(a.Expected) != isNothing(old.Expected)
	case a.expectsOtherMemberThan(old):
		return true
	case slices.Equal(before.Literals, after.Literals):
		return false
	case a.Relation == Contains:
		// A longer text asks for more.
		return !strings.Contains(strings.Join(after.Literals, ""), strings.Join(before.Literals, ""))
	}
	isWrittenOut := len(after.Literals) > 0 || a.Expected.IsLiteral()
	return before.Shape == after.Shape && len(before.Literals) > 0 && isWrittenOut
}

// expectsOtherMemberThan recognises State.Failed in the place of State.Done, and Swift's .failed in that of .done.
func (a *Assertion) expectsOtherMemberThan(old *Assertion) bool {
	if a.Expected == nil || old.Expected == nil || a.Expected.Text == old.Expected.Text {
		return false
	}
	isMember := func(of *Assertion) bool { return lists.Match("member of an enum", of.Expected.In(of.Test.Side.Code)) }
	return isMember(a) && isMember(old) && a.Expected.Target.String() == old.Expected.Target.String()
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
