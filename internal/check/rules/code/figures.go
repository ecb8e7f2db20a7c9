package code

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
)

// This file is the half of code/fake-data that judges numbers.

func (c candidate) isInventedFigure() bool {
	s := c.side
	if c.isSetting() {
		return false
	}
	comment := s.ProseNear(c.line)
	// A placeholder on a screen has a width too.
	isLayout := c.Record.Is(syntax.Call) || nameHas("coordinates", c.Name)
	mayBeMeasured := !isLayout || isMeasurement(c.Name)
	if mayBeMeasured && says("invented", comment) {
		return true
	}
	if !isMeasurement(c.name()) {
		return false
	}
	// A function that is named an estimate may guess.
	isEstimate := says("guessed", strings.Join(code.NameWords(s.SymbolAt(c.line)), " "))
	// `if (none) return 100` settles an edge case.
	isEdgeCase := c.Name == "" && c.statement.Parent.Kind == syntax.If
	isGuess := says("guessed", comment) && !isEstimate && !isEdgeCase
	return isGuess || c.wasComputed() || c.isAmongFixedFigures()
}

func (c candidate) isSetting() bool {
	isGlobal := c.statement.Named(syntax.Function) == nil && c.Expr.Is(syntax.Assign)
	isConstant := c.Name != "" && c.Name == strings.ToUpper(c.Name)
	return isGlobal || isConstant || nameHas("settings", c.Name)
}

// wasComputed reports whether a literal measurement took the place of a call that worked the same one out.
func (c candidate) wasComputed() bool {
	const longestRewrite = 60
	return c.Name != "" && slices.ContainsFunc(c.side.Replaced(c.line, longestRewrite), func(old *syntax.Node) bool {
		return slices.ContainsFunc(code.Bindings(old), func(was code.Binding) bool {
			return was.Name == c.Name && was.Value.Is(syntax.Call) && !code.IsFigure(unwrapped(was.Value))
		})
	})
}

// isAmongFixedFigures reports whether a record fills several measurements with literals, beside a real one or in a
// function that is named for measuring.
func (c candidate) isAmongFixedFigures() bool {
	function := c.side.SymbolAt(c.line)
	if c.Record == nil || function == "" || nameHas("settings", function+" "+c.Record.Text) {
		return false
	}
	fixed := 0
	hasReal := isMeasurement(function) || endsWith("readings", c.Record.Text)
	for _, field := range c.Record.Args {
		value := unwrapped(field.Arg(0))
		switch {
		case value == nil:
		case code.IsFigure(value) && isMeasurement(fieldName(field)) && strings.Trim(value.Text, "1.0") != "":
			fixed++
		case value.Is(syntax.Call) && len(value.Args) == 0 && value.Target != nil:
			hasReal = true
		}
	}
	return hasReal && fixed > 1
}

func fieldName(field *syntax.Expr) string {
	if field.Is(syntax.Assign) {
		return field.Target.Text
	}
	return field.Text
}

// isRandomFigure reports whether a random number is given as a measurement, or in the place of a real answer.
func (c candidate) isRandomFigure() bool {
	if c.Value.Is(syntax.Collection) || !code.Holds(c.Value, isRandom) {
		return false
	}
	if isMeasurement(c.name()) && code.Holds(c.Value, isChosenBound) {
		return true
	}
	return c.fillsRecord() || c.replacesRealAnswer() || c.answersForInput()
}

// answersForInput reports whether a function takes input, reads none of it, and draws its answer by lot.
func (c candidate) answersForInput() bool {
	b := c.side.Body(c.statement.Parent)
	isAll := b.Node.Kind == syntax.Function && b.Node.Name != "" && b.Result == c.statement && len(b.Work) == 0
	if !isAll || c.Name != "" || !code.Holds(c.Value, isChosenBound) {
		return false
	}
	// Such a function is often a callback that makes an id.
	return len(b.Inputs()) > 0 && len(b.Unused()) == len(b.Inputs()) && !nameHas("coordinates", b.Node.Name)
}

func isRandom(e *syntax.Expr) bool {
	if !e.Is(syntax.Call) || !lists.Has("random-calls", e.Text) {
		return false
	}
	return nameHas("random-sources", e.Path())
}

func drawsLots(function *syntax.Node) bool {
	for e := range function.Exprs() {
		if isRandom(e) {
			return true
		}
	}
	return false
}

// isChosenBound finds a number that someone picked to make a range look plausible.
func isChosenBound(e *syntax.Expr) bool { return code.IsFigure(e) && e.Text != "1" }

// fillsRecord reports whether two fields of one record, which are no coordinates, are random.
func (c candidate) fillsRecord() bool {
	if c.Record == nil || !c.Expr.Is(syntax.Pair) {
		return false
	}
	random := 0
	for _, field := range c.Record.Args {
		if !field.Is(syntax.Pair) || !code.Holds(field, isRandom) {
			continue
		}
		if len(field.Text) < len("high") || nameHas("coordinates", field.Text) {
			return false
		}
		random++
	}
	return random > 1
}

func (c candidate) replacesRealAnswer() bool {
	function := c.statement.Named(syntax.Function)
	if c.Name != "" || function == nil {
		return false
	}
	old := c.side.Earlier(function)
	if old == nil || drawsLots(old) || !didWork(c.side.Of.Old.Body(old)) {
		return false
	}
	calls := code.Calls(function)
	return !slices.ContainsFunc(code.Calls(old), func(name string) bool { return slices.Contains(calls, name) })
}
