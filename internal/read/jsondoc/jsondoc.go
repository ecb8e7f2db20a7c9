// Package jsondoc edits a JSON file in its own style, and leaves every other byte, comments included, where it is.
package jsondoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/jsonc"
)

// ByteOrderMark may stand in front of a document.
const ByteOrderMark = "\ufeff"

const space = " \t\r\n"

// Doc is a valid JSON text. An edit returns a new Doc, in which earlier Nodes mean nothing.
type Doc struct {
	text string
	// plain is text with its comments and byte order mark blanked, so that offsets are the same in both.
	plain string
}

// SyntaxError says where a text stops being JSON.
type SyntaxError struct {
	Line int
	// At is the rest of that line.
	At     string
	Reason string
}

func (e *SyntaxError) Error() string { return e.Reason }

// Parse reads a document. Its error is a *SyntaxError.
func Parse(text string, allowComments bool) (Doc, error) {
	doc := Doc{text, blank(text, allowComments)}
	var syntax *json.SyntaxError
	if err := json.Unmarshal([]byte(doc.plain), new(json.RawMessage)); errors.As(err, &syntax) {
		offset := max(0, int(syntax.Offset)-1)
		at, _, _ := strings.Cut(text[offset:], "\n")
		line := 1 + strings.Count(text[:offset], "\n")
		return Doc{}, &SyntaxError{Line: line, At: strings.TrimSpace(at), Reason: err.Error()}
	}
	return doc, nil
}

func blank(text string, comments bool) string {
	if rest, found := strings.CutPrefix(text, ByteOrderMark); found {
		text = strings.Repeat(" ", len(ByteOrderMark)) + rest
	}
	if !comments {
		return text
	}
	// The library would also blank trailing commas, which no client accepts; so it is shown none.
	plain := jsonc.ToJSON([]byte(strings.ReplaceAll(text, ",", ";")))
	plain = plain[:min(len(plain), len(text))]
	for i, char := range plain {
		if char == ';' {
			plain[i] = text[i]
		}
	}
	return string(plain)
}

// String returns the document as it is written.
func (d Doc) String() string { return d.text }

// Node is one value. The zero Node stands for a value that is absent.
type Node struct {
	gjson.Result
	// Key is the value's name in its object.
	Key string
	// start is the offset of the key or, in an array, of the value.
	start int
}

func (n Node) end() int { return n.Index + len(n.Raw) }

// Root returns the outermost value.
func (d Doc) Root() Node {
	root := gjson.Parse(d.plain)
	root.Raw = strings.TrimRight(root.Raw, space)
	return Node{Result: root, start: root.Index}
}

// Children returns the members of an object or the elements of an array.
func (n Node) Children() []Node {
	if n.Type != gjson.JSON {
		return nil
	}
	var children []Node
	isObject := n.IsObject()
	for key, value := range n.ForEach {
		child := Node{Result: value, start: value.Index}
		if isObject {
			child.Key = key.Str
			child.start = key.Index
		}
		children = append(children, child)
	}
	return children
}

// Member returns a value of an object. Of two equal keys the last counts, as in JavaScript.
func (n Node) Member(key string) Node {
	var found Node
	for _, child := range n.Children() {
		if child.Key == key {
			found = child
		}
	}
	return found
}

// Line returns the line on which a node starts.
func (d Doc) Line(node Node) int { return 1 + strings.Count(d.text[:node.start], "\n") }

// Append adds a value at the end of an array or, under a key, of an object.
func (d Doc) Append(parent Node, key string, value any) Doc {
	children := parent.Children()
	// The new value goes after a comment that trails the last one.
	at := len(strings.TrimRight(d.text[:parent.end()-1], space))
	compact := d.isCompact(parent)
	indent := d.indentAt(parent.start) + d.step()
	if len(children) > 0 && d.startsLine(children[0].start) {
		indent = d.indentAt(children[0].start)
	}
	entry := d.render(value, indent, compact)
	if parent.IsObject() {
		colon := ": "
		if compact {
			colon = ":"
		}
		entry = d.render(key, "", true) + colon + entry
	}
	if !compact {
		entry = d.newline() + indent + entry
		if !strings.Contains(d.text[at:parent.end()], "\n") {
			entry += d.newline() + d.indentAt(parent.start)
		}
	}
	if d = d.splice(at, at, entry); len(children) > 0 {
		last := children[len(children)-1].end()
		d = d.splice(last, last, ",")
	}
	return d
}

// Replace puts a value in the place of a child.
func (d Doc) Replace(child Node, value any) Doc {
	return d.splice(child.Index, child.end(), d.render(value, d.indentAt(child.start), !d.startsLine(child.start)))
}

// Remove takes a child out of its parent, with its comma. It undoes an Append.
func (d Doc) Remove(parent, child Node) Doc {
	from := len(strings.TrimRight(d.text[:child.start], space))
	to := child.end()
	if d.endsInComment(from) && !strings.HasPrefix(strings.TrimLeft(d.text[to:], ", \t\r"), "\n") {
		// What follows on the child's line must not end up inside the comment.
		from = child.start
	}
	before := len(strings.TrimRight(d.plain[:child.start], space)) - 1
	after := len(d.plain) - len(strings.TrimLeft(d.plain[to:], space))
	switch {
	case d.plain[after] == ',':
		return d.splice(after, after+1, "").splice(from, to, "")
	case d.plain[before] == ',':
		return d.splice(from, to, "").splice(before, before+1, "")
	case from == parent.Index+1 && strings.Trim(d.text[to:after], space) == "":
		to = after
	}
	return d.splice(from, to, "")
}

func (d Doc) endsInComment(offset int) bool { return d.text[offset-1] != d.plain[offset-1] }

func (d Doc) splice(from, to int, with string) Doc {
	return Doc{d.text[:from] + with + d.text[to:], d.plain[:from] + with + d.plain[to:]}
}

// isCompact reports whether a container's children share its line. An empty one follows the rest of the document.
func (d Doc) isCompact(parent Node) bool {
	if root := d.Root(); len(parent.Children()) == 0 {
		return parent.Index != root.Index && !strings.Contains(root.Raw, "\n")
	}
	return !strings.Contains(parent.Raw, "\n")
}

func (d Doc) render(value any, indent string, compact bool) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if !compact {
		encoder.SetIndent(indent, d.step())
	}
	if err := encoder.Encode(value); err != nil {
		panic("jsondoc: " + err.Error())
	}
	return strings.ReplaceAll(strings.TrimSuffix(out.String(), "\n"), "\n", d.newline())
}

func (d Doc) newline() string {
	if strings.Contains(d.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// step returns one level of the document's indentation.
func (d Doc) step() string {
	if children := d.Root().Children(); len(children) > 0 && d.indentAt(children[0].start) != "" {
		return d.indentAt(children[0].start)
	}
	return "  "
}

func (d Doc) lineBefore(offset int) string {
	return d.text[strings.LastIndexByte(d.text[:offset], '\n')+1 : offset]
}

func (d Doc) startsLine(offset int) bool { return d.indentAt(offset) == d.lineBefore(offset) }

func (d Doc) indentAt(offset int) string {
	line := d.lineBefore(offset)
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// HasComment reports whether a comment stands inside a value.
func (d Doc) HasComment(node Node) bool { return d.text[node.Index:node.end()] != node.Raw }
