package suite

import (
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
}

func nameOf(words []string) (name matcherName) {
	for _, word := range words {
		if listed("negations", word) {
			name.isNegated = !name.isNegated
		} else if !listed("filler words", word) {
			name.text += word
		}
	}
	return name
}

// relation is empty for a matcher that is not known.
func (n matcherName) relation() Relation {
	if n.text == "" || listed("sizes", n.text) || listed("constants", n.text) {
		return Equal
	}
	for _, relation := range []Relation{Equal, Holds, Exists, Contains, AtLeast, AtMost, Near, OneOf, Throws} {
		if listed(string(relation), n.text) {
			return relation
		}
	}
	return ""
}

var constants = map[string]*syntax.Expr{
	"true": {Kind: syntax.Bool, Text: "true"}, "false": {Kind: syntax.Bool, Text: "false"},
	"falsy": {Kind: syntax.Bool, Text: "false"}, "falsey": {Kind: syntax.Bool, Text: "false"},
	"empty": {Kind: syntax.Collection}, "blank": {Kind: syntax.Collection},
}

// match makes the assertions that a matcher with its arguments states of a subject.
func match(subject *syntax.Expr, name matcherName, args []*syntax.Expr) []*Assertion {
	a := &Assertion{Subject: subject, Relation: name.relation(), IsNegated: name.isNegated}
	if len(args) > 0 {
		a.Expected = args[0]
	}
	switch {
	case listed("constants", name.text):
		if a.Expected = constants[name.text]; a.Expected == nil {
			a.Expected = &syntax.Expr{Kind: syntax.Null}
		}
	case a.Relation == Holds:
		return readCondition(subject, name.isNegated)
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
		a.OfSize = listed("sizes", name.text)
		a.IsInclusive = listed("inclusive", name.text)
		a.readTolerance(name, args)
	}
	return a.normalised()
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
	a.Tolerance = value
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
	isAboutError := a.Relation == Equal && a.Expected.Is(syntax.Null) && isError(a.Subject)
	switch {
	case isAboutError && a.IsNegated:
		a.becomes(Throws)
	case isAboutError:
		a.becomes(Exists)
	case a.onlyNeedsPresence():
		a.becomes(Exists)
	case a.Relation == Exists && a.IsNegated:
		a.becomes(Equal)
		a.Expected = &syntax.Expr{Kind: syntax.Null}
	}
	return []*Assertion{a}
}

func (a *Assertion) becomes(relation Relation) {
	a.Relation = relation
	a.IsNegated = false
	a.Expected = nil
}

// readOptions recognises `expect([200, 404]).toContain(status)` and a match on /passed|skipped/.
func (a *Assertion) readOptions() {
	if a.Relation == Contains && a.Subject.Is(syntax.Collection) && a.Expected != nil {
		a.Options = a.Subject.Args
		a.Subject = a.Expected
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
		isOfType := a.Subject.Is(syntax.Operator) && a.Subject.Text == "typeof"
		return isOfType || listed("anything", a.Expected.Path())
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
	return e.Is(syntax.Name) && strings.HasSuffix(strings.ToLower(e.Text), "err")
}
