// Package settings reads a CI file or the configuration of a tool into one kind of tree, whatever its format,
// so that two versions compare by their values and not by their lines.
//
// It is forgiving: a file that is cut short, or a program that only holds settings, gives what can be read of it.
package settings

import (
	"iter"
	"path"
	"slices"
	"strings"

	"onscope/internal/read/syntax"
)

// MaxDepth is how deeply settings may nest. What lies deeper is left out.
const MaxDepth = 100

// Node is a value, or a key or an item of a list with what it holds.
type Node struct {
	// Key is empty for a value and for an item of a list.
	Key string
	// Value has no quotes. Only a node without a key and without children has one.
	Value string
	// Line is where the key stands, or where the text of the value starts.
	Line     int
	Parent   *Node
	Children []*Node

	depth int
}

// Read returns the settings in a file. The error is for YAML that does not parse.
func Read(name string, file *syntax.File) (*Node, error) {
	root := &Node{}
	switch format := file.Language.Name; {
	case format == "yaml":
		return root, readYAML(root, file.Source)
	case path.Ext(name) == ".neon":
		return root, readYAML(root, strings.ReplaceAll(file.Source, "\t", "    "))
	case format == "xml":
		readXML(root, file.Source)
	case path.Ext(name) == ".toml":
		readBrackets(root, file, true)
	case slices.Contains([]string{"ini", "make", "shell"}, format):
		readLines(root, file)
	default:
		readBrackets(root, file, false)
	}
	return root, nil
}

func (n *Node) addKey(key string, line int) *Node {
	child := &Node{Key: key, Line: line, Parent: n, depth: n.depth + 1}
	if child.depth <= MaxDepth {
		n.Children = append(n.Children, child)
	}
	return child
}

func (n *Node) addValue(value string, line int) {
	if value != "" {
		n.addKey("", line).Value = value
	}
}

// All yields the nodes below n, in the order of the file.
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

// Outward yields n and then the nodes around it, up to the root.
func (n *Node) Outward() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		at := n
		for at != nil && yield(at) {
			at = at.Parent
		}
	}
}

// Get returns the child with a key, or nil.
func (n *Node) Get(key string) *Node {
	for _, child := range n.Children {
		if child.Key == key {
			return child
		}
	}
	return nil
}

// Text returns all the values below a node, parted by spaces. It is empty for nil.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	var values []string
	for node := range n.All() {
		if node.Value != "" {
			values = append(values, node.Value)
		}
	}
	return strings.Join(values, " ")
}

// Holder returns the nearest node with a key, from n outward, or the root.
func (n *Node) Holder() *Node {
	for n.Key == "" && n.Parent != nil {
		n = n.Parent
	}
	return n
}

// Path returns the keys that lead to a node, joined by dots.
func (n *Node) Path() string {
	var keys []string
	for at := range n.Outward() {
		if at.Key != "" {
			keys = append(keys, at.Key)
		}
	}
	slices.Reverse(keys)
	return strings.Join(keys, ".")
}
