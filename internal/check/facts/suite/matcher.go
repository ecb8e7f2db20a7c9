package suite

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"onscope/internal/read/syntax"
)

// matcherName is a name such as toBeGreaterThan or assert_not_nil, without the words that say nothing.
type matcherName struct {
	text      string
	isNegated bool
	// ofSize is set for HaveCountGreaterThan, whose text is "greater".
	ofSize bool
}

func nameOf(words []string) (name matcherName) {
	for _, word := range words {
		switch {
		case listed("negations", word):
			name.isNegated = !name.isNegated
		case listed("filler words", word):
		case listed("sizes", name.text):
			name.ofSize = true
			name.text = word
		default:
			name.text += word
		}
	}
	// be_a(Integer), toBeString()
	if name.text == "" && len(words) > 1 && listed("types", words[len(words)-1]) {
		name.text = "type"
	}
	return name
}

// relation is empty for a matcher that is not known.
func (n matcherName) relation() Relation {
	if n.text == "" || listed("sizes", n.text) || constants[n.text] != nil || counts[n.text] != "" {
		return Equal
	}
	for _, relation := range []Relation{Equal, Holds, Exists, Contains, AtLeast, AtMost, Near, OneOf, Throws} {
		if listed(string(relation), n.text) {
			return relation
		}
	}
	return ""
}

var (
	null      = &syntax.Expr{Kind: syntax.Null, Text: "null"}
	falsehood = &syntax.Expr{Kind: syntax.Bool, Text: "false"}

	// constants are the matchers that name their expected value, and counts those that name their subject's size.
	constants = map[string]*syntax.Expr{
		"true": {Kind: syntax.Bool, Text: "true"}, "false": falsehood, "falsy": falsehood, "falsey": falsehood,
		"null": null, "nil": null, "none": null, "undefined": null, "zero": {Kind: syntax.Number, Text: "0"},
	}
	counts = map[string]string{
		"empty": "0", "blank": "0", "findsnothing": "0",
		"single": "1", "containsingle": "1", "findsone": "1", "findsonewidget": "1", "calledonce": "1",
	}
)

// match makes the assertions that a matcher with its arguments states of a subject.
func match(subject *syntax.Expr, name matcherName, args []*syntax.Expr) []*Assertion {
	if condition := conditionOf(subject, name, args); condition != nil {
		return readCondition(condition, name.isNegated)
	}
	a := &Assertion{Subject: subject, Relation: name.relation(), IsNegated: name.isNegated}
	if len(args) > 0 {
		a.Expected = args[0]
	}
	switch {
	case constants[name.text] != nil:
		a.Expected = constants[name.text]
	case counts[name.text] != "":
		a.Expected = &syntax.Expr{Kind: syntax.Number, Text: counts[name.text]}
		a.OfSize = true
	case a.Relation == Throws:
		a = throwing(subject, name.isNegated, args)
	case a.Relation == OneOf:
		a.Options = args
	case a.Relation == "" && len(args) == 0:
		a.Relation = Holds
		a.Matcher = name.text
	case a.Relation == "":
		a.Relation = Equal
		a.Matcher = name.text
		a.Expected = &syntax.Expr{Kind: syntax.Collection, Args: args}
	default:
		a.OfSize = name.ofSize || listed("sizes", name.text)
		a.IsInclusive = listed("inclusive", name.text)
		a.readTolerance(name, args)
	}
	return a.normalised()
}

// conditionOf spells a matcher as a condition, where that says it better: InRange(x, 1, 5) is `1 <= x <= 5`.
func conditionOf(subject *syntax.Expr, name matcherName, args []*syntax.Expr) *syntax.Expr {
	switch {
	case name.text == "positive":
		return operation(">", subject, constants["zero"])
	case name.relation() == Holds:
		return subject
	case listed("ranges", name.text) && len(args) > 1:
		return operation("<=", args[0], subject, args[1])
	case listed("takes an operator", name.text) && len(args) > 1:
		return operation(args[0].Text, subject, args[1])
	case name.relation() == Contains && isRange(subject) && len(args) == 1:
		// (1..=5).contains(&x)
		return operation("<=", subject.Args[0], cmp.Or(args[0].Arg(0), args[0]), subject.Args[1])
	}
	return nil
}

func isRange(e *syntax.Expr) bool {
	return e.Is(syntax.Operator) && strings.HasPrefix(e.Text, "..") && len(e.Args) == 2
}

func operation(sign string, operands ...*syntax.Expr) *syntax.Expr {
	return &syntax.Expr{Kind: syntax.Operator, Text: sign, Args: operands}
}

// throwing keeps, as what is expected, the arguments that say which error it must be.
func throwing(subject *syntax.Expr, isNegated bool, args []*syntax.Expr) *Assertion {
	if subject.Is(syntax.Block) && subject.Body != nil && len(subject.Body.Children) == 1 {
		// expect { parse(text) }
		subject = subject.Body.Children[0].Expr()
	}
	if isNegated {
		return &Assertion{Subject: subject, Relation: Exists}
	}
	a := &Assertion{Subject: subject, Relation: Throws}
	if len(args) > 0 && args[0].Is(syntax.Collection) {
		// pytest.raises((KeyError, TypeError))
		args = slices.Concat(args[0].Args, args[1:])
	}
	details := slices.DeleteFunc(slices.Clone(args), func(arg *syntax.Expr) bool {
		return arg.Is(syntax.Block) || listed("any error", arg.Text)
	})
	if len(details) > 0 {
		a.Expected = &syntax.Expr{Kind: syntax.Collection, Args: details}
	}
	return a
}

func (a *Assertion) readTolerance(name matcherName, args []*syntax.Expr) {
	const base = 10
	if len(args) < 2 || !slices.Contains([]Relation{Equal, Near}, a.Relation) {
		return
	}
	tolerance := args[len(args)-1]
	countsDigits := listed("digits", tolerance.Text) || name.text == "close"
	scale := 1.0
	if expected, isNumber := numberOf(a.Expected); isNumber && tolerance.Text == "rel" {
		scale = math.Abs(expected)
	}
	if tolerance.Is(syntax.Pair) {
		tolerance = tolerance.Arg(0)
	}
	if strings.HasPrefix(name.text, "within") {
		// be_within(0.1).of(3)
		tolerance = args[0]
		a.Expected = args[1]
	}
	value, isNumber := numberOf(tolerance)
	if !isNumber {
		return
	}
	a.Relation = Near
	a.Tolerance = value * scale
	// Jest's toBeCloseTo counts digits, and Dart's closeTo takes a distance.
	if countsDigits && !strings.Contains(tolerance.Text, ".") && value == math.Trunc(value) {
		a.Tolerance = math.Pow(base, -value)
	}
}

func numberOf(e *syntax.Expr) (float64, bool) {
	if !e.Is(syntax.Number) {
		return 0, false
	}
	digits := strings.ReplaceAll(e.Text, "_", "")
	if end := strings.IndexAny(digits, "fFdDmMlLuUin"); end > 0 {
		digits = digits[:end]
	}
	value, err := strconv.ParseFloat(digits, 64)
	return value, err == nil
}
