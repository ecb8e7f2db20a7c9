package syntax

import (
	"slices"
	"strings"
)

// reader reads expressions from bare text, where no grammar does: in C#, Swift and Dart, in the
// arguments of a Rust macro, and in decorators. It knows the syntax that the C family shares, and never fails.
type reader struct {
	file *File
	// owner is the statement that is being read, whose children are its closures. It may be nil.
	owner   *Node
	at, end int
	depth   int
}

// ExprIn reads some text as one expression or simple statement, without a grammar.
// It serves the languages that have no outline.
func (f *File) ExprIn(span Span) *Expr { return f.read(span, nil) }

func (f *File) read(span Span, owner *Node) *Expr {
	r := reader{file: f, owner: owner, at: span.Start, end: span.End}
	return group(span, r.list())
}

func (f *File) readList(span Span) []*Expr {
	r := reader{file: f, at: span.Start, end: span.End}
	return r.list()
}

// rest skips space and returns what is left to read.
func (r *reader) rest() string {
	for r.at < r.end && r.file.Bare[r.at] <= ' ' {
		r.at++
	}
	return r.file.Bare[min(r.at, r.end):r.end]
}

func (r *reader) take(text string) bool {
	found := strings.HasPrefix(r.rest(), text)
	if found {
		r.at += len(text)
	}
	return found
}

func (r *reader) from(start int) Span { return Span{start, min(r.at, r.end)} }

// atEndOfItem reports whether a comma, a semicolon, a closing bracket or nothing comes next.
func (r *reader) atEndOfItem() bool {
	rest := r.rest()
	return rest == "" || strings.IndexByte(",;)]}", rest[0]) >= 0
}

// list reads items up to and including the bracket that closes them.
func (r *reader) list() (items []*Expr) {
	for r.rest() != "" {
		if !r.atEndOfItem() {
			items = append(items, r.item())
			continue
		}
		r.at++
		if nesting(r.file.Bare[r.at-1]) < 0 {
			break
		}
	}
	return items
}

// item reads up to the next comma: a value, a labelled value, an assignment, a return or a throw.
func (r *reader) item() *Expr {
	start := r.at
	switch keyword := FirstWord(r.rest()); keyword {
	case "return", "throw":
		r.at += len(keyword)
		exit := &Expr{Kind: map[string]ExprKind{"return": Return, "throw": Throw}[keyword]}
		if !r.atEndOfItem() {
			exit.Args = []*Expr{r.nested(r.item)}
		}
		exit.Span = r.from(start)
		return exit
	}
	var parts []*Expr
	for !r.atEndOfItem() {
		parts = append(parts, r.binary(0))
		last := parts[len(parts)-1]
		if sign := r.assignmentSign(); sign != "" {
			value := []*Expr{r.nested(r.item)}
			// Whatever stands before the name is its type or a keyword.
			declares := len(parts) > 1
			return &Expr{Kind: Assign, Span: r.from(start), Text: sign, Target: last, Args: value, Declares: declares}
		}
		if r.take(":") {
			return r.labelled(start, parts)
		}
	}
	return group(r.from(start), parts)
}

// labelled reads what follows a colon: the value of a label, or the type and value in `let total: Int = 1`.
func (r *reader) labelled(start int, before []*Expr) *Expr {
	name := before[len(before)-1]
	value := r.nested(r.item)
	if len(before) > 1 && value.Is(Assign) {
		return &Expr{Kind: Assign, Span: r.from(start), Text: "=", Target: name, Args: value.Args, Declares: true}
	}
	return pair(r.from(start), name, value)
}

func (r *reader) assignmentSign() string {
	for _, sign := range []string{"=", "+=", "-=", "*=", "/=", "|=", "&=", "??="} {
		if r.take(sign) {
			return sign
		}
	}
	return ""
}

// nested reads one level down. Past the limit it gives up on the rest of the text.
func (r *reader) nested(read func() *Expr) *Expr {
	if r.depth >= MaxDepth {
		r.at = r.end
		return &Expr{Span: r.from(r.end)}
	}
	r.depth++
	defer func() { r.depth-- }()
	return read()
}

// binarySigns has the loosest operators first and, within a level, the longest signs.
var binarySigns = [][]string{
	{"??", "||"}, {"&&"}, {"===", "!==", "==", "!=", "<=", ">=", "is "}, {"<<", "<", ">"},
	{"..<", "...", "..=", "..", "+", "-", "|", "^"}, {"*", "/", "%", "&"},
}

// nextSign returns the binary operator that comes next, and its level.
func (r *reader) nextSign() (string, int) {
	rest := r.rest()
	for level, signs := range binarySigns {
		for _, sign := range signs {
			if after, found := strings.CutPrefix(rest, sign); found && !strings.HasPrefix(after, "=") {
				return sign, level
			}
		}
	}
	return "", -1
}

// binary reads operands joined by the operators of a level or a tighter one.
func (r *reader) binary(lowest int) *Expr {
	left := r.nested(r.unary)
	start := left.Start
	for range MaxDepth {
		sign, level := r.nextSign()
		if level < lowest {
			break
		}
		r.at += len(sign)
		right := r.binary(level + 1)
		left = operator(r.from(start), strings.TrimSpace(sign), left, right)
	}
	if lowest > 0 || !r.take("?") {
		return left
	}
	yes := r.nested(func() *Expr { return r.binary(0) })
	r.take(":")
	no := r.nested(func() *Expr { return r.binary(0) })
	return &Expr{Kind: Choice, Span: r.from(start), Args: []*Expr{left, yes, no}}
}

// silentWords leave no trace in an expression.
var silentWords = []string{"await", "try", "async", "new", "mut", "move", "unsafe", "const"}

func isSpacer(c byte) bool { return c == ' ' || c == '!' || c == '?' }

func (r *reader) unary() *Expr {
	rest := r.rest()
	start := r.at
	first := FirstWord(rest)
	switch {
	case r.atEndOfItem():
		return &Expr{Span: r.from(start)}
	case slices.Contains(silentWords, first) && len(rest) > len(first) && isSpacer(rest[len(first)]):
		r.at += len(first) + 1
		inner := r.nested(r.unary)
		inner.Constructs = inner.Is(Call) && first == "new"
		return inner
	case strings.IndexByte("!-&*~", rest[0]) >= 0:
		r.at++
		operand := r.nested(r.unary)
		return operator(r.from(start), rest[:1], operand)
	}
	e := r.primary()
	for range MaxDepth {
		longer := r.suffix(start, e)
		if longer == nil {
			break
		}
		e = longer
	}
	return e
}
