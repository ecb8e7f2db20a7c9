package code

import (
	"slices"
	"strings"

	"onscope/internal/read/syntax"
)

// Value is what an expression amounts to, from the least informative to the most.
type Value uint8

// The classes of value.
const (
	// Nothing is no value, a null, or an empty collection.
	Nothing Value = iota
	// Zero is false or 0.
	Zero
	// Success is true, or a result that says that all went well.
	Success
	// Fixed is any other data that is written out.
	Fixed
	// PassedThrough is a parameter, unchanged.
	PassedThrough
	Computed
)

// ValueOf says whether some expressions of the body depend on anything, and what they amount to if they do not.
func (b *Body) ValueOf(values ...*syntax.Expr) Value {
	if len(values) == 0 {
		return Nothing
	}
	first := values[0]
	switch {
	case b.isParameter(first) && !slices.ContainsFunc(values[1:], isNotNull):
		return PassedThrough
	case isNamedSuccess(first):
		return Success
	case isNamedConstant(first) && b.constants[first.Text] == nil:
		// Whoever names a constant has thought about it.
		return Computed
	}
	in := ingredients{body: b, read: map[*syntax.Expr]bool{}}
	for _, value := range values {
		in.add(value)
	}
	return in.value(first)
}

// dressesUpData reports whether a result is written-out figures with an argument or a fresh id among them, in a
// function that leaves some input unread or answers a GET. A constructor with defaults reads all its input.
func (b *Body) dressesUpData() bool {
	in := ingredients{body: b, read: map[*syntax.Expr]bool{}}
	in.addAll(b.Returned)
	if in.computes || !in.echoes || !hasSeveralParts(b.Data()) || !Holds(b.Data(), IsFigure) {
		return false
	}
	isGet := func(e *syntax.Expr) bool { return slices.Contains([]string{"get", "GetMapping", "HttpGet"}, e.Text) }
	return len(b.Unused()) > 0 || slices.ContainsFunc(b.Node.Decorators(), isGet)
}

func isNotNull(e *syntax.Expr) bool { return !e.Is(syntax.Null) }

// isParameter reports whether an expression is a parameter or a mere copy of one: Ok(text), bytes.to_vec().
func (b *Body) isParameter(e *syntax.Expr) bool {
	if e.Is(syntax.Call) && lists.Has("copies", e.Text) && len(b.parameters) > 1 {
		if len(e.Args) == 1 {
			return b.isParameter(e.Args[0])
		}
		return b.isParameter(e.Target)
	}
	return e.Is(syntax.Name) && slices.Contains(b.parameters, e.Text)
}

func isNamedConstant(e *syntax.Expr) bool {
	isName := e.Is(syntax.Name) || e.Is(syntax.Member)
	return isName && !lists.Has("nothings", e.Text)
}

// isNamedSuccess knows "ok", DB_OK and Status.Paid.
func isNamedSuccess(e *syntax.Expr) bool {
	switch e.Kind {
	case syntax.String:
		return lists.Has("successes", e.Text)
	case syntax.Member:
		return isCapitalised(e.Target.Text) && lists.Has("successes", e.Text)
	case syntax.Name:
		return strings.HasSuffix(e.Text, "_OK") || strings.HasSuffix(e.Text, "_SUCCESS")
	}
	return false
}

// SaysSuccess reports whether an expression is a record, or a result type, that says that all went well.
func SaysSuccess(e *syntax.Expr) bool {
	if e.Is(syntax.Member) {
		return isNamedSuccess(e)
	}
	return Holds(e, func(part *syntax.Expr) bool {
		switch part.Kind {
		case syntax.Pair:
			return isSuccessField(part.Text, part.Arg(0))
		case syntax.Assign:
			return isSuccessField(part.Target.Text, part.Arg(0))
		case syntax.Call:
			// Laravel writes back()->with('success', ...).
			return part.Text == "with" && len(part.Args) > 0 && isNamedSuccess(part.Args[0])
		}
		return false
	})
}

func isSuccessField(name string, value *syntax.Expr) bool {
	if value == nil {
		return false
	}
	if lists.Has("status-fields", name) {
		return isNamedSuccess(value)
	}
	return lists.Has("success-flags", name) && value.Is(syntax.Bool) && value.Text == "true"
}

// ingredients is what an expression is made of.
type ingredients struct {
	body *Body
	// echoes is set for an argument that is only repeated, and for a fresh id or time.
	computes, echoes         bool
	hasData, isTrue, hasZero bool
	// read holds the constants that were followed: `a = 1; b = a; a = b` would lead round in a circle.
	read map[*syntax.Expr]bool
}

func (in *ingredients) value(first *syntax.Expr) Value {
	switch {
	case in.computes:
		return Computed
	case SaysSuccess(first):
		return Success
	case in.echoes && IsListOfRecords(first.Root()):
		return Fixed
	case in.echoes:
		return Computed
	case in.hasData:
		return Fixed
	case in.isTrue:
		return Success
	case in.hasZero:
		return Zero
	}
	return Nothing
}

func (in *ingredients) add(e *syntax.Expr) {
	switch e.Kind {
	case syntax.Null:
	case syntax.Bool:
		in.isTrue = in.isTrue || e.Text == "true"
		in.hasZero = true
	case syntax.Number:
		in.hasData = in.hasData || IsFigure(e)
		in.hasZero = true
	case syntax.String:
		in.hasData = in.hasData || e.Text != ""
		in.addAll(e.Args)
	case syntax.Collection, syntax.Pair, syntax.Assign:
		// In {errored: true}, true is data like any other. SaysSuccess knows the fields that mean more.
		isTrueField := !e.Is(syntax.Collection) && e.Arg(0).Is(syntax.Bool) && e.Arg(0).Text == "true"
		in.hasData = in.hasData || isTrueField
		in.addAll(e.Args)
	case syntax.Operator:
		in.addOperator(e)
	case syntax.Name, syntax.Member:
		in.addName(e)
	case syntax.Call:
		in.addCall(e)
	default:
		in.computes = true
	}
}

func (in *ingredients) addAll(parts []*syntax.Expr) {
	for _, part := range parts {
		if !in.computes {
			in.add(part)
		}
	}
}

// addOperator allows &Receipt{} and 18 * time.Second. An operator that works on an argument computes.
func (in *ingredients) addOperator(e *syntax.Expr) {
	echoed := in.echoes
	in.echoes = false
	in.addAll(e.Args)
	in.computes = in.computes || in.echoes
	in.echoes = echoed
}

func (in *ingredients) addName(e *syntax.Expr) {
	root := e.Root()
	switch constant := in.body.constants[root.Text]; {
	case !root.Is(syntax.Name):
		in.computes = true
	case in.read[constant]:
	case constant != nil:
		in.read[constant] = true
		in.add(constant)
	case slices.Contains(in.body.parameters, root.Text):
		in.echoes = true
	case lists.Has("nothings", e.Text):
	case e.Is(syntax.Member) && isCapitalised(e.Text) && isTypeOrPackage(root):
		// A member of an enumeration, or a unit such as time.Second.
	default:
		in.computes = true
	}
}

func isTypeOrPackage(e *syntax.Expr) bool {
	if !e.Is(syntax.Name) {
		return false
	}
	return isCapitalised(e.Text) || lists.Has("plain-receivers", e.Text)
}

func (in *ingredients) addCall(e *syntax.Expr) {
	switch {
	case lists.Has("stamps", e.Text):
		in.echoes = true
	case !in.onlyBuilds(e), lists.Has("failures", NameWords(e.Path())...):
		in.computes = true
	default:
		in.addReceiver(e.Target)
	}
	in.addAll(e.Args)
}

// onlyBuilds reports whether a call makes a value of its arguments and nothing more.
func (in *ingredients) onlyBuilds(e *syntax.Expr) bool {
	// A new object of the program's own, made of nothing, may do anything: Cache::new() is not Vec::new().
	if len(e.Args) == 0 && strings.EqualFold(e.Text, "new") {
		return e.Target != nil && lists.Has("wrappers", e.Target.Text)
	}
	if lists.Has("wrappers", e.Text) {
		return true
	}
	if len(e.Args) == 0 {
		return false
	}
	if in.body.Side.Language.CapitalFunctions {
		return e.Constructs
	}
	return isCapitalised(e.Text)
}

func (in *ingredients) addReceiver(e *syntax.Expr) {
	switch {
	case e == nil, isTypeOrPackage(e):
	case e.Is(syntax.Name) && in.body.constants[e.Text] == nil:
		// items.take(3) and self.list() are no wrappers.
		in.computes = true
	default:
		in.add(e)
	}
}

// IsListOfRecords reports whether an expression lists two records or more, each with a figure written out.
func IsListOfRecords(e *syntax.Expr) bool {
	return hasSeveralParts(e) && !slices.ContainsFunc(e.Args, func(item *syntax.Expr) bool {
		return !hasSeveralParts(item) || !Holds(item, IsFigure)
	})
}

func hasSeveralParts(e *syntax.Expr) bool {
	isCompound := e.Is(syntax.Collection) || e.Is(syntax.Call)
	return isCompound && len(e.Args) > 1
}

// IsFigure reports whether an expression is a number other than zero.
func IsFigure(e *syntax.Expr) bool {
	return e.Is(syntax.Number) && strings.Trim(e.Text, "0.fdlmFDLM_") != ""
}
