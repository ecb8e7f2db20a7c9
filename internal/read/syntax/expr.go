package syntax

import (
	"iter"
	"slices"
	"strings"
)

// ExprKind is what an Expr is.
type ExprKind uint8

// The kinds of expression, with what Text, Target and Args hold for each.
const (
	// Other is anything else. Args are its parts or, if it has none, Text is its source: pass, break.
	Other ExprKind = iota
	// Name has the identifier in Text. Every language's word for the current object reads "self".
	Name
	// String has what is between the quotes in Text, and what it interpolates in Args.
	// A character, a regexp and a Ruby symbol are strings too.
	String
	// Number has its digits in Text, with any minus sign.
	Number
	// Bool has "true" or "false" in Text.
	Bool
	// Null is nil, None, null or undefined.
	Null
	// Member is Target.Text.
	Member
	// Index is Target[Args].
	Index
	// Call is Target.Text(Args), or Text(Args) without a Target. Text is empty in f(a)(b), whose Target is f(a).
	// A trailing block is the last of Args. A construction, a macro and a statement such as assert are calls.
	Call
	// Operator has its sign in Text, with and, or and not written as &&, || and !. Args are its operands.
	Operator
	// Assign is Target = Args[0]. Text is "=" or a compound sign such as "+=".
	Assign
	// Return has the values that it returns in Args.
	Return
	// Throw has what it raises in Args.
	Throw
	// Collection is a list, tuple, map or record. Args are its items, and Text the type if one is written.
	Collection
	// Pair is a key with its value, or a named argument. Target is the key, Text its text, and Args[0] the value.
	Pair
	// Choice is a conditional expression. Args are the condition and the two results.
	Choice
	// Block is a closure, or an if or a case inside an expression. Body holds its statements.
	// A closure that is not in the outline, such as a Python lambda, has no Body, and its result in Args.
	Block
	// Import brings in a module or some of its names.
	Import
)

// Expr is an expression or a simple statement, in one form for all languages.
// Parentheses, casts, await and the like leave no trace: `(await f(x))!` is the call f(x).
type Expr struct {
	Kind ExprKind
	Span
	Text   string
	Target *Expr
	Args   []*Expr
	Body   *Node
	// Declares is set for an Assign that brings in a new variable by a keyword or a type.
	Declares bool
	// Constructs is set for a Call with the word new.
	Constructs bool
}

// Expr returns what a Statement says, the condition of an If, or the head of a Loop, Case, Catch or Class.
// It is never nil. A head of several parts, such as Go's `if err := f(); err != nil`, is an Other of them.
func (n *Node) Expr() *Expr {
	if n.expr != nil {
		return n.expr
	}
	switch {
	case n.parts != nil:
		n.expr = group(n.Head, convertAll(n.parts))
	case n.file.Language.Braces && slices.Contains([]Kind{Statement, If, Loop, Catch}, n.Kind):
		n.expr = n.file.read(n.Head, n)
	default:
		n.expr = &Expr{Span: Span{n.Start, n.Start}}
	}
	return n.expr
}

// LineAsStatement returns a line as a statement below the root n, for a language without an outline.
// It is not among the root's children.
func (n *Node) LineAsStatement(line int) *Node {
	span := n.file.LineSpan(line, line)
	return &Node{
		Span: span, Head: span, Line: line, FirstLine: line, LastLine: line, Parent: n,
		file: n.file, expr: n.file.ExprIn(span),
	}
}

// Exprs yields every expression in a node and in the nodes below it, each once and outer ones first.
func (n *Node) Exprs() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) {
		if n.Expr().walk(yield) {
			n.walk(func(below *Node) bool { return below.Expr().walk(yield) })
		}
	}
}

// All yields an expression and its parts, outer ones first. It does not enter the Body of a Block.
func (e *Expr) All() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) { e.walk(yield) }
}

func (e *Expr) walk(yield func(*Expr) bool) bool {
	if e == nil {
		return true
	}
	if !yield(e) || !e.Target.walk(yield) {
		return false
	}
	for _, arg := range e.Args {
		if !arg.walk(yield) {
			return false
		}
	}
	return true
}

// Is reports whether an expression, which may be nil, is of a kind.
func (e *Expr) Is(kind ExprKind) bool { return e != nil && e.Kind == kind }

// Arg returns the argument, operand or item at a position, or nil.
func (e *Expr) Arg(i int) *Expr {
	if e == nil || i < 0 || i >= len(e.Args) {
		return nil
	}
	return e.Args[i]
}

// Path joins the names along a chain of members and calls: expect(a).not.toBe(b) gives "expect.not.toBe".
func (e *Expr) Path() string {
	var names []string
	for at := e; at.isLink(); at = at.Target {
		if at.Text != "" {
			names = append(names, at.Text)
		}
	}
	slices.Reverse(names)
	return strings.Join(names, ".")
}

// Root returns the start of a chain of members, indexes and calls: expect(a).not.toBe(b) gives expect(a).
func (e *Expr) Root() *Expr {
	for e.isLink() && e.Target != nil {
		e = e.Target
	}
	return e
}

func (e *Expr) isLink() bool { return e.Is(Name) || e.Is(Member) || e.Is(Call) || e.Is(Index) }

// IsLiteral reports whether an expression is a string, number, truth value or null, or a collection of only those.
func (e *Expr) IsLiteral() bool {
	if e == nil {
		return false
	}
	switch e.Kind {
	case Number, Bool, Null:
		return true
	case String, Collection, Pair:
		return !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.IsLiteral() })
	}
	return false
}

// String spells an expression out in one way, whatever its language, spacing and quotes.
// Two expressions are the same if their strings are.
func (e *Expr) String() string {
	var text strings.Builder
	e.write(&text)
	return text.String()
}

// spellings holds what is written before and after the Args of each kind that has any.
var spellings = map[ExprKind][2]string{
	Other: {"<", ">"}, String: {"{", "}"}, Index: {"[", "]"}, Call: {"(", ")"}, Operator: {"(", ")"},
	Return: {"return(", ")"}, Throw: {"throw(", ")"}, Collection: {"[", "]"}, Pair: {":", ""},
	Choice: {"?(", ")"}, Block: {"{", "}"},
}

func (e *Expr) write(text *strings.Builder) {
	if e == nil {
		return
	}
	if e.Kind != Pair {
		e.Target.write(text)
	}
	switch {
	case e.Kind == String:
		text.WriteString(`"` + e.Text + `"`)
	case e.Target != nil && e.Text != "" && e.isLink():
		text.WriteString("." + e.Text)
	default:
		text.WriteString(e.Text)
	}
	parts := e.parts()
	if len(parts) == 0 && slices.Contains([]ExprKind{Other, String}, e.Kind) {
		return
	}
	text.WriteString(spellings[e.Kind][0])
	for i, part := range parts {
		if i > 0 {
			text.WriteString(", ")
		}
		part.write(text)
	}
	text.WriteString(spellings[e.Kind][1])
}

// parts returns Args or, for a Block, its statements.
func (e *Expr) parts() []*Expr {
	if e.Body == nil {
		return e.Args
	}
	var parts []*Expr
	var collect func(*Node)
	collect = func(n *Node) {
		if head := n.Expr(); head.Start < head.End {
			parts = append(parts, head)
		}
		// The closures of a plain statement are spelled with it.
		if n.Kind != Statement || n.HasBody {
			for _, child := range n.Children {
				collect(child)
			}
		}
	}
	collect(e.Body)
	return parts
}

// group returns the only part, or an Other of several.
func group(span Span, parts []*Expr) *Expr {
	if len(parts) == 1 {
		return parts[0]
	}
	return &Expr{Span: span, Args: parts}
}
