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
	b.pieces++
	if b.pieces == 1 {
		b.dashless = piece.dashless
		b.number = piece.number
		b.solid = piece.solid
		b.path = piece.path
	} else {
		b.number = b.number && piece.number
		b.solid = false
		// A computed start may turn out empty, which leaves this piece in front.
		if !b.begun && !piece.startsSafely() {
			b.dashless = false
		}
	}
	b.begun = b.begun || piece.text != ""
	if b.exact {
		b.known.WriteString(piece.text)
	}
	// Variables that are built from each other can double in length at every step.
	b.exact = b.exact && piece.exact && b.known.Len() <= MaxLine
	b.many = b.many || piece.many
	b.split = b.split || piece.split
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
		after := rest[name:]
		endsChoice := strings.HasPrefix(after, ",") || strings.HasPrefix(after, "}")
		extendsName := name > 0 && strings.HasPrefix(after, "{")
		switch {
		case typed[at] == '$' && endsChoice, typed[at] == '$' && extendsName:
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
			piece = literal("")
			err = c.addParts(b, part.Parts, inQuotes)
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
			piece = word{number: true}
			err = c.arithmetic(part.X)
		case *syntax.ProcSubst:
			piece = word{text: "/dev/fd/", path: true}
			err = c.statements(part.Stmts)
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
		case mark == "~":
			b.add(b.tilde(text))
		case mark == `\`, place == inAssignment:
			b.add(literal(mark))
		default:
			b.addPatternMark(mark)
		}
	}
}

// tilde returns what a ~ becomes, given the text after it.
func (b *builder) tilde(after string) word {
	atStart := b.pieces == 0
	namesNoUser := after == "" || after[0] == '/'
	known := b.known.String()
	switch {
	case atStart && namesNoUser:
		return word{text: "/", path: true}
	case atStart, strings.HasSuffix(known, "="), strings.HasSuffix(known, ":"):
		// ~user, and the tildes of PATH=~/a:~/b, may be expanded or stay as they are.
		return word{dashless: true}
	}
	return literal("~")
}

// addPatternMark adds one of * ? [ {, which may make several arguments of the word.
func (b *builder) addPatternMark(mark string) {
	hasChoices := strings.Contains(b.source, ",") || strings.Contains(b.source, "..")
	switch {
	case mark == "{" && hasChoices:
		b.braces = true
		b.add(word{many: true})
	case mark == "{", mark == "[" && !strings.Contains(b.source, "]"):
		// The shell leaves alone the {} of find, and the [ of test.
		b.add(literal(mark))
	default:
		b.add(word{many: true, path: true})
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
