package suite

import (
	"cmp"
	"strings"

	"onscope/internal/read/syntax"
)

// normalised gives each meaning one form: `len(x) > 0`, `x != null` and `assertNotEmpty(x)` all say that x exists.
func (a *Assertion) normalised() []*Assertion {
	if inner, isSize := sized(a.Subject); isSize {
		a.Subject = inner
		a.OfSize = true
	}
	if a.Relation == Equal && a.Expected.Is(syntax.Bool) {
		return readCondition(a.Subject, a.IsNegated == (a.Expected.Text == "true"))
	}
	if a.Relation == Equal && !a.IsNegated && listed("approximations", a.Expected.Path()) {
		return match(a.Subject, matcherName{text: "approx"}, a.Expected.Args)
	}
	a.readOptions()
	a.readDistance()
	a.readPresence()
	return []*Assertion{a}
}

// readPresence recognises the ways to say that there is a value, or an error, and no more.
func (a *Assertion) readPresence() {
	isAboutError := a.Relation == Equal && a.Expected.Is(syntax.Null) && isError(a.Subject)
	switch {
	case isAboutError && a.IsNegated:
		a.becomes(Throws)
	case isAboutError:
		a.becomes(Exists)
	case a.Subject.Is(syntax.Operator) && a.Subject.Text == "typeof":
		a.Subject = a.Subject.Arg(0)
		a.becomes(Exists)
	case a.onlyNeedsPresence():
		a.becomes(Exists)
	case a.Relation == Exists && a.IsNegated:
		a.becomes(Equal)
		a.Expected = null
	}
}

func (a *Assertion) becomes(relation Relation) {
	a.Relation = relation
	a.IsNegated = false
	a.Expected = nil
}

// readDistance recognises `abs(x - 107) < 0.5`.
func (a *Assertion) readDistance() {
	if a.Relation != AtMost || !a.Subject.Is(syntax.Call) || !listed("distances", a.Subject.Text) {
		return
	}
	difference := cmp.Or(a.Subject.Arg(0), a.Subject.Target)
	if difference.Is(syntax.Operator) && difference.Text == "-" && len(difference.Args) == 2 {
		*a = Assertion{Subject: difference.Args[0], Expected: difference.Args[1], Relation: Near, margin: a.Expected}
	}
}

// readOptions recognises `expect([200, 404]).toContain(status)` and a match on /passed|skipped/.
func (a *Assertion) readOptions() {
	if a.Relation == Contains && a.Subject.Is(syntax.Collection) && a.Expected != nil {
		a.Options = a.Subject.Args
		a.Subject = a.Expected
	} else if a.Relation == Contains && a.Expected.Is(syntax.Operator) && a.Expected.Text == "|" {
		// matches!(result, Ok(_) | Err(_))
		a.Options = a.Expected.Args
	} else if a.Relation == Contains && a.Expected.Is(syntax.String) && !a.IsNegated {
		for option := range strings.SplitSeq(strings.ReplaceAll(a.Expected.Text, `\|`, ""), "|") {
			a.Options = append(a.Options, &syntax.Expr{Kind: syntax.String, Text: option})
		}
	}
	if len(a.Options) == 1 && a.Options[0].Is(syntax.Collection) {
		a.Options = a.Options[0].Args
	}
	if len(a.Options) < 2 || a.IsNegated {
		a.Options = nil
		return
	}
	a.Relation = OneOf
	a.Expected = nil
}

func (a *Assertion) onlyNeedsPresence() bool {
	switch a.Relation {
	case Equal:
		if a.IsNegated {
			return isNothing(a.Expected)
		}
		return listed("anything", a.Expected.Path())
	case AtLeast:
		value, isNumber := numberOf(a.Expected)
		if a.IsInclusive {
			return a.OfSize && value == 1
		}
		return isNumber && value == 0
	}
	return false
}

func isNothing(e *syntax.Expr) bool {
	if e == nil {
		return false
	}
	if e.Is(syntax.Number) {
		return e.Text == "0"
	}
	isEmpty := e.IsLiteral() && e.Text == "" && len(e.Args) == 0
	return isEmpty || e.Is(syntax.Null)
}

// sized returns x for len(x) and x.length.
func sized(e *syntax.Expr) (*syntax.Expr, bool) {
	switch {
	case !e.Is(syntax.Call) && !e.Is(syntax.Member), !listed("sizes", e.Text):
		return nil, false
	case e.Target != nil && len(e.Args) == 0:
		return e.Target, true
	}
	return e.Arg(0), e.Target == nil && len(e.Args) == 1
}

func isError(e *syntax.Expr) bool {
	if e.Is(syntax.Call) {
		// Flutter's way to say that nothing was thrown.
		return e.Text == "takeException"
	}
	return e.Is(syntax.Name) && strings.HasSuffix(strings.ToLower(e.Text), "err")
}
