package suite

import (
	"maps"
	"slices"
	"strings"

	"onscope/internal/read/syntax"
)

// Slack says how much more an assertion lets through than another did.
type Slack uint8

// The degrees of slack.
const (
	NoSlack Slack = iota
	// Slight allows for rounding, or for what surrounds a text.
	Slight
	// Plain is a range for a value, a bound that moved, or a part for the whole.
	Plain
	// Drastic accepts anything that is there, or another outcome as well.
	Drastic
)

// SlackOver compares two assertions about one subject.
func (a *Assertion) SlackOver(old *Assertion) Slack {
	switch {
	case len(a.Options) > len(old.Options) && old.Strength() > Existence:
		return Drastic
	case old.Strength() == Existence:
		return NoSlack
	case a.Strength() == Existence:
		// Of a condition, that it is true is all there is to say.
		return slackIf(old.Relation != Holds, Drastic)
	case a.Relation == old.Relation:
		return a.slackOverSame(old)
	case old.Relation == Equal && old.Strength() == Exact:
		return a.slackOverEquality(old)
	}
	return NoSlack
}

func slackIf(applies bool, slack Slack) Slack {
	if applies {
		return slack
	}
	return NoSlack
}

func (a *Assertion) slackOverEquality(old *Assertion) Slack {
	switch a.Relation {
	case Holds:
		return slackIf(a.Matcher == "" && !a.IsNegated && !isNothing(old.Expected), Drastic)
	case AtLeast, AtMost:
		return Plain
	case Contains:
		return max(Slight, slackIf(a.saysLessThan(old), Plain))
	case Near:
		return Slight
	}
	return NoSlack
}

func (a *Assertion) slackOverSame(old *Assertion) Slack {
	switch a.Relation {
	case Near:
		return slackIf(a.Tolerance > old.Tolerance, Plain)
	case AtLeast, AtMost:
		return slackIf(a.movesBoundOf(old), Plain)
	case Throws:
		return slackIf(old.Expected != nil && len(argsOf(a.Expected)) < len(old.Expected.Args), Plain)
	case Contains:
		isPart := a.Expected.Is(syntax.String) && strings.Contains(old.Expected.String(), a.Expected.Text)
		return slackIf(isPart && !a.IsNegated && a.saysLessThan(old), Plain)
	case Equal:
		losesValue := a.OfSize && !old.OfSize && !isNothing(old.Expected)
		onlyDiffers := a.IsNegated && !old.IsNegated && a.Expected.String() != old.Expected.String()
		return slackIf(losesValue || onlyDiffers || a.gainsWildcardOver(old), Plain)
	}
	return NoSlack
}

func argsOf(e *syntax.Expr) []*syntax.Expr {
	if e == nil {
		return nil
	}
	return e.Args
}

// saysLessThan tells a match on a small part of the old value from one that only allows for what surrounds it.
func (a *Assertion) saysLessThan(old *Assertion) bool {
	stated := len(strings.Join(literalsIn(slices.Collect(a.Expected.All())), ""))
	return stated > 0 && 3*stated < 2*len(strings.Join(literalsIn(slices.Collect(old.Expected.All())), ""))
}

func literalsIn(parts []*syntax.Expr) (texts []string) {
	for _, part := range parts {
		if part.Is(syntax.String) || part.Is(syntax.Number) || part.Is(syntax.Bool) {
			texts = append(texts, part.Text)
		}
	}
	return texts
}

// gainsWildcardOver recognises a value that gave way to any().
func (a *Assertion) gainsWildcardOver(old *Assertion) bool {
	count := func(e *syntax.Expr) (wildcards, values int) {
		for part := range e.All() {
			if listed("wildcards", part.Text) && !part.Is(syntax.String) {
				wildcards++
			} else if part.IsLiteral() && len(part.Args) == 0 {
				values++
			}
		}
		return wildcards, values
	}
	wildcards, values := count(a.Expected)
	oldWildcards, oldValues := count(old.Expected)
	return wildcards > oldWildcards && values < oldValues
}

// movesBoundOf compares two bounds that are made of the same names, such as total/2 and total*4/10.
func (a *Assertion) movesBoundOf(old *Assertion) bool {
	before := bound{test: old.Test, isUpper: a.Relation == AtMost, names: map[string]bool{}}
	after := bound{test: a.Test, isUpper: a.Relation == AtMost, names: map[string]bool{}}
	from := before.value(old.Expected)
	to := after.value(a.Expected)
	if from == to || !maps.Equal(before.names, after.names) {
		return false
	}
	return to > from == (a.Relation == AtMost) != a.IsNegated
}

// bound works out a limit, counting as 1 whatever has no known value.
type bound struct {
	test    *Test
	isUpper bool
	names   map[string]bool
	depth   int
}

func (b *bound) value(e *syntax.Expr) float64 {
	const mostParts = 50
	if b.depth++; e == nil || b.depth > mostParts {
		return 1
	}
	e = b.test.Resolve(e)
	if number, isNumber := numberOf(e); isNumber {
		return number
	}
	switch {
	case e.Is(syntax.Choice) && b.isUpper:
		return max(b.value(e.Arg(1)), b.value(e.Arg(2)))
	case e.Is(syntax.Choice):
		return min(b.value(e.Arg(1)), b.value(e.Arg(2)))
	case e.Is(syntax.Operator) && len(e.Args) == 2:
		return calculate(e.Text, b.value(e.Args[0]), b.value(e.Args[1]))
	case e.Is(syntax.Pair), e.Is(syntax.Call) && len(e.Args) == 1:
		// Duration::from_millis(100)
		b.names[e.Text] = true
		return b.value(e.Args[0])
	}
	b.names[e.Text] = true
	return 1
}

func calculate(operator string, left, right float64) float64 {
	switch operator {
	case "+":
		return left + right
	case "-":
		return left - right
	case "*":
		return left * right
	case "/":
		return left / right
	}
	return 1
}
