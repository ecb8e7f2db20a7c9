package code

import (
	"slices"
	"strings"

	"onscope/internal/read/syntax"
)

// Names returns the names of the variables, members, calls and types in an expression.
func Names(e *syntax.Expr) (names []string) {
	for part := range e.All() {
		switch part.Kind {
		case syntax.Name, syntax.Member, syntax.Call, syntax.Collection:
			if part.Text != "" {
				names = append(names, part.Text)
			}
		}
	}
	return names
}

// Strings returns the text of each string in an expression.
func Strings(e *syntax.Expr) (texts []string) {
	for part := range e.All() {
		if part.Is(syntax.String) {
			texts = append(texts, part.Text)
		}
	}
	return texts
}

// WordsIn returns the lower-case words of the names in an expression.
func WordsIn(e *syntax.Expr) []string { return NameWords(strings.Join(Names(e), " ")) }

// Holds reports whether any part of an expression passes a test.
func Holds(e *syntax.Expr, test func(*syntax.Expr) bool) bool {
	for part := range e.All() {
		if test(part) {
			return true
		}
	}
	return false
}

// Calls returns the names of what a node and the nodes below it call.
func Calls(n *syntax.Node) (names []string) {
	for e := range n.Exprs() {
		if e.Is(syntax.Call) && e.Text != "" {
			names = append(names, e.Text)
		}
	}
	return names
}

// IsLog reports whether an expression writes to a log, the terminal or a passing notice on the screen.
func IsLog(s *syntax.File, e *syntax.Expr) bool {
	if e.Is(syntax.Assign) && e.Target.Text == "_" {
		e = e.Arg(0)
	}
	if !e.Is(syntax.Call) {
		return false
	}
	name := strings.ToLower(e.Text)
	if strings.HasPrefix(name, "fprint") {
		return e.Arg(0) != nil && lists.Has("loggers", strings.TrimPrefix(strings.ToLower(e.Arg(0).Text), "std"))
	}
	if e.Target == nil {
		// Rust logs with error!(), where Kotlin throws with error().
		return lists.Has("printers", name) || strings.HasPrefix(e.In(s.Bare), "error!")
	}
	owner := strings.ToLower(strings.TrimLeft(e.Target.Text, "_@"))
	if owner == "fmt" || owner == "window" || name == "printstacktrace" {
		return lists.Has("printers", name)
	}
	isLogger := lists.Has("loggers", owner) || strings.HasSuffix(owner, "logger")
	return isLogger && lists.Has("log-methods", name)
}

// IsExit reports whether an expression throws, panics or aborts.
func IsExit(e *syntax.Expr) bool {
	if e.Is(syntax.Other) && len(e.Args) > 1 {
		// Without a grammar, `raise "text"` is two things side by side.
		e = e.Args[0]
	}
	if e.Is(syntax.Name) || e.Is(syntax.Call) {
		return e.Target == nil && lists.Has("exits", e.Text)
	}
	return e.Is(syntax.Throw)
}

// ReportsFailure reports whether an expression throws, or is a result that says that something went wrong.
func ReportsFailure(e *syntax.Expr) bool {
	if IsExit(e) || lists.Has("failures", WordsIn(e)...) {
		return true
	}
	return Holds(e, func(part *syntax.Expr) bool {
		switch part.Kind {
		case syntax.Pair:
			return isFailureField(part)
		case syntax.String:
			return lists.Has("failures", part.Text) && !isKeyIn(e, part)
		}
		return false
	})
}

func isFailureField(field *syntax.Expr) bool {
	value := field.Arg(0)
	if lists.Has("success-flags", field.Text) {
		return value.Text == "false"
	}
	return !IsEmpty(value) && lists.Has("failures", field.Text)
}

// IsEmpty reports whether an expression is a null or a collection without items.
func IsEmpty(e *syntax.Expr) bool {
	if e.Is(syntax.Collection) {
		return len(e.Args) == 0
	}
	return e.Is(syntax.Null)
}

func isKeyIn(e, key *syntax.Expr) bool {
	return Holds(e, func(part *syntax.Expr) bool { return part.Is(syntax.Pair) && part.Target == key })
}

// Binding is a value that is given a name: by an assignment, as a field, by a setter, or as a function's result.
type Binding struct {
	// Name is empty for a result.
	Name  string
	Value *syntax.Expr
	// Expr is the whole assignment, field, call or return, and Record the collection or call that holds a field.
	Expr, Record *syntax.Expr
}

// Bindings returns those of one statement or head, without those in its closures.
func Bindings(n *syntax.Node) (bindings []Binding) {
	records := map[*syntax.Expr]*syntax.Expr{}
	for e := range n.Expr().All() {
		if e.Is(syntax.Collection) || e.Is(syntax.Call) {
			for _, field := range e.Args {
				records[field] = e
			}
		}
		if name, binds := boundName(e); binds && len(e.Args) > 0 {
			bindings = append(bindings, Binding{Name: name, Value: e.Args[0], Expr: e, Record: records[e]})
		}
	}
	if n.Expression && !slices.Contains([]syntax.ExprKind{syntax.Return, syntax.Assign}, n.Expr().Kind) {
		bindings = append(bindings, Binding{Value: n.Expr(), Expr: n.Expr()})
	}
	return bindings
}

// Bindings is like the function, and also knows a result that is given without the word return.
func (s *Side) Bindings(n *syntax.Node) []Binding {
	bindings := Bindings(n)
	e := n.Expr()
	if n.Expression || e.Is(syntax.Return) || n.Kind != syntax.Statement {
		return bindings
	}
	// Kotlin's catch gives its last value too.
	isLastOfHandler := n.Parent.Kind == syntax.Catch && e.Is(syntax.Call) && lists.Has("wrappers", e.Text)
	if isLastOfHandler || s.Body(n.Parent).Result == n {
		bindings = append(bindings, Binding{Value: e, Expr: e})
	}
	return bindings
}

func boundName(e *syntax.Expr) (name string, binds bool) {
	switch e.Kind {
	case syntax.Assign:
		if e.Target.Is(syntax.Index) && e.Target.Arg(0).Is(syntax.String) {
			return e.Target.Arg(0).Text, true
		}
		return strings.TrimLeft(e.Target.Text, "@"), true
	case syntax.Pair:
		return e.Text, true
	case syntax.Call:
		rest, isSetter := strings.CutPrefix(e.Text, "set")
		return rest, isSetter && len(e.Args) == 1 && isCapitalised(rest)
	}
	return "", e.Is(syntax.Return)
}

func isCapitalised(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }
