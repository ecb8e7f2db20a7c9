package readonly

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"onscope/internal/read/shell"
)

// quoting is the place where a word is expanded.
type quoting int

const (
	// inArguments splits and globs.
	inArguments quoting = iota
	inAssignment
	inQuotes
)

// builder joins the pieces of a word from left to right.
type builder struct {
	word
	known  strings.Builder
	pieces int
	// begun is set once some piece is surely not empty.
	begun  bool
	braces bool
}

func (b *builder) add(piece word) {
	if piece.is("") {
		return
	}
	if b.pieces++; b.pieces == 1 {
		b.dashless, b.number, b.solid, b.path = piece.dashless, piece.number, piece.solid, piece.path
	} else {
		b.number, b.solid = b.number && piece.number, false
		// A computed start may turn out empty, which leaves this piece in front.
		b.dashless = b.dashless && (b.begun || piece.startsSafely())
	}
	b.begun = b.begun || piece.text != ""
	if b.exact {
		b.known.WriteString(piece.text)
	}
	// Variables that are built from each other can double in length at every step.
	b.exact = b.exact && piece.exact && b.known.Len() <= MaxLine
	b.many, b.split = b.many || piece.many, b.split || piece.split
}

func (c *checker) words(nodes []*syntax.Word) ([]word, error) {
	words := make([]word, len(nodes))
	for i, node := range nodes {
		var err error
		if words[i], err = c.word(node); err != nil {
			return nil, err
		}
	}
	return words, nil
}

func (c *checker) word(node *syntax.Word) (word, error) { return c.expand(node, inArguments) }

// expand checks the commands inside a word, and returns what is known of its value.
func (c *checker) expand(node *syntax.Word, place quoting) (word, error) {
	typed := shell.Source(c.line, node)
	if place == inArguments && isNumberRange(typed) {
		return word{source: typed, number: true, many: true}, nil
	}
	b := builder{word: word{source: typed, exact: true}}
	err := c.addParts(&b, node.Parts, place)
	if err == nil && b.braces && bracesMakeSyntax(typed) {
		err = evaluatesText.With(quoted(typed))
	}
	b.text = b.known.String()
	return b.word, err
}

func isNumberRange(typed string) bool {
	from, to, _ := strings.Cut(typed, "..")
	return strings.HasPrefix(from, "{") && strings.HasSuffix(to, "}") && isDigits(from[1:]) && isDigits(to[:len(to)-1])
}

// bracesMakeSyntax reports whether brace expansion, which comes first, could put together a new expansion:
// {$,}{x} gives ${x}, $x{1,2} gives $x1, and the letters of {Z..a} include a backslash and a backquote.
func bracesMakeSyntax(typed string) bool {
	for at := range len(typed) {
		rest := typed[at+1:]
		name := nameLength(rest)
		switch after := rest[name:]; {
		case typed[at] == '$' && after != "" && (after[0] == ',' || after[0] == '}' || after[0] == '{' && name > 0):
			return true
		case typed[at] == '{' && name == 1 && !isDigits(rest[:1]) && strings.HasPrefix(after, ".."):
			return true
		}
	}
	return false
}

func (c *checker) addParts(b *builder, parts []syntax.WordPart, place quoting) error {
	for _, part := range parts {
		var piece word
		var err error
		switch part := part.(type) {
		case *syntax.Lit:
			b.addText(part.Value, place)
			piece = literal("")
			err = c.checkZshPrefix(part)
		case *syntax.SglQuoted:
			piece = singleQuoted(part)
		case *syntax.DblQuoted:
			piece, err = literal(""), c.addParts(b, part.Parts, inQuotes)
		case *syntax.ParamExp:
			piece, err = c.parameter(part)
			if err == nil {
				piece, err = c.zshSuffix(part, piece)
			}
			piece = splitIn(place, piece)
		case *syntax.CmdSubst:
			piece, err = c.substitution(part)
			piece = splitIn(place, piece)
		case *syntax.ArithmExp:
			piece, err = word{number: true}, c.arithmetic(part.X)
		case *syntax.ProcSubst:
			piece, err = word{text: "/dev/fd/", path: true}, c.statements(part.Stmts)
		default:
			// An extended glob hides its text from the parser, and in Zsh the same text can run a command.
			err = unprovenSyntax.With(c.quote(part))
		}
		if err != nil {
			return err
		}
		b.add(piece)
	}
	return nil
}

// addText adds text that stands outside any quotes of its own.
func (b *builder) addText(text string, place quoting) {
	special := `\`
	if place != inQuotes {
		special = `\*?[{~`
	}
	for {
		at := strings.IndexAny(text, special)
		if at < 0 {
			b.add(literal(text))
			return
		}
		b.add(literal(text[:at]))
		mark := text[at : at+1]
		text = text[at+1:]
		switch {
		case mark == `\` && text != "" && shell.Escapes(text[0], place == inQuotes):
			b.add(literal(text[:1]))
			text = text[1:]
		case mark == "~" && b.pieces == 0 && (text == "" || text[0] == '/'):
			b.add(word{text: "/", path: true})
		case mark == "~" && (b.pieces == 0 || strings.HasSuffix(b.known.String(), "=") || strings.HasSuffix(b.known.String(), ":")):
			b.add(word{dashless: true})
		case mark == `\`, mark == "~", place == inAssignment:
			b.add(literal(mark))
		case mark == "{" && (strings.Contains(b.source, ",") || strings.Contains(b.source, "..")):
			b.braces = true
			b.add(word{many: true})
		case mark == "{", mark == "[" && !strings.Contains(b.source, "]"):
			b.add(literal(mark))
		default:
			b.add(word{many: true, path: true})
		}
	}
}

func singleQuoted(part *syntax.SglQuoted) word {
	if !part.Dollar {
		return literal(part.Value)
	}
	decoded := strings.ReplaceAll(strings.ReplaceAll(part.Value, `\t`, "\t"), `\n`, "\n")
	if before, _, found := strings.Cut(decoded, `\`); found {
		return word{text: before}
	}
	return literal(decoded)
}

// splitIn returns what an expansion becomes once the shell has split and globbed it.
func splitIn(place quoting, value word) word {
	switch {
	case place != inArguments:
	case value.exact && value.text != "" && !strings.ContainsAny(value.text, " \t\n*?[(\\"):
	case value.number, value.solid:
		value.many = true
	default:
		return word{many: true, split: true}
	}
	return value
}
