package code

import (
	"slices"

	"onscope/internal/read/syntax"
)

// Core returns a function's body without what only makes it look busy: a try around it, a check that an argument
// was given, and a branch that gives the same answer as the end. A last call of its callback, or a reply that it
// sends, counts as its result. It returns the body itself if there is none of that.
func (b *Body) Core() *Body {
	statements := slices.Clone(b.Node.Children)
	if last := len(statements) - 1; last >= 0 && statements[last].Kind == syntax.Try {
		attempt := slices.DeleteFunc(slices.Clone(statements[last].Children), isCatch)
		statements = slices.Concat(statements[:last], attempt)
	}
	if len(statements) == 0 {
		return b
	}
	last := statements[len(statements)-1]
	core := &Body{Side: b.Side, Node: b.Node, parameters: b.parameters}
	for _, statement := range statements {
		switch {
		case b.checksPresence(statement):
			core.ChecksInput = true
		case statement != last && repeatsResult(statement, last):
		case statement == last && b.callsBackWithSuccess(last.Expr()):
			core.Result = last
			core.Returned = last.Expr().Args[len(last.Expr().Args)-1:]
			core.Value = Success
		default:
			core.add(statement, statement == last)
		}
	}
	core.settleValue()
	if len(core.Work) == len(b.Work) && core.Result == b.Result && core.Value == b.Value {
		return b
	}
	return core
}

func isCatch(n *syntax.Node) bool { return n.Kind == syntax.Catch }

// checksPresence knows `if order is None: raise ...` and `if to == "" { return errMissing }`.
func (b *Body) checksPresence(branch *syntax.Node) bool {
	if branch.Kind != syntax.If || len(branch.Children) != 1 || !b.Side.Propagates(branch.Children[0]) {
		return false
	}
	return !Holds(branch.Expr(), func(e *syntax.Expr) bool {
		switch e.Kind {
		case syntax.Name:
			return !slices.Contains(b.parameters, e.Text)
		case syntax.Operator, syntax.Call:
			return !lists.Has("presence-checks", e.Text)
		case syntax.String:
			return e.Text != ""
		}
		return !e.Is(syntax.Null)
	})
}

func repeatsResult(branch, last *syntax.Node) bool {
	if branch.Kind != syntax.If || len(branch.Children) != 1 || Holds(branch.Expr(), isCall) {
		return false
	}
	result := last.Expr()
	isFixed := result.Is(syntax.Return) && result.Arg(0).IsLiteral()
	return isFixed && branch.Children[0].Expr().String() == result.String()
}

// callsBackWithSuccess knows callback(null, {ok: true}), completion(.success(())) and res.json({ok: true}).
func (b *Body) callsBackWithSuccess(e *syntax.Expr) bool {
	if e.Is(syntax.Call) && len(e.Args) > 0 && lists.Has("plain-receivers", e.Root().Text) {
		return b.ValueOf(e) == Success
	}
	isCallback := e.Is(syntax.Call) && slices.Contains(b.parameters, e.Text) && lists.Has("callbacks", e.Text)
	if !isCallback || len(e.Args) == 0 || len(b.Inputs()) < 2 {
		return false
	}
	answer := e.Args[len(e.Args)-1]
	if answer.Text == "success" {
		return b.ValueOf(answer) != Computed
	}
	return b.ValueOf(answer) == Success
}
