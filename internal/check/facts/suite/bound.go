package suite

import (
	"maps"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
)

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

// readMargin works the Tolerance out, if it is made only of numbers.
func (a *Assertion) readMargin() {
	if a.margin == nil {
		return
	}
	margin := bound{test: a.Test, isUpper: true, names: map[string]bool{}}
	if value := margin.value(a.margin); len(margin.names) == 0 {
		a.Tolerance = value
	}
}
