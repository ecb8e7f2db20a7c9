package code

import (
	"slices"
	"strings"

	"onscope/internal/read/syntax"
)

// Body is what a function, branch or handler does, once logging and filler are set aside.
type Body struct {
	Side *Side
	Node *syntax.Node
	// Work holds the statements that have an effect or compute something, other than Result.
	Work []*syntax.Node
	Logs []*syntax.Node
	// Waits is set when it sleeps.
	Waits bool
	// ChecksInput is set for a Core that refuses a missing argument.
	ChecksInput bool
	// Result is the last statement if that gives a value, Returned its expressions, and Value what they amount to.
	Result   *syntax.Node
	Returned []*syntax.Expr
	Value    Value

	parameters []string
	// constants are the local names that hold only fixed data.
	constants map[string]*syntax.Expr
}

// Body reads a node's statements once.
func (s *Side) Body(node *syntax.Node) *Body {
	if b := s.bodies[node]; b != nil {
		return b
	}
	b := &Body{Side: s, Node: node}
	s.bodies[node] = b
	for at := range node.Outward() {
		if at.Kind == syntax.Function {
			b.parameters = at.Parameters
			break
		}
	}
	statements := OwnStatements(node)
	for i, statement := range statements {
		b.add(statement, i == len(statements)-1)
	}
	b.settleValue()
	return b
}

func (b *Body) settleValue() {
	if b.Value == Computed && b.dressesUpData() {
		b.Value = Fixed
	}
}

// OwnStatements returns the children of a node, without the else of an if.
func OwnStatements(node *syntax.Node) []*syntax.Node {
	if node.Kind != syntax.If {
		return node.Children
	}
	if at := slices.IndexFunc(node.Children, func(n *syntax.Node) bool { return n.Kind == syntax.Else }); at >= 0 {
		return node.Children[:at]
	}
	return node.Children
}

func (b *Body) add(statement *syntax.Node, isLast bool) {
	if statement.Kind != syntax.Statement || statement.HasBody {
		b.Work = append(b.Work, statement)
		return
	}
	e := statement.Expr()
	switch {
	case IsLog(b.Side.File, e):
		b.Logs = append(b.Logs, statement)
	case isWait(e):
		b.Waits = true
	case isLast && b.givesValue(statement):
		b.Result = statement
		b.Returned = []*syntax.Expr{e}
		if e.Is(syntax.Return) {
			b.Returned = e.Args
		}
		b.Value = b.ValueOf(b.Returned...)
	case b.isFiller(e):
	case isLocal(e) && b.ValueOf(e.Args...) < PassedThrough:
		if b.constants == nil {
			b.constants = map[string]*syntax.Expr{}
		}
		b.constants[e.Target.Text] = e.Arg(0)
	default:
		b.Work = append(b.Work, statement)
	}
}

// isLocal reports whether an expression sets a variable of the function. Without a keyword, one of Java's could
// as well be a field, so it counts only once the function returns it: see HasEffect.
func isLocal(e *syntax.Expr) bool {
	return e.Is(syntax.Assign) && e.Text == "=" && e.Target.Is(syntax.Name) && !strings.HasPrefix(e.Target.Text, "@")
}

func isWait(e *syntax.Expr) bool {
	if !e.Is(syntax.Call) {
		return false
	}
	if e.Text == "ConfigureAwait" {
		return e.Path() == "Task.CompletedTask.ConfigureAwait" || isWait(e.Target)
	}
	if e.Text == "Promise" && e.Arg(0).Is(syntax.Block) && e.Arg(0).Body != nil {
		return slices.Equal(Calls(e.Arg(0).Body), []string{"setTimeout"})
	}
	// A generator's yield gives a value, and a timer with a callback does something later.
	if e.Target == nil && slices.Contains([]string{"yield", "setTimeout"}, e.Text) {
		return false
	}
	isBlock := func(arg *syntax.Expr) bool { return arg.Is(syntax.Block) }
	return lists.Has("waits", e.Text) && !slices.ContainsFunc(e.Args, isBlock)
}

func (b *Body) givesValue(statement *syntax.Node) bool {
	e := statement.Expr()
	switch {
	case e.Is(syntax.Return):
		return true
	case IsExit(e), e.Is(syntax.Assign):
		return false
	case statement.Expression:
		return true
	case b.Side.Language.ImplicitReturn:
		return !strings.HasSuffix(b.Side.BareLine(statement.LastLine), ";")
	}
	// Kotlin's catch gives its last value, and elsewhere nobody writes a literal for its effect.
	return e.IsLiteral() && !e.Is(syntax.String)
}

// isFiller reports whether a statement is only there to please a compiler: pass, (void)x, _ = x.
func (b *Body) isFiller(e *syntax.Expr) bool {
	switch e.Kind {
	case syntax.Other, syntax.Call:
		return lists.Has("fillers", e.Text) && !slices.ContainsFunc(e.Args, isNoName)
	case syntax.Name, syntax.Member:
		return slices.Contains(b.parameters, e.Text) || lists.Has("nothings", e.Text)
	case syntax.Operator:
		return e.Text == "void" && e.Arg(0).Is(syntax.Name)
	case syntax.Assign:
		return strings.Trim(e.Target.String(), "[_, ]") == "" && !Holds(e.Arg(0), isCall)
	}
	return false
}

func isNoName(e *syntax.Expr) bool { return !e.Is(syntax.Name) }

func isCall(e *syntax.Expr) bool { return e.Is(syntax.Call) }

// HasEffect reports whether the body does anything but log, wait and give its result.
func (b *Body) HasEffect() bool {
	if len(b.Work) > 0 {
		return true
	}
	for _, statement := range b.Node.Children {
		e := statement.Expr()
		if isLocal(e) && !e.Declares && b.constants[e.Target.Text] != nil && !b.returnsName(e.Target.Text) {
			return true
		}
	}
	return false
}

func (b *Body) returnsName(name string) bool {
	return b.Result != nil && slices.Contains(Names(b.Result.Expr()), name)
}

// IsInert reports whether the body has no effect and computes nothing.
func (b *Body) IsInert() bool { return b.Value != Computed && !b.HasEffect() }

// Inputs returns the parameters that carry the function's own input, as against a context or an event.
func (b *Body) Inputs() []string {
	return slices.DeleteFunc(slices.Clone(b.parameters), func(name string) bool {
		name = strings.Trim(name, "_")
		return name == "" || lists.Has("ambient-parameters", name)
	})
}

// Unused returns the Inputs that neither its work, its logs nor its result read.
func (b *Body) Unused() []string {
	unused := b.Inputs()
	for _, statement := range slices.Concat(b.Work, b.Logs, []*syntax.Node{b.Result}) {
		if statement == nil {
			continue
		}
		for e := range statement.Exprs() {
			if e.Is(syntax.Name) {
				unused = slices.DeleteFunc(unused, func(name string) bool { return name == e.Text })
			}
		}
	}
	return unused
}

// Data returns what the body returns, with a local constant in the place of its name.
func (b *Body) Data() *syntax.Expr {
	if len(b.Returned) == 0 {
		return nil
	}
	if value := b.constants[b.Returned[0].Text]; value != nil && b.Returned[0].Is(syntax.Name) {
		return value
	}
	return b.Returned[0]
}

// Comments returns the prose inside the body, without a docstring.
func (b *Body) Comments() string {
	s := b.Side
	last := b.Node.LastLine
	// A grammar may end a body at its last statement, ahead of comments that are still indented under it.
	for s.CodeLine(last+1) == "" && s.SourceLine(last+1) != "" && s.Indent(last+1) > s.Indent(b.Node.Line) {
		last++
	}
	inside := slices.Clone(s.CommentsIn(b.Node.Line, last))
	return syntax.Prose(slices.DeleteFunc(inside, func(c syntax.Comment) bool { return c.Doc }))
}

// Documentation returns the comments above a function or class, and its docstring.
func (b *Body) Documentation() string {
	last := b.Node.LastLine
	if len(b.Node.Children) > 0 {
		last = b.Node.Children[0].FirstLine
	}
	inside := slices.Clone(b.Side.CommentsIn(b.Node.Line, last))
	inside = slices.DeleteFunc(inside, func(c syntax.Comment) bool { return !c.Doc })
	return syntax.Prose(slices.Concat(b.Side.CommentsAbove(b.Node.FirstLine), inside))
}

// Logged returns the text that the body logs.
func (b *Body) Logged() string {
	var texts []string
	for _, log := range b.Logs {
		texts = append(texts, Strings(log.Expr())...)
	}
	return strings.Join(texts, "\n")
}

// Said returns all the prose on a function: its documentation, its comments and what it logs.
func (b *Body) Said() string { return b.Documentation() + "\n" + b.Comments() + "\n" + b.Logged() }

// Code returns the statements without the head, so that it survives a rename.
func (b *Body) Code() string {
	return "{" + strings.TrimRight(syntax.Span{Start: b.Node.Head.End, End: b.Node.End}.In(b.Side.Code), "}")
}
