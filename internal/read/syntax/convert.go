package syntax

import (
	"slices"
	"strings"
)

// convert turns a node of a grammar's tree into an expression.
func (e element) convert() *Expr {
	f := e.tree.file
	if body := e.tree.outlined[e.index]; body != nil {
		return &Expr{Kind: Block, Span: e.Span, Body: body}
	}
	switch kind := exprKindOfRole[e.role]; kind {
	case Name:
		return word(e.Span, e.In(f.Source))
	case Number:
		return &Expr{Kind: Number, Span: e.Span, Text: e.In(f.Source)}
	case String:
		text := f.stringAt(e.Span)
		text.Args = e.interpolated()
		return text
	case Import:
		return &Expr{Kind: Import, Span: e.Span}
	case Call:
		return e.call()
	case Collection:
		return e.collection()
	case Return, Throw, Block:
		return &Expr{Kind: kind, Span: e.Span, Args: e.values()}
	default:
		return e.compound(kind, e.operands())
	}
}

func convertAll(elements []element) (all []*Expr) {
	for _, e := range elements {
		if e.isValue() {
			all = append(all, e.convert())
		}
	}
	return all
}

// isValue tells a part of an expression from a type, an annotation and a body, which the outline holds.
func (e element) isValue() bool {
	if e.role == roleType || e.role == roleBody || e.role == roleAnnotation {
		return false
	}
	return e.field != "type" && e.field != "type_arguments" && e.field != "return_type"
}

func (e element) operands() []*Expr { return convertAll(slices.Collect(e.children())) }

// values is operands, with `a, b` as two.
func (e element) values() (values []*Expr) {
	for child := range e.children() {
		if child.role == roleSequence || child.role == roleArguments {
			return child.operands()
		}
	}
	return e.operands()
}

func (e element) interpolated() (parts []*Expr) {
	for child := range e.children() {
		switch {
		case child.role == roleInterpolation:
			parts = append(parts, group(child.Span, child.operands()))
		case exprKindOfRole[child.role] == Name, exprKindOfRole[child.role] == Member:
			// PHP writes a variable straight into a string.
			parts = append(parts, child.convert())
		default:
			parts = append(parts, child.interpolated()...)
		}
	}
	return parts
}

// compound builds the kinds that are made of their operands alone.
func (e element) compound(kind ExprKind, parts []*Expr) *Expr {
	f := e.tree.file
	if len(parts) == 0 {
		return &Expr{Span: e.Span, Text: strings.TrimRight(e.In(f.Code), ";")}
	}
	first := parts[0]
	last := parts[len(parts)-1]
	switch {
	case kind == Operator:
		return operator(e.Span, e.sign(), parts...)
	case len(parts) == 1 && e.role == roleDeclare:
		return e.loneDeclaration(first)
	case len(parts) == 1:
		return first
	case kind == Member:
		return &Expr{Kind: Member, Span: e.Span, Target: first, Text: last.Text}
	case kind == Index:
		return &Expr{Kind: Index, Span: e.Span, Target: first, Args: parts[1:]}
	case kind == Pair:
		return pair(e.Span, first, last)
	case kind == Assign:
		return e.assignment(first, last)
	case kind == Choice && len(parts) == 3 && FirstWord(Span{first.End, e.End}.In(f.Bare)) == "if":
		// Python puts the condition in the middle.
		parts = []*Expr{parts[1], first, last}
	}
	return &Expr{Kind: kind, Span: e.Span, Args: parts}
}

// sign returns the first text in an operator's node that belongs to none of its operands.
func (e element) sign() string {
	bare := e.tree.file.Bare
	from := e.Start
	for child := range e.children() {
		if gap := (Span{from, child.Start}).In(bare); gap != "" {
			return strings.Join(strings.Fields(gap), " ")
		}
		from = child.End
	}
	return Span{from, e.End}.In(bare)
}

// loneDeclaration reads `let total` or, since Rust's grammar does not name the blank, `let _ = save()`.
func (e element) loneDeclaration(only *Expr) *Expr {
	before := Span{e.Start, only.Start}
	if strings.Contains(before.In(e.tree.file.Bare), "=") {
		return e.assignment(word(before, "_"), only)
	}
	return &Expr{Kind: Assign, Span: e.Span, Text: "=", Target: only, Declares: true}
}

func (e element) assignment(target, value *Expr) *Expr {
	between := Span{target.End, max(target.End, value.Start)}.In(e.tree.file.Bare)
	sign := "="
	if before, _, found := strings.Cut(between, "="); found && e.role != roleDeclare {
		sign = before[len(strings.TrimRight(before, "+-*/%|&^<>?.")):] + "="
	}
	return &Expr{
		Kind: Assign, Span: e.Span, Text: sign, Target: target, Args: []*Expr{value}, Declares: e.role == roleDeclare,
	}
}

func (e element) collection() *Expr {
	items := e.operands()
	switch {
	case e.role == roleSequence && len(items) == 1:
		return items[0]
	case e.role == roleRecord && len(items) > 0 && items[len(items)-1].Is(Collection):
		record := items[len(items)-1]
		record.Text = Span{e.Start, record.Start}.In(e.tree.file.Code)
		record.Span = e.Span
		return record
	}
	return &Expr{Kind: Collection, Span: e.Span, Args: items}
}

func (e element) call() *Expr {
	f := e.tree.file
	firstWord := FirstWord(e.In(f.Bare))
	if e.role == roleKeyword {
		return &Expr{Kind: Call, Span: e.Span, Text: firstWord, Args: e.values()}
	}
	callee, args, hasList := e.calleeAndArguments()
	if e.role == roleInfix && len(callee) == 3 {
		return &Expr{Kind: Call, Span: e.Span, Target: callee[0], Text: callee[1].Text, Args: callee[2:]}
	}
	if len(callee) == 0 {
		return &Expr{Kind: Call, Span: e.Span, Text: firstWord, Args: args, Constructs: firstWord == "new"}
	}
	last := callee[len(callee)-1]
	switch {
	case len(callee) > 1:
		return &Expr{Kind: Call, Span: e.Span, Target: callee[0], Text: last.Text, Args: args}
	case last.Is(Call) && !hasList:
		// Kotlin nests test("name") { ... } as a call of a call.
		last.Args = append(last.Args, args...)
		last.Span = e.Span
		return last
	}
	made := call(e.Span, last, args)
	made.Constructs = firstWord == "new" && last.Start > e.Start && (Span{e.Start, last.Start}).In(f.Bare) == "new"
	return made
}

// calleeAndArguments parts a call's children. The callee is one expression, or a receiver and then a name.
func (e element) calleeAndArguments() (callee, args []*Expr, hasList bool) {
	f := e.tree.file
	for child := range e.children() {
		switch {
		case child.role == roleArguments:
			args = append(args, child.operands()...)
			hasList = true
		case child.role == roleTokens:
			args = f.readList(Span{child.Start + 1, max(child.Start+1, child.End-1)})
			hasList = true
		case child.field == "type":
			name, _, _ := strings.Cut(child.In(f.Bare), "<")
			callee = append(callee, word(child.Span, LastWord(name)))
		case !child.isValue():
		default:
			part := child.convert()
			isTrailingBlock := part.Is(Block) && len(callee) > 0
			if hasList || isTrailingBlock || child.field == "arguments" {
				args = append(args, part)
			} else {
				callee = append(callee, part)
			}
		}
	}
	return callee, args, hasList
}
