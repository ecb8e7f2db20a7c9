package suite

import (
	"maps"
	"math"
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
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
		return slackIf(!old.IsNegated || old.Relation == Holds, Drastic)
	case old.Strength() == Existence:
		return NoSlack
	case a.Strength() == Existence:
		return slackIf(!old.isOnlyTruthy() || a.Relation == Nothing, Drastic)
	case a.Relation == old.Relation:
		return a.slackOverSame(old)
	case old.Relation == Equal && old.Strength() == Exact:
		return a.slackOverEquality(old)
	}
	return NoSlack
}

// isOnlyTruthy tells `assert user`, which says little more than that there is one, from `assert user.is_active is True`.
func (a *Assertion) isOnlyTruthy() bool {
	return a.Relation == Holds && !a.IsNegated && !slices.Contains(code.NameWords(a.Code()), "true")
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
		return slackIf(!a.Subject.Is(syntax.Call) || !listed("distances", a.Subject.Text), Plain)
	case Contains:
		return max(Slight, slackIf(a.saysLessThan(old), Plain), slackIf(a.onlyHasKeyOf(old), Drastic))
	case Near:
		return max(Slight, slackIf(a.exceedsRounding(), Plain))
	}
	return NoSlack
}

func (a *Assertion) slackOverSame(old *Assertion) Slack {
	switch a.Relation {
	case Near:
		// A tolerance of 0 is the framework's own, or one that is not written as a number.
		isKnown := old.Tolerance > 0 || a.exceedsRounding()
		return slackIf(isKnown && a.Tolerance > old.Tolerance, Plain)
	case AtLeast, AtMost:
		return slackIf(a.movesBoundOf(old), Plain)
	case Throws:
		return slackIf(old.Expected != nil && a.acceptsMoreErrorsThan(old), Plain)
	case Contains:
		isPart := a.Expected.Is(syntax.String) && strings.Contains(old.Expected.String(), a.Expected.Text)
		return slackIf(isPart && !a.IsNegated && a.saysLessThan(old), Plain)
	case Equal:
		losesValue := a.OfSize && !old.OfSize && !isNothing(old.Expected)
		onlyDiffers := a.IsNegated && !old.IsNegated && a.Matcher == "" && a.Expected.String() != old.Expected.String()
		return slackIf(losesValue || onlyDiffers || a.losesCountOf(old) || a.gainsWildcardOver(old), Plain)
	}
	return NoSlack
}

func (a *Assertion) exceedsRounding() bool {
	const rounding = 0.02
	expected, isNumber := numberOf(a.Expected)
	return isNumber && a.Tolerance > rounding*max(1, math.Abs(expected))
}

// onlyHasKeyOf recognises `"total" in order` in the place of `order["total"] == 107`.
func (a *Assertion) onlyHasKeyOf(old *Assertion) bool {
	if a.Relation != Contains || a.IsNegated || !a.Expected.Is(syntax.String) || old.Subject == nil {
		return false
	}
	isKey := old.Subject.Text == a.Expected.Text || old.Subject.Arg(0).String() == a.Expected.String()
	return isKey && old.Subject.Target.String() == a.Subject.String() && !strings.Contains(a.Code(), old.Expected.String())
}

// acceptsMoreErrorsThan recognises an error that lost its type or its message, or gained another type.
func (a *Assertion) acceptsMoreErrorsThan(old *Assertion) bool {
	types := func(of *Assertion) int {
		return len(slices.DeleteFunc(slices.Clone(argsOf(of.Expected)), func(e *syntax.Expr) bool { return !isErrorType(e) }))
	}
	return len(argsOf(a.Expected)) < len(old.Expected.Args) || types(a) > max(1, types(old))
}

func isErrorType(e *syntax.Expr) bool {
	return e.Is(syntax.Name) && mentions("any error", e.Text) && !listed("any error", e.Text)
}

// losesCountOf recognises times(2) that gave way to atLeastOnce().
func (a *Assertion) losesCountOf(old *Assertion) bool {
	isOpen := func(e *syntax.Expr) bool { return listed("at least", e.Text) || listed("open counts", e.Text) }
	return a.Matcher == "verified" && code.Holds(a.Expected, isOpen) && !code.Holds(old.Expected, isOpen)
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
		return b.unit(e.Text) * b.value(e.Args[0])
	case e.Target.Is(syntax.Number):
		// 2.seconds
		return b.unit(e.Text) * b.value(e.Target)
	}
	return b.unit(e.Text)
}

// seconds has the units of time, by the start of their names.
var seconds = map[string]float64{"nan": 1e-9, "mic": 1e-6, "mil": 1e-3, "sec": 1, "min": 60}

// unit returns what a name stands for if it is a unit of time, and else notes that the bound is made of it.
func (b *bound) unit(name string) float64 {
	words := code.NameWords(name)
	if len(words) > 0 && listed("units", words[len(words)-1]) {
		return seconds[words[len(words)-1][:len("sec")]]
	}
	b.names[name] = true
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
