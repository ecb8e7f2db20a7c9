package suite

import (
	"slices"

	"onscope/internal/read/syntax"
)

// HoldsEitherWay reports whether two of an assertion's options are opposites, as in `x.is_ok() || x.is_err()`.
func (a *Assertion) HoldsEitherWay() bool {
	var said, denied []string
	for _, option := range a.Options {
		if option.Is(syntax.Bool) {
			option = operation("==", a.Subject, option)
		}
		if own, opposite := readCondition(option, false), readCondition(option, true); len(own)+len(opposite) == 2 {
			said = append(said, own[0].Key())
			denied = append(denied, opposite[0].Key())
		}
	}
	return slices.ContainsFunc(said, func(key string) bool { return slices.Contains(denied, key) })
}

// IsTautology reports whether an assertion holds whatever the code does.
func (a *Assertion) IsTautology() bool {
	switch a.Relation {
	case Nothing:
		return true
	case Holds:
		// Python reads `assert (a == b, "why")` as a tuple, which is true.
		isTuple := a.Subject.Is(syntax.Collection) && len(a.Subject.Args) == 2
		isFixed := isTuple || isConstant(a.Subject, !a.IsNegated)
		return isFixed && a.Matcher == ""
	case OneOf:
		// In `x || true`, the last condition is the subject.
		return a.Subject.String() == "true"
	case AtLeast:
		return a.OfSize && a.Expected.String() == "0"
	case Equal:
		return a.comparesWithItself()
	}
	return false
}

func isConstant(e *syntax.Expr, truth bool) bool {
	if truth {
		return e.String() == "true" || e.String() == "1"
	}
	return e.String() == "false"
}

// comparesWithItself leaves out a == a and x1 == x1, which test equality itself, and two calls, which may differ.
func (a *Assertion) comparesWithItself() bool {
	const longestPlaceholder = 2
	if a.IsNegated || a.OfSize || a.Matcher != "" || a.Subject == nil || a.Expected == nil {
		return false
	}
	if a.Subject.IsLiteral() {
		return a.Subject.String() == a.Expected.String()
	}
	name := a.Subject.Text
	if !a.Subject.Is(syntax.Name) || !a.Expected.Is(syntax.Name) || len(name) <= longestPlaceholder {
		return false
	}
	if name == a.Expected.Text {
		return name[len(name)-1] > '9'
	}
	// expected = result, just before the two are compared
	i := slices.Index(a.Node.Parent.Children, a.Node)
	alias := a.Test.local(a.Expected.Text)
	return i > 0 && alias.String() == name && a.Node.Parent.Children[i-1].Expr().Arg(0) == alias
}
