package syntax

import (
	"errors"
	"iter"
	"slices"
	"strings"
	"time"
)

// The limits of Outline.
const (
	// MaxDepth is how deeply syntax may nest.
	MaxDepth = 1000
	// MaxParseTime is how long a grammar may work on one file.
	MaxParseTime = 5 * time.Second
)

// The reasons why an outline is incomplete.
var (
	ErrTooDeep    = errors.New("syntax nests too deeply")
	ErrTooSlow    = errors.New("parsing took too long")
	ErrUnparsable = errors.New("most of the source does not parse")
)

// Kind is what a Node is.
type Kind uint8

// The kinds of node. Whatever is none of the others is a Statement.
const (
	Statement Kind = iota
	Class
	Function
	If
	Else
	Loop
	Try
	Catch
	Case
)

// Node is a class, function or statement. Its span includes its annotations.
type Node struct {
	Kind Kind
	Span
	// Line is that of the node's name or, without one, its start.
	Line, FirstLine, LastLine int
	// Name is that of a class or function, or of the variable that a closure is assigned to.
	Name string
	// Owner is the type of a method that is defined outside it, as in Go and C++.
	Owner string
	// Head is the condition of an If and, for other nodes, all that comes before the body.
	Head Span
	// Parameters lists the names of a function's parameters, without the receiver.
	Parameters []string
	// HasBody is false for a declaration, such as a method of an interface.
	HasBody bool
	// Expression is set for a statement that is the whole body of a function, without braces.
	Expression bool
	// Broken is set when the node holds a syntax error.
	Broken bool
	// Children are the statements of the body and, for a Statement, the closures in it.
	// An Else is the last child of its If, and a Catch a child of its Try.
	Children []*Node
	Parent   *Node

	file *File
	// parts are what Expr reads, on first use.
	parts []element
	expr  *Expr
}

func (n *Node) add(kind Kind, span Span) *Node {
	child := &Node{Kind: kind, Span: span, Head: span, Parent: n, file: n.file}
	n.Children = append(n.Children, child)
	return child
}

func (n *Node) openBody(at int) {
	if !n.HasBody && n.Head == n.Span {
		n.Head.End = max(at, n.Start)
	}
	n.HasBody = true
}

// All yields the nodes below n in source order.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	for _, child := range n.Children {
		if !yield(child) || !child.walk(yield) {
			return false
		}
	}
	return true
}

// Outward yields n and then the nodes around it, without the root.
func (n *Node) Outward() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for at := n; at != nil && at.Parent != nil; at = at.Parent {
			if !yield(at) {
				return
			}
		}
	}
}

// Named returns the nearest node of a kind that has a name, from n outward, or nil.
func (n *Node) Named(kind Kind) *Node {
	for at := range n.Outward() {
		if at.Kind == kind && at.Name != "" {
			return at
		}
	}
	return nil
}

// At returns the innermost node that holds a byte, which may be n itself.
func (n *Node) At(offset int) *Node {
	i, _ := slices.BinarySearchFunc(n.Children, offset+1, func(child *Node, at int) int { return child.Start - at })
	if i > 0 && offset < n.Children[i-1].End {
		return n.Children[i-1].At(offset)
	}
	return n
}

// Outline returns the structure of the top-level declarations whose lines are wanted, and perhaps of more.
// With an error it returns what it could read. A language with neither grammar nor braces has an empty outline.
func (f *File) Outline(wanted func(firstLine, lastLine int) bool) (*Node, error) {
	root := &Node{Span: Span{0, len(f.Source)}, file: f}
	var err error
	switch {
	case len(f.Language.Nodes) > 0:
		err = parse(f, root, f.parts(wanted))
	case f.Language.Braces:
		err = followBraces(f, root)
	}
	for node := range root.All() {
		node.FirstLine, node.LastLine = f.LineAt(node.Start), f.LineAt(max(node.Start, node.End-1))
		node.Line = max(node.Line, node.FirstLine)
		if node.Kind == Function && node.Name == "" {
			node.Name = f.assignedName(node)
		}
	}
	return root, err
}

// parts cuts the file between top-level declarations and keeps the wanted runs. Parsing costs far
// more than anything else, and most changes touch a small part of a file.
func (f *File) parts(wanted func(firstLine, lastLine int) bool) []Span {
	whole := []Span{{0, len(f.Source)}}
	if f.Language.ParseWhole {
		return whole
	}
	var parts []Span
	keep := func(first, last int) {
		if span := f.LineSpan(first, last); wanted(first, last) {
			span.End = min(span.End+1, len(f.Source))
			if len(parts) > 0 && parts[len(parts)-1].End == span.Start {
				span.Start, parts = parts[len(parts)-1].Start, parts[:len(parts)-1]
			}
			parts = append(parts, span)
		}
	}
	first := 1
	var depth, lastCode int
	for line := 1; line <= f.Lines(); line++ {
		text := f.BareLine(line)
		if text == "" {
			continue
		}
		followsGap := depth == 0 && lastCode > 0 && lastCode < line-1
		if followsGap && f.Indent(line) == 0 && startsDeclaration(f.BareLine(lastCode), text) {
			keep(first, lastCode)
			first = lastCode + 1
		}
		for i := range len(text) {
			depth += nesting(text[i])
		}
		lastCode = line
	}
	if depth != 0 {
		return whole
	}
	keep(first, f.Lines())
	return parts
}

func startsDeclaration(previous, line string) bool {
	isAnnotation := func(text string) bool { return text[0] == '@' || strings.HasPrefix(text, "#[") }
	switch FirstWord(line) {
	case "end", "else", "elif", "elsif", "except", "finally", "rescue", "ensure", "private":
		return false
	}
	if isAnnotation(previous) {
		return false
	}
	return isWord(line[0]) || isAnnotation(line)
}

// assignedName names a closure after what it is assigned to: `save = () => ...` or `save: function`.
func (f *File) assignedName(closure *Node) string {
	const reach = 200
	before := strings.TrimSpace(f.Bare[max(closure.Parent.Start, closure.Start-reach):closure.Start])
	if !strings.HasSuffix(before, "=") && !strings.HasSuffix(before, ":") {
		return ""
	}
	before = strings.TrimRight(before, ":= ")
	if name, _, typed := strings.Cut(before[strings.LastIndexAny(before, "\n,{(")+1:], ":"); typed {
		before = name
	}
	return LastWord(before)
}

// parameterNames reads the names from a parameter list, given with or without its parentheses.
func (f *File) parameterNames(list Span) []string {
	if list.End-list.Start >= 2 && strings.IndexByte("(|", f.Bare[list.Start]) >= 0 {
		list = Span{list.Start + 1, list.End - 1}
	}
	var names []string
	generics := 0
	for _, part := range Split(f.Bare, list, ",") {
		text, _, _ := strings.Cut(part.In(f.Bare), "=")
		startsInside := generics > 0
		generics = max(0, generics+strings.Count(text, "<")-strings.Count(text, ">"))
		isPartOfType := startsInside
		if f.Language.TypeFirst {
			isPartOfType = generics > 0
		}
		if isPartOfType {
			continue
		}
		names = append(names, f.Language.declared(strings.TrimSpace(text))...)
	}
	return slices.DeleteFunc(names, func(name string) bool {
		return name == "" || name == "self" || name == "cls" || name == "this" || name == "void"
	})
}

// declared returns the names that one parameter brings in: several, if it destructures.
func (l *Language) declared(parameter string) (names []string) {
	if strings.HasPrefix(parameter, "{") {
		for _, word := range Words(parameter[:Closing(parameter, 0)]) {
			names = append(names, word)
		}
		return names
	}
	if name, _, typed := strings.Cut(parameter, ":"); typed && !l.TypeFirst {
		return []string{LastWord(strings.TrimRight(name, "? "))}
	}
	if l.TypeFirst || strings.HasSuffix(parameter, "self") {
		return []string{LastWord(strings.TrimRight(parameter, "[] "))}
	}
	return []string{FirstWord(strings.TrimLeft(parameter, "*&. "))}
}
