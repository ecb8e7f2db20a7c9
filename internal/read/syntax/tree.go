package syntax

import (
	"strings"
	"time"

	sitter "github.com/tree-sitter/go-tree-sitter"
)

// role is what a grammar's node type means for the outline: one of these, or a kind named in role.kind.
type role string

const (
	// roleBody holds statements.
	roleBody role = "body"
	// roleWrapper only adds annotations or a semicolon to the statement inside it.
	roleWrapper role = "wrapper"
	// roleAnnotation belongs to the statement that follows it.
	roleAnnotation role = "annotation"
	// roleDeclarator stands between a function and its name.
	roleDeclarator role = "declarator"
	roleParameters role = "parameters"
	roleIgnored    role = "ignored"
)

func (r role) kind() Kind {
	switch r {
	case "class":
		return Class
	case "function":
		return Function
	case "if":
		return If
	case "else":
		return Else
	case "loop":
		return Loop
	case "try":
		return Try
	case "catch":
		return Catch
	case "case":
		return Case
	}
	return Statement
}

// readSize is how much the parser gets at a time; the binding copies all that it is handed.
const readSize = 16 << 10

func parse(f *File, root *Node, parts []Span) error {
	b := builder{file: f, grammar: f.Language.loadGrammar()}
	parser := sitter.NewParser()
	defer parser.Close()
	if err := parser.SetLanguage(b.language); err != nil {
		return err
	}
	deadline := time.Now().Add(MaxParseTime)
	options := &sitter.ParseOptions{ProgressCallback: func(sitter.ParseState) bool { return time.Now().After(deadline) }}
	for _, part := range parts {
		text := []byte(f.Source[part.Start:part.End])
		tree := parser.ParseWithOptions(func(at int, _ sitter.Point) []byte {
			return text[min(at, len(text)):min(at+readSize, len(text))]
		}, nil, options)
		if tree == nil {
			return ErrTooSlow
		}
		b.cursor, b.offset = tree.Walk(), part.Start
		if tree.RootNode().IsError() {
			b.unparsed += len(text)
		}
		b.statements(root)
		b.cursor.Close()
		tree.Close()
	}
	if b.err == nil && b.unparsed > len(f.Source)/2 {
		return ErrUnparsable
	}
	return b.err
}

// builder turns a syntax tree into an outline. Every method reads the node under the cursor.
type builder struct {
	*grammar
	file     *File
	cursor   *sitter.TreeCursor
	offset   int
	depth    int
	unparsed int
	err      error
}

// element is a named node of the syntax tree.
type element struct {
	Span
	node  *sitter.Node
	role  role
	field string
}

func (b *builder) eachChild(visit func(element)) {
	if b.depth >= MaxDepth {
		b.err = ErrTooDeep
		return
	}
	b.depth++
	if b.cursor.GotoFirstChild() {
		for more := true; more; more = b.cursor.GotoNextSibling() {
			node := b.cursor.Node()
			if !node.IsNamed() {
				continue
			}
			if role := b.roles[node.KindId()]; role != roleIgnored {
				start, end := node.ByteRange()
				visit(element{Span{b.offset + int(start), b.offset + int(end)}, node, role, b.fields[b.cursor.FieldId()]})
			}
		}
		b.cursor.GotoParent()
	}
	b.depth--
}

// statements adds each child as a statement of parent.
func (b *builder) statements(parent *Node) {
	annotated := -1
	b.eachChild(func(e element) {
		if e.role == roleAnnotation {
			if annotated < 0 {
				annotated = e.Start
			}
			return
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
	})
}

func (b *builder) statement(e element, parent *Node) {
	switch {
	case e.node.IsError():
		b.unparsed += e.End - e.Start
		b.statements(parent)
	case e.role == roleBody, e.role == roleWrapper:
		b.statements(parent)
	case e.role.kind() != Statement:
		b.structure(e, parent)
	case e.In(b.file.Bare) != "": // A docstring is a comment.
		b.search(e, parent.add(Statement, e.Span))
	}
}

// search looks inside a plain statement or expression for closures and bodies.
func (b *builder) search(e element, parent *Node) {
	if text := b.file.Bare[e.Start:e.End]; !strings.ContainsAny(text, "\n{") && !strings.Contains(text, "=>") {
		return
	}
	b.eachChild(func(child element) { b.part(child, parent) })
}

func (b *builder) part(e element, parent *Node) {
	switch {
	case e.role == roleBody:
		parent.openBody(e.Start)
		b.statements(parent)
	case e.role.kind() != Statement:
		b.structure(e, parent)
	default:
		b.search(e, parent)
	}
}

func (b *builder) structure(e element, parent *Node) {
	n := parent.add(e.role.kind(), e.Span)
	n.Broken = e.node.HasError()
	if n.Kind == If {
		b.branches(n)
		return
	}
	b.members(n)
	// Ruby gives an empty method no body.
	n.HasBody = n.HasBody || n.Kind == Function && LastWord(e.In(b.file.Bare)) == "end"
}

func (b *builder) members(n *Node) {
	b.eachChild(func(e element) {
		isDeclaration := n.Kind == Function || n.Kind == Class
		isLeaf := e.field == "declarator" && e.role != roleDeclarator
		switch {
		case isDeclaration && (e.field == "name" || isLeaf || n.Kind == Class && e.field == "type"):
			n.Name, n.Line = e.In(b.file.Source), b.file.LineAt(e.Start)
		case e.role == roleDeclarator:
			b.members(n)
		case n.Kind == Function && (e.field == "parameters" || e.field == "parameter" || e.role == roleParameters):
			n.Parameters = b.file.parameterNames(e.Span)
		case b.isBody(n, e):
			n.openBody(e.Start)
			b.statement(e, n)
			if text := e.In(b.file.Bare); n.Kind == Function && len(n.Children) == 1 {
				n.Children[0].Expression = e.role != roleBody || strings.HasPrefix(text, "=")
			}
		case e.role.kind() != Statement:
			b.structure(e, n)
		}
	})
}

// isBody reports whether a child is, or is part of, what a node runs.
func (b *builder) isBody(n *Node, e element) bool {
	if e.role == roleBody || e.field == "body" || n.Kind == Else {
		return true
	}
	before := strings.TrimRight(b.file.Bare[n.Start:e.Start], " \t\n")
	switch n.Kind {
	case Function:
		return n.HasBody && n.Name == "" || strings.HasSuffix(before, "{") || strings.HasSuffix(before, "->") && b.file.Bare[n.Start] == '{'
	case Case:
		return n.HasBody || strings.HasSuffix(before, ":") || strings.HasSuffix(before, "->") || strings.HasSuffix(before, "=>")
	}
	return false
}

func (b *builder) branches(n *Node) {
	b.eachChild(func(e element) {
		switch {
		case e.field == "condition":
			n.Head = e.Span
		case e.field == "initializer":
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
	})
}
