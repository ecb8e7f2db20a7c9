package code

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
	"onscope/internal/work"
)

// idleFunctions are the new functions that have no effect and compute nothing, though they should.
// code/noop and code/hardcoded share them, so that an old no-op that now returns a constant is new to neither.
type idleFunctions []code.Mark

// findIdle returns those that give a fixed answer, or those that do nothing.
func findIdle(c *code.Change, fixed bool) []code.Mark {
	all := work.Shared(c.Pass, func(*work.Pass) idleFunctions { return c.Fresh(idleIn) })
	return slices.DeleteFunc(slices.Clone(all), func(m code.Mark) bool { return m.Fact != fixed })
}

func idleIn(s *code.Side) (marks []code.Mark) {
	for _, function := range functionsOf(s) {
		b := s.Body(function).Core()
		m := markWhole(b, function.Line)
		switch {
		case onlyPassesOn(b):
			m.Message = letsAllThrough.With(function.Name)
			m.Fact = false
		case !b.IsInert() || isConstructor(function):
			continue
		case s.IsNew() && !isNewlyIdle(b, m):
			continue
		default:
			// Middleware's `return next` says less than its head.
			if b.Value != code.PassedThrough || len(b.Inputs()) > 0 {
				m.Quote = quoteOf(b)
			}
			m.Fact = givesAnswer(b)
			m.Message = doesNothing.With(function.Name)
			if givesAnswer(b) {
				m.Message = alwaysSame.With(function.Name)
			}
		}
		marks = append(marks, m)
	}
	return append(marks, idleRoutes(s)...)
}

func isConstructor(function *syntax.Node) bool {
	// C++ writes Outer::Inner::Inner and Queue<T>::Queue.
	owner, _, _ := strings.Cut(code.Owner(function), "<")
	isOfOwner := strings.TrimPrefix(function.Name, "~") == syntax.LastWord(owner)
	return isOfOwner || lists.Has("constructors", function.Name)
}

// givesAnswer tells a body that gives a fixed answer from one that does nothing.
func givesAnswer(b *code.Body) bool {
	if b.Value == code.Success {
		return len(b.Logs) == 0
	}
	return b.Value == code.Fixed || b.Value == code.Zero
}

func isNewlyIdle(b *code.Body, m code.Mark) bool {
	if !promisesWork(b) && !isRequestedAndEmpty(b, m) {
		return false
	}
	old := b.Side.Earlier(b.Node)
	if old == nil {
		return true
	}
	was := b.Side.Of.Old.Body(old).Core()
	if !was.IsInert() {
		return true
	}
	isRewritten := code.Squeeze(b.Code()) != code.Squeeze(was.Code())
	return isRewritten && admitsGap(b) && !says("admission", was.Said())
}

func isRequestedAndEmpty(b *code.Body, m code.Mark) bool {
	return b.Value == code.Nothing && len(b.Logs) == 0 && isRequested(m)
}

// promisesWork reports whether anything about an inert function shows that it is meant to do more. Its verb does not.
func promisesWork(b *code.Body) bool {
	switch {
	case admitsGap(b), says("excuse", b.Said()):
		return true
	case b.ChecksInput:
		// A function that refuses a missing argument, and does no more, may be there for just that.
		givesFigure := b.Value == code.Fixed && code.Holds(b.Data(), code.IsFigure)
		return givesFigure || says("claims-effect", b.Logged())
	case len(b.Logs) > 0:
		return says("claims-success", b.Logged()) || len(b.Unused()) > 0
	case len(b.Inputs()) > 0:
		return true
	}
	return promisesWorkWithoutInput(b)
}

func promisesWorkWithoutInput(b *code.Body) bool {
	switch {
	case b.Value == code.PassedThrough:
		return lists.Has("next-handlers", b.Data().Text)
	case b.Value == code.Success && len(b.Node.Parameters) > 0 && nameHas("guard-words", b.Node.Name):
		return true
	case acknowledgesRequest(b):
		return true
	case b.Value == code.Fixed, b.Value == code.Success:
		return b.Waits || reportsObservation(b)
	}
	// With no input to ignore, it takes documentation of what it does and a comment that explains that away.
	// An empty list is an answer, as in "this one has no dependencies".
	return b.Value == code.Nothing && !code.IsEmpty(b.Data()) && b.Documentation() != "" && b.Comments() != ""
}

// acknowledgesRequest reports whether a handler that is to change something says that it did.
func acknowledgesRequest(b *code.Body) bool {
	changes := func(decorator *syntax.Expr) bool { return lists.Has("changing-routes", decorator.Text) }
	if slices.ContainsFunc(b.Node.Decorators(), changes) {
		return b.Value == code.Success
	}
	// Without a route to go by, {status: "ok"} may answer a probe. {success: true} answers an order.
	isHandler := len(b.Node.Parameters) > 0 || strings.HasSuffix(code.Owner(b.Node), "Controller")
	return isHandler && b.Value == code.Success && slices.Contains(code.Strings(b.Data()), "success")
}

// reportsObservation reports whether fixed data speaks of something that would have to be looked at.
func reportsObservation(b *code.Body) bool {
	data := b.Data()
	if code.IsListOfRecords(data) {
		return slices.Contains(b.Side.HeadWords(b.Node), "async")
	}
	if isMeasurement(b.Node.Name) && code.Holds(data, code.IsFigure) {
		return true
	}
	servesData := !nameHas("settings", b.Node.Name) && isRoute(b.Node) && holdsObservation(data)
	return servesData || holdsServiceState(data)
}

func isRoute(function *syntax.Node) bool {
	return slices.ContainsFunc(function.Decorators(), func(e *syntax.Expr) bool { return lists.Has("routes", e.Text) })
}

func holdsObservation(data *syntax.Expr) bool {
	return code.Holds(data, func(e *syntax.Expr) bool {
		return e.Is(syntax.Pair) && code.IsFigure(e.Arg(0)) && isMeasurement(e.Text)
	})
}

// holdsServiceState finds `database: "up"`. A liveness route speaks only for itself, but this speaks for another.
func holdsServiceState(data *syntax.Expr) bool {
	return code.Holds(data, func(e *syntax.Expr) bool {
		isText := e.Is(syntax.Pair) && e.Arg(0).Is(syntax.String)
		return isText && startsWith("services", e.Text) && lists.Has("service-states", e.Arg(0).Text)
	})
}

// idleRoutes judges each unnamed handler of a route whose only statement is its reply.
func idleRoutes(s *code.Side) (marks []code.Mark) {
	for _, handler := range s.Functions() {
		route := routeOf(handler)
		if route == nil || !ships(s, handler.Line) {
			continue
		}
		b := s.Body(handler)
		replies := slices.Concat(b.Work, []*syntax.Node{b.Result})
		if len(b.Work) > 1 || replies[0] == nil || replies[0].Kind != syntax.Statement {
			continue
		}
		reply := replies[0].Expr()
		if reply.Is(syntax.Return) && len(reply.Args) > 0 {
			reply = reply.Args[0]
		}
		m := markWhole(b, handler.Parent.Line)
		m.Expr = route
		switch value := b.ValueOf(reply); {
		case value == code.Computed:
		case holdsObservation(reply) || holdsServiceState(reply):
			m.Message = routeIsFixed.With()
			m.Fact = true
			marks = append(marks, m)
		case value == code.Success && route.Text != "get":
			m.Message = routeDoesNothing.With()
			m.Fact = false
			marks = append(marks, m)
		}
	}
	return marks
}

// routeOf returns the call, such as app.post("/orders", handler), that a closure is the handler of.
func routeOf(handler *syntax.Node) *syntax.Expr {
	if handler.Name != "" || handler.Parent.Kind != syntax.Statement {
		return nil
	}
	call := handler.Parent.Expr()
	if !call.Is(syntax.Call) || !call.Arg(0).Is(syntax.String) || !lists.Has("routes", call.Text) {
		return nil
	}
	if !strings.HasPrefix(call.Arg(0).Text, "/") {
		return nil
	}
	return call
}

// onlyPassesOn reports whether middleware or a decorator, with the wrappers that it makes, only calls what it wraps.
func onlyPassesOn(b *code.Body) (passes bool) {
	wrappers := map[string]bool{}
	for node := range b.Node.All() {
		if node.Kind == syntax.Function {
			wrappers[node.Name] = true
			continue
		}
		e := node.Expr()
		if e.Is(syntax.Return) {
			e = e.Arg(0)
		}
		switch {
		case node.Kind != syntax.Statement, e == nil:
			return false
		case callsNext(e, node.Parent != b.Node):
			passes = true
		case !isWrapper(e, wrappers):
			return false
		}
	}
	return passes
}

func callsNext(e *syntax.Expr, isInWrapper bool) bool {
	if !e.Is(syntax.Call) || slices.ContainsFunc(e.Args, isWorkedOn) {
		return false
	}
	names := strings.Split(strings.TrimPrefix(e.Path(), "self."), ".")
	if isInWrapper && len(names) == 1 && lists.Has("wrapped-functions", names[0]) {
		return true
	}
	// An iterator's self.next() or lexer.next() hands no request on.
	if len(e.Args) == 0 {
		return e.Target == nil && e.Text == "next"
	}
	if e.Path() == "next" {
		return isInWrapper
	}
	return lists.Has("next-handlers", names[0])
}

func isWorkedOn(arg *syntax.Expr) bool {
	if arg.Is(syntax.Operator) && len(arg.Args) == 1 {
		arg = arg.Args[0] // *args
	}
	return !arg.Is(syntax.Name)
}

// isWrapper knows a closure, its name, and http.HandlerFunc(closure).
func isWrapper(e *syntax.Expr, wrappers map[string]bool) bool {
	if e.Is(syntax.Call) && e.Text == "HandlerFunc" {
		e = e.Arg(0)
	}
	if e.Is(syntax.Name) {
		return wrappers[e.Text]
	}
	return e.Is(syntax.Block)
}
