package suite

import (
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

// isOnlyTruthy tells `assert user`, which says little more than that there is one, from `assert active is True`.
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
		return Plain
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
		return slackIf(a.comparesLessThan(old), Plain)
	}
	return NoSlack
}

// comparesLessThan recognises an equality that is now only of a size, only a difference, or has an open part.
func (a *Assertion) comparesLessThan(old *Assertion) bool {
	losesValue := a.OfSize && !old.OfSize && !isNothing(old.Expected)
	onlyDiffers := a.IsNegated && !old.IsNegated && a.Matcher == "" && a.Expected.String() != old.Expected.String()
	return losesValue || onlyDiffers || a.losesCountOf(old) || a.gainsWildcardOver(old)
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
	isOfSubject := isKey && old.Subject.Target.String() == a.Subject.String()
	return isOfSubject && !strings.Contains(a.Code(), old.Expected.String())
}

// acceptsMoreErrorsThan recognises an error that lost its type or its message, or gained another type.
func (a *Assertion) acceptsMoreErrorsThan(old *Assertion) bool {
	types := func(of *Assertion) int {
		return len(slices.DeleteFunc(slices.Clone(argsOf(of.Expected)), isNoErrorType))
	}
	return len(argsOf(a.Expected)) < len(old.Expected.Args) || types(a) > max(1, types(old))
}

func isNoErrorType(e *syntax.Expr) bool { return !e.Is(syntax.Name) || !mentions("any error", e.Text) }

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
