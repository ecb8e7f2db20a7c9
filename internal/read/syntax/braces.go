package syntax

import (
	"slices"
	"strings"
)

// braceReader outlines a language of the C family that has no grammar here, from its bare text.
type braceReader struct {
	file  *File
	bare  string
	at    int
	depth int
	err   error
}

func followBraces(f *File, root *Node) error {
	r := braceReader{file: f, bare: f.Bare}
	for r.at < len(r.bare) && r.err == nil {
		r.block(root)
	}
	return r.err
}

// block reads statements up to and including the closing brace.
func (r *braceReader) block(parent *Node) {
	for r.skipSpace(); r.at < len(r.bare) && r.err == nil; r.skipSpace() {
		switch r.bare[r.at] {
		case '}':
			r.at++
			return
		case ';', ')', ']':
			r.at++
		case '#':
			if strings.HasPrefix(r.bare[r.at:], "#expect") {
				r.statement(parent)
			} else {
				r.at = r.file.LineSpan(r.file.LineAt(r.at), r.file.LineAt(r.at)).End
			}
		default:
			r.statement(parent)
		}
	}
}

func (r *braceReader) skipSpace() {
	for r.at < len(r.bare) && r.bare[r.at] <= ' ' {
		r.at++
	}
}

func (r *braceReader) statement(parent *Node) {
	if r.depth++; r.depth > MaxDepth {
		r.err = ErrTooDeep
		return
	}
	keyword := FirstWord(r.bare[r.at:])
	kind := controlKind(keyword)
	if last := len(parent.Children) - 1; last >= 0 && continues(kind, parent.Children[last].Kind) {
		parent = parent.Children[last]
		defer func() { parent.End = r.at }()
	}
	n := parent.add(kind, Span{r.at, r.at})
	if kind == Statement {
		r.plain(n)
	} else {
		r.control(n, keyword)
	}
	n.End = r.at
	if !n.HasBody {
		n.Head = n.Span
	}
	r.depth--
}

func controlKind(keyword string) Kind {
	switch keyword {
	case "if", "guard":
		return If
	case "else":
		return Else
	case "for", "foreach", "while":
		return Loop
	case "catch":
		return Catch
	}
	return Statement
}

func continues(kind, previous Kind) bool {
	if kind == Else {
		return previous == If
	}
	return kind == Catch && previous == Try
}

// control reads an if, else, loop or catch, whose body may lack braces.
func (r *braceReader) control(n *Node, keyword string) {
	r.at += len(keyword)
	r.skipSpace()
	start := r.at
	switch {
	case n.Kind == Else:
	case r.file.Language.Semicolons && n.Kind != Catch && strings.HasPrefix(r.bare[r.at:], "("):
		r.at = min(Closing(r.bare, r.at)+1, len(r.bare))
	default:
		for r.at < len(r.bare) && strings.IndexByte("{};", r.bare[r.at]) < 0 {
			r.at++
		}
	}
	if n.Kind == Catch {
		start = n.Start
	}
	n.Head = Span{start, r.at}
	n.HasBody = true
	switch r.skipSpace(); {
	case strings.HasPrefix(r.bare[r.at:], "{"):
		r.at++
		r.block(n)
	case r.at < len(r.bare) && r.bare[r.at] != '}':
		r.statement(n)
	}
}

// plain reads a declaration or a simple statement.
func (r *braceReader) plain(n *Node) {
	undecided := true
	for open := 0; r.at < len(r.bare) && r.err == nil; {
		c := r.bare[r.at]
		isArrow := strings.HasPrefix(r.bare[r.at:], "=>")
		mayOpenBody := c == '{' || isArrow
		if undecided && open == 0 && mayOpenBody {
			if undecided = false; r.declaration(n, isArrow) {
				return
			}
		}
		switch {
		case c == '{':
			r.nested(n)
			continue
		case c == '}', c == '\n' && open <= 0 && r.lineEndsStatement(n):
			return
		case c == ';' && open <= 0:
			r.at++
			return
		}
		open += nesting(c)
		r.at++
	}
}

// nested reads braces inside an expression: a closure or an initialiser.
func (r *braceReader) nested(n *Node) {
	if r.file.Language.Semicolons && !opensClosure(r.bare[n.Start:r.at]) {
		r.at = min(Closing(r.bare, r.at)+1, len(r.bare))
		return
	}
	closure := n.add(Function, Span{r.at, r.at})
	closure.HasBody = true
	r.at++
	r.block(closure)
	closure.End = r.at
}

// opensClosure reports whether braces after a text are a closure: `x => {`, `() {` or `() async {`.
// Those in `new Point(1) { Y = 2 }` are not.
func opensClosure(before string) bool {
	before = strings.TrimRight(before, " \t\n")
	if strings.HasSuffix(before, "=>") || LastWord(before) == "async" {
		return true
	}
	if !strings.HasSuffix(before, ")") {
		return false
	}
	const longestParameterList = 300
	before = before[max(0, len(before)-longestParameterList):]
	open := strings.LastIndexByte(before, '(')
	return open > 0 && !isWord(before[open-1]) && before[open-1] != '>'
}

func (r *braceReader) lineEndsStatement(n *Node) bool {
	if r.file.Language.Semicolons {
		return false
	}
	line := r.file.LineAt(r.at)
	text, next := r.file.BareLine(line), r.file.BareLine(line+1)
	isAttribute := strings.HasPrefix(text, "@") && r.bare[n.Start] == '@'
	isLoneAttribute := isAttribute && !HasWord(text, "var") && !HasWord(text, "let")
	if text == "" || isLoneAttribute {
		return text == "" && next == ""
	}
	isContinued := next != "" && strings.IndexByte(".{?:&|+-", next[0]) >= 0
	return !isContinued && strings.IndexByte(",=+&|", text[len(text)-1]) < 0
}

// declaration decides from the text so far whether a body starts here and, if so, reads it.
func (r *braceReader) declaration(n *Node, isArrow bool) bool {
	head := Span{n.Start, r.at}
	isDeclared := r.classify(n, head)
	isArrowOfOther := isArrow && n.Kind != Function
	if !isDeclared || isArrowOfOther {
		n.Kind = Statement
		n.Name = ""
		return false
	}
	n.Head = head
	n.HasBody = true
	if !isArrow {
		r.at++
		r.block(n)
		return true
	}
	r.at += len("=>")
	if r.skipSpace(); r.at < len(r.bare) {
		r.statement(n)
	}
	if len(n.Children) == 1 {
		n.Children[0].Expression = true
	}
	return true
}

// classify fills in the kind, name and parameters from a head. It returns false if the head is an expression.
func (r *braceReader) classify(n *Node, head Span) bool {
	previous := ""
	for i := head.Start; i < head.End; i++ {
		word := FirstWord(r.bare[i:head.End])
		switch c := r.bare[i]; {
		case c == '@':
			i += len(FirstWord(r.bare[i+1 : head.End]))
		case c == '[' || c == '(':
			i = Closing(r.bare[:head.End], i)
		case c == '=', startsExpression(previous, word, Span{i + len(word), head.End}.In(r.bare)):
			return false
		case word == "try", word == "do":
			n.Kind = Try
			return true
		case slices.Contains([]string{"switch", "using", "lock", "fixed", "finally", "defer"}, word):
			return true
		case r.namesType(previous, word):
			n.Kind = Class
			n.Name = word
			n.Line = r.file.LineAt(i)
			return true
		case word != "":
			if r.readFunction(n, Span{i, head.End}) {
				return r.declaresFunction(previous, word)
			}
			previous = word
			i += len(word) - 1
		}
	}
	return r.file.Language.Semicolons || HasWord(head.In(r.bare), "var")
}

func startsExpression(previous, word, rest string) bool {
	switch word {
	case "new":
		return previous == ""
	case "try":
		return rest != ""
	}
	return word == "return" || word == "throw" || word == "await"
}

func (r *braceReader) namesType(previous, word string) bool {
	if word == "" || word == "func" || word == "var" {
		return false // Swift's `class func`.
	}
	isScalaObject := previous == "object" && !r.file.Language.Semicolons
	return isScalaObject || isTypeKeyword(previous)
}

// readFunction fills in a function if a text starts with a name and its parameters.
func (r *braceReader) readFunction(n *Node, text Span) bool {
	name := FirstWord(r.bare[text.Start:text.End])
	list, isCall := r.parameterList(text.Start+len(name), text.End)
	if !isCall || isModifier(name) {
		return false
	}
	n.Kind = Function
	n.Name = name
	n.Line = r.file.LineAt(text.Start)
	n.Parameters = r.file.parameterNames(list)
	return true
}

// declaresFunction tells a head from a call with a trailing closure, in the languages that have those.
func (r *braceReader) declaresFunction(previous, name string) bool {
	return r.file.Language.Semicolons || previous == "func" || previous == "def" || name == "init"
}

// parameterList returns the parentheses that follow a name, past any type parameters.
func (r *braceReader) parameterList(from, end int) (Span, bool) {
	const longestTypeList = 200
	rest := r.bare[from:end]
	if strings.HasPrefix(rest, "<") {
		rest = rest[strings.IndexByte(rest[:min(len(rest), longestTypeList)], '>')+1:]
	}
	rest = strings.TrimLeft(rest, " ?")
	open := end - len(rest)
	if !strings.HasPrefix(rest, "(") {
		return Span{}, false
	}
	return Span{open, min(Closing(r.bare[:end], open)+1, end)}, true
}

func isTypeKeyword(word string) bool {
	switch word {
	case "class", "struct", "interface", "enum", "record", "protocol", "extension", "actor", "trait", "namespace":
		return true
	}
	return false
}

// isModifier tells a word before a tuple type from the name of a function.
func isModifier(word string) bool {
	switch word {
	case "public", "private", "protected", "internal", "static", "async", "override":
		return true
	}
	return false
}
