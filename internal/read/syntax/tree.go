package syntax

import (
	"strings"
	"time"

	sitter "github.com/tree-sitter/go-tree-sitter"
)

// readSize is how much the parser gets at a time; the binding copies all that it is handed.
const readSize = 16 << 10

func parse(f *File, root *Node, parts []Span) error {
	grammar := f.Language.grammar()
	parser := sitter.NewParser()
	defer parser.Close()
	if err := parser.SetLanguage(grammar.language); err != nil {
		return err
	}
	deadline := time.Now().Add(MaxParseTime)
	isLate := func(sitter.ParseState) bool { return time.Now().After(deadline) }
	options := &sitter.ParseOptions{ProgressCallback: isLate}
	b := builder{file: f}
	for _, part := range parts {
		key := treeKey{grammar, f.Source[part.Start:part.End]}
		nodes, isKnown := recentTrees.find(key)
		if !isKnown {
			var err error
			if nodes, err = parseText(parser, []byte(key.text), options); err != nil {
				return err
			}
			recentTrees.keep(key, nodes)
		}
		flat := &flatTree{grammar: grammar, file: f, nodes: nodes, offset: part.Start, outlined: map[int]*Node{}}
		top := flat.element(0)
		if top.isError() {
			b.unparsed += len(key.text)
		}
		b.statements(top, root)
	}
	if b.unparsed > len(f.Source)/2 {
		return ErrUnparsable
	}
	return nil
}

func parseText(parser *sitter.Parser, text []byte, options *sitter.ParseOptions) (flatNodes, error) {
	tree := parser.ParseWithOptions(func(at int, _ sitter.Point) []byte {
		return text[min(at, len(text)):min(at+readSize, len(text))]
	}, nil, options)
	if tree == nil {
		return nil, ErrTooSlow
	}
	defer tree.Close()
	return flatten(tree)
}

// builder turns a syntax tree into an outline.
type builder struct {
	file *File
	// unparsed counts the bytes that the grammar could make nothing of.
	unparsed int
}

// statements adds each child of a block as a statement of parent.
func (b *builder) statements(block element, parent *Node) {
	annotated := -1
	for e := range block.children() {
		if e.role == roleAnnotation {
			if annotated < 0 {
				annotated = e.Start
			}
			continue
		}
		count := len(parent.Children)
		b.statement(e, parent)
		if annotated >= 0 && len(parent.Children) > count {
			first := parent.Children[count]
			if first.Head.Start == first.Start {
				first.Head.Start = annotated
			}
			first.Start = annotated
		}
		annotated = -1
	}
}

func (b *builder) statement(e element, parent *Node) {
	switch {
	case e.isError():
		b.unparsed += e.End - e.Start
		b.statements(e, parent)
	case e.role == roleBody, e.role == roleWrapper:
		b.statements(e, parent)
	case e.role.kind() != Statement:
		b.structure(e, parent)
	case e.In(b.file.Bare) != "": // A docstring is a comment.
		n := parent.add(Statement, e.Span)
		n.parts = []element{e}
		b.search(e, n)
	}
}

// search looks inside a plain statement or expression for closures and bodies.
func (b *builder) search(outer element, parent *Node) {
	for e := range outer.children() {
		switch {
		case e.role == roleBody:
			parent.openBody(e.Start)
			b.statements(e, parent)
		case e.role.kind() != Statement:
			b.structure(e, parent)
		default:
			b.search(e, parent)
		}
	}
}

func (b *builder) structure(e element, parent *Node) {
	n := parent.add(e.role.kind(), e.Span)
	n.Broken = e.holdsError()
	e.tree.outlined[e.index] = n
	if n.Kind == If {
		b.branches(e, n)
		return
	}
	b.members(e, n)
	// Ruby gives an empty method no body.
	if n.Kind == Function && LastWord(e.In(b.file.Bare)) == "end" {
		n.HasBody = true
	}
}

func (b *builder) members(outer element, n *Node) {
	for e := range outer.children() {
		switch {
		case e.role == roleDeclarator:
			b.members(e, n)
		case n.Kind == Function && e.field == "receiver":
			n.Owner = LastWord(strings.TrimRight(strings.Split(e.In(b.file.Bare), "[")[0], ") "))
		case isNameOf(n, e):
			b.name(e, n)
		case n.Kind == Function && isParameterList(e):
			n.Parameters = b.file.parameterNames(e.Span)
		case b.isBody(n, e):
			b.body(e, n)
		case e.role.kind() != Statement:
			b.structure(e, n)
		case n.Kind != Function:
			n.parts = append(n.parts, e)
		}
	}
}

func isNameOf(n *Node, e element) bool {
	switch n.Kind {
	case Function:
		return e.field == "name" || e.field == "declarator"
	case Class:
		return e.field == "name" || e.field == "type"
	}
	return false
}

func isParameterList(e element) bool {
	return e.field == "parameters" || e.field == "parameter" || e.role == roleParameters
}

func (b *builder) name(e element, n *Node) {
	n.Name = e.In(b.file.Source)
	n.Line = b.file.LineAt(e.Start)
	// C++ defines a method outside its class as Cart::total.
	if at := strings.LastIndex(n.Name, "::"); at > 0 && n.Kind == Function {
		n.Owner = n.Name[:at]
		n.Name = n.Name[at+len("::"):]
	}
}

func (b *builder) body(e element, n *Node) {
	n.openBody(e.Start)
	b.statement(e, n)
	if n.Kind == Function && len(n.Children) == 1 {
		n.Children[0].Expression = e.role != roleBody || strings.HasPrefix(e.In(b.file.Bare), "=")
	}
}

// isBody reports whether a child is, or is part of, what a node runs.
func (b *builder) isBody(n *Node, e element) bool {
	if e.role == roleBody || e.field == "body" || n.Kind == Else {
		return true
	}
	before := strings.TrimRight(b.file.Bare[n.Start:e.Start], " \t\n")
	followsArrow := strings.HasSuffix(before, "->") || strings.HasSuffix(before, "=>")
	switch {
	case n.Kind == Case:
		return n.HasBody || followsArrow || strings.HasSuffix(before, ":")
	case n.Kind != Function:
		return false
	case n.HasBody && n.Name == "":
		return true
	case followsArrow:
		// Kotlin writes { item -> ... }; elsewhere a result type follows the arrow.
		return b.file.Bare[n.Start] == '{'
	}
	return strings.HasSuffix(before, "{")
}

func (b *builder) branches(outer element, n *Node) {
	for e := range outer.children() {
		switch {
		case e.field == "condition":
			n.Head = e.Span
			n.parts = append(n.parts, e)
		case e.field == "initializer":
			n.parts = append(n.parts, e)
		case !n.HasBody && e.field != "alternative":
			n.HasBody = true
			b.statement(e, n)
		case e.role.kind() == Else:
			b.structure(e, n)
		default:
			otherwise := n.add(Else, e.Span)
			otherwise.openBody(e.Start)
			b.statement(e, otherwise)
		}
	}
}
