package syntax

import "strings"

// The constructors here are shared by the two readers of expressions, so that both give the same form.

// word reads an identifier, or a keyword that is a value.
func word(span Span, text string) *Expr {
	switch text = strings.TrimPrefix(text, "$"); text {
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return &Expr{Kind: Bool, Span: span, Text: strings.ToLower(text)}
	case "nil", "None", "null", "NULL", "nullptr", "undefined":
		return &Expr{Kind: Null, Span: span, Text: "null"}
	case "this":
		text = "self"
	}
	return &Expr{Kind: Name, Span: span, Text: text}
}

// stringAt reads a string without its prefix and quotes: r#"a"#, f'a', """a""", :a.
func (f *File) stringAt(span Span) *Expr {
	text := span.In(f.Source)
	const longestPrefix = 4
	open := strings.IndexAny(text[:min(len(text), longestPrefix)], "\"'`")
	if open < 0 || text[0] == '/' {
		return &Expr{Kind: String, Span: span, Text: strings.Trim(text, ":")}
	}
	quote := text[open : open+1]
	text = strings.TrimRight(text[open:], "#")
	if long := strings.Repeat(quote, 3); len(text) >= 2*len(long) && strings.HasPrefix(text, long) {
		quote = long
	}
	return &Expr{Kind: String, Span: span, Text: strings.TrimSuffix(strings.TrimPrefix(text, quote), quote)}
}

func call(span Span, callee *Expr, args []*Expr) *Expr {
	if callee.Is(Name) || callee.Is(Member) {
		return &Expr{Kind: Call, Span: span, Text: callee.Text, Target: callee.Target, Args: args}
	}
	return &Expr{Kind: Call, Span: span, Target: callee, Args: args}
}

var operatorSigns = map[string]string{"and": "&&", "or": "||", "not": "!"}

func operator(span Span, sign string, operands ...*Expr) *Expr {
	if sign == "-" && len(operands) == 1 && operands[0].Is(Number) {
		return &Expr{Kind: Number, Span: span, Text: sign + operands[0].Text}
	}
	if usual, isWord := operatorSigns[sign]; isWord {
		sign = usual
	}
	return &Expr{Kind: Operator, Span: span, Text: sign, Args: operands}
}

func pair(span Span, key, value *Expr) *Expr {
	text := key.Text
	if !key.Is(Name) && !key.IsLiteral() {
		text = key.String()
	}
	// A key is a label, not a use of a variable.
	if key.Is(Name) {
		key = &Expr{Kind: String, Span: key.Span, Text: text}
	}
	return &Expr{Kind: Pair, Span: span, Text: text, Target: key, Args: []*Expr{value}}
}
