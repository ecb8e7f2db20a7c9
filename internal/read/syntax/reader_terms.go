package syntax

import (
	"slices"
	"strings"
)

// primary reads a literal, a name, a closure or something in brackets. It always moves on.
func (r *reader) primary() *Expr {
	rest := r.rest()
	start := r.at
	if closure := r.closure(); closure != nil {
		return closure
	}
	name := FirstWord(rest)
	switch c := rest[0]; {
	case opensString(rest):
		return r.text()
	case '0' <= c && c <= '9':
		r.at += len(leadingNumber(rest))
		return &Expr{Kind: Number, Span: r.from(start), Text: r.from(start).In(r.file.Bare)}
	case nesting(c) > 0:
		r.at++
		items := r.list()
		if c == '(' && len(items) == 1 {
			return items[0]
		}
		return &Expr{Kind: Collection, Span: r.from(start), Args: items}
	case name == "":
		// Swift writes #expect(...), $0 and .disabled; any other sign means nothing here.
		name = rest[:1+len(FirstWord(rest[1:]))]
	}
	r.at += len(name)
	return word(r.from(start), strings.TrimPrefix(name, "."))
}

// leadingNumber returns the 12, 0.5f or 1.5e-6 that starts a text.
func leadingNumber(text string) string {
	number := FirstWord(text)
	extend := func(sign string) {
		after, found := strings.CutPrefix(text[len(number):], sign)
		if found && after != "" && '0' <= after[0] && after[0] <= '9' {
			number += sign + FirstWord(after)
		}
	}
	extend(".")
	if strings.HasSuffix(strings.ToLower(number), "e") && !strings.HasPrefix(number, "0x") {
		extend("-")
	}
	return number
}

// opensString reports whether a text starts with a quote, or with a prefix such as r#, $@ or f and then one.
func opensString(text string) bool {
	const longestPrefix = 3
	prefix := len(text) - len(strings.TrimLeft(text, "rbfRu$@#"))
	if prefix > longestPrefix || prefix == len(text) {
		return false
	}
	return strings.IndexByte("\"'`", text[prefix]) >= 0
}

// text reads a string. In bare text only blanks stand between its quotes, and """a""" looks like three strings.
func (r *reader) text() *Expr {
	start := r.at
	bare := r.file.Bare[:r.end]
	r.at += strings.IndexAny(bare[r.at:], "\"'`")
	for quote := bare[r.at]; r.at < r.end && bare[r.at] == quote; {
		r.at++
		if rest := r.rest(); rest != "" && rest[0] == quote {
			r.at++
		}
	}
	text := r.file.stringAt(r.from(start))
	text.Args = r.interpolatedNames(text.Span)
	return text
}

// interpolatedNames finds the first name of each ${a}, $a, \(a) and, in C#'s $"...", {a}.
func (r *reader) interpolatedNames(span Span) (names []*Expr) {
	source := r.file.Source[span.Start:span.End]
	for at, name := range Words(source) {
		before := source[:at]
		for _, opener := range r.file.Language.Lexicon.Interpolations {
			if strings.HasSuffix(before, opener) {
				names = append(names, word(Span{span.Start + at, span.Start + at + len(name)}, name))
			}
		}
	}
	return names
}

// closure reads the braces that come next, if the outline has them as a closure.
func (r *reader) closure() *Expr {
	if r.owner == nil || !strings.HasPrefix(r.rest(), "{") {
		return nil
	}
	i, found := slices.BinarySearchFunc(r.owner.Children, r.at, func(n *Node, at int) int { return n.Start - at })
	if !found {
		return nil
	}
	body := r.owner.Children[i]
	r.at = min(body.End, r.end)
	return &Expr{Kind: Block, Span: body.Span, Body: body}
}

// suffix reads one member, call, index or trailing closure after an expression, or returns nil.
func (r *reader) suffix(start int, e *Expr) *Expr {
	touches := r.at < r.end && r.file.Bare[r.at] > ' '
	switch rest := r.rest(); {
	case rest == "":
		return nil
	case r.take("=>"), FirstWord(rest) == "async" && r.take("async"):
		return r.arrow(start)
	case touches && r.skipMark():
		return e
	case r.take("("):
		args := r.list()
		return call(r.from(start), e, args)
	case touches && r.take("["):
		keys := r.list()
		return &Expr{Kind: Index, Span: r.from(start), Target: e, Args: keys}
	case rest[0] == '{':
		return r.braces(start, e)
	}
	return r.member(start, e)
}

// arrow reads the body of `x => ...` or `() async { ... }`, whose parameters have been read already.
func (r *reader) arrow(start int) *Expr {
	r.take("=>")
	if closure := r.closure(); closure != nil {
		return closure
	}
	result := r.nested(r.item)
	return &Expr{Kind: Block, Span: r.from(start), Args: []*Expr{result}}
}

// braces reads a trailing closure, the body of Dart's `() { ... }`, or the fields of `Point { x: 1 }`.
func (r *reader) braces(start int, e *Expr) *Expr {
	isParameterList := r.file.Bare[start] == '(' && r.file.Language.Semicolons
	closure := r.closure()
	switch {
	case closure == nil:
		r.at++
		fields := r.list()
		return &Expr{Kind: Collection, Span: r.from(start), Text: e.Text, Args: append(e.Args, fields...)}
	case isParameterList:
		return closure
	case e.Is(Call):
		e.Args = append(e.Args, closure)
		e.Span = r.from(start)
		return e
	}
	return call(r.from(start), e, []*Expr{closure})
}

func (r *reader) member(start int, e *Expr) *Expr {
	rest := r.rest()
	for _, sign := range []string{".", "?.", "::", "->"} {
		after, found := strings.CutPrefix(rest, sign)
		if name := FirstWord(after); found && name != "" {
			r.at += len(sign) + len(name)
			return &Expr{Kind: Member, Span: r.from(start), Target: e, Text: name}
		}
	}
	return nil
}

// skipMark skips what changes nothing of the value before it: type arguments, the ! of a macro or an unwrapping.
func (r *reader) skipMark() bool {
	rest := r.rest()
	if strings.HasPrefix(rest, "!=") || strings.HasPrefix(rest, "??") {
		return false
	}
	if r.take("!") || r.take("?") {
		return true
	}
	const longestTypeList = 200
	types := strings.TrimPrefix(rest[:min(len(rest), longestTypeList)], "::")
	depth := 0
	for i := range len(types) {
		switch c := types[i]; {
		case c == '<':
			depth++
		case depth == 0, !isWord(c) && strings.IndexByte(">,.:?[] ", c) < 0:
			return false
		case c == '>' && depth == 1:
			r.at += strings.IndexByte(rest, '<') + i + 1
			return true
		case c == '>':
			depth--
		}
	}
	return false
}

// Decorators returns the decorators, annotations or attributes in the head of a node.
// Each is a Call, also where it is written without parentheses.
func (n *Node) Decorators() (decorators []*Expr) {
	r := reader{file: n.file, at: n.Start, end: max(n.Start, n.Head.End)}
	opener := n.file.Language.Decorator
	for opener != "" && r.rest() != "" {
		if !r.take(opener) {
			// Modifiers may stand between annotations; anything else ends them.
			modifier := FirstWord(r.rest())
			if !isModifier(modifier) {
				break
			}
			r.at += len(modifier)
			continue
		}
		for _, e := range r.decorator(opener) {
			if e.Is(Assign) {
				// Rust writes #[ignore = "reason"].
				e = call(e.Span, e.Target, e.Args)
			} else if !e.Is(Call) {
				e = call(e.Span, e, nil)
			}
			decorators = append(decorators, e)
		}
	}
	return decorators
}

func (r *reader) decorator(opener string) []*Expr {
	switch {
	case strings.HasSuffix(opener, "["):
		return r.list()
	case r.atEndOfItem():
		return nil
	}
	start := r.at
	e := r.primary()
	// Space ends it: in `@Test (a, b)` or before a body, the brackets are not its own.
	for r.at < r.end && strings.IndexByte(".(", r.file.Bare[r.at]) >= 0 {
		longer := r.suffix(start, e)
		if longer == nil {
			break
		}
		e = longer
	}
	return []*Expr{e}
}
