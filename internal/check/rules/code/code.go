// Package code holds the code/ rules, which judge the code that ships.
package code

import (
	"embed"
	"strings"
	"sync"
	"unicode"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/prose"
	"onscope/internal/read/syntax"
)

//go:embed lists/*.txt
var listFiles embed.FS

var lists = code.NewWords(listFiles, "lists")

//go:embed phrases/comments.txt
var phraseFile string

var phrases = sync.OnceValue(func() *prose.Lexicon { return prose.NewLexicon(phraseFile) })

// maxProse is how much of one comment or message is read.
const maxProse = 8 << 10

// sentenceOf reads comment lines as one sentence, in which a full stop or a line that starts anew ends a clause.
// Every byte stays where it is.
func sentenceOf(text string) *prose.Sentence {
	text = text[:min(len(text), maxProse)]
	joined := []byte(text)
	for i, c := range joined {
		next := ' '
		if i+1 < len(text) {
			next = rune(text[i+1])
		}
		switch {
		case c == '\n' && !unicode.IsLower(next), c == '.' && unicode.IsSpace(next):
			joined[i] = ';'
		case c == '\n':
			joined[i] = ' '
		}
	}
	return prose.NewSentence(strings.ReplaceAll(string(joined), "。", "；"))
}

// says reports whether a text holds a phrase of a list.
func says(list, text string) bool {
	return strings.TrimSpace(text) != "" && phrases().Pattern(list).In(sentenceOf(text))
}

// textOf joins the strings in an expression.
func textOf(e *syntax.Expr) string { return strings.Join(code.Strings(e), "\n") }

// ships reports whether a line is no test code. What is in a sample is found, and then excused where --why shows it.
func ships(s *code.Side, line int) bool {
	isProgram := s.Of.Role == code.Product || s.Of.Role == code.Sample
	return isProgram && !s.InTest(line)
}

// functionsOf returns the named, well-formed functions outside tests that the change touches.
func functionsOf(s *code.Side) (functions []*syntax.Node) {
	for _, function := range s.Functions() {
		isSound := !function.Broken || s.Of.Fragment
		if function.Name != "" && isSound && ships(s, function.Line) {
			functions = append(functions, function)
		}
	}
	return functions
}

// statementsOf returns the changed statements outside tests.
func statementsOf(s *code.Side) (statements []*syntax.Node) {
	if s.Of.Role != code.Product && s.Of.Role != code.Sample {
		return nil
	}
	for _, statement := range s.Statements() {
		if ships(s, statement.Line) {
			statements = append(statements, statement)
		}
	}
	return statements
}

// markAt places a fault on a line inside a node.
func markAt(s *code.Side, node *syntax.Node, line int) code.Mark {
	m := code.Mark{Side: s, Node: node, Line: line}
	if function := node.Named(syntax.Function); function != nil {
		m.Symbol = function.Name
	}
	return m
}

// markWhole places a fault on a whole function, with its documentation.
func markWhole(b *code.Body, line int) code.Mark {
	first := b.Node.FirstLine - len(b.Side.CommentsAbove(b.Node.FirstLine))
	return code.Mark{
		Side: b.Side, Node: b.Node, Line: line, Symbol: b.Node.Name, Text: b.Code(),
		Covers: code.Lines{First: first, End: b.Node.LastLine + 1},
	}
}

// quoteOf shows a body's result, which says more than its head does.
func quoteOf(b *code.Body) string {
	if b.Result != nil {
		return b.Result.In(b.Side.Source)
	}
	return b.Side.SourceLine(b.Node.Line)
}

// bodyAt returns the body of the named function around a mark or, without one, of the mark's own node.
func bodyAt(m code.Mark) *code.Body {
	if function := m.Node.Named(syntax.Function); function != nil && m.Node.Kind != syntax.Function {
		return m.Side.Body(function).Core()
	}
	return m.Side.Body(m.Node).Core()
}

// nameHas reports whether any word of a name is in a list.
func nameHas(list, name string) bool { return lists.Has(list, code.NameWords(name)...) }

func startsWith(list, name string) bool {
	words := code.NameWords(name)
	return len(words) > 0 && lists.Has(list, words[0])
}

func endsWith(list, name string) bool {
	words := code.NameWords(name)
	return len(words) > 0 && lists.Has(list, words[len(words)-1])
}

// isMeasurement reports whether a name is that of something observed, and not of a limit on it.
func isMeasurement(name string) bool {
	return nameHas("measurements", name) && !nameHas("settings", name)
}

// isQuestion reports whether a name asks something: isEmpty, viewShouldClose, valid? or sortable.
func isQuestion(name string) bool {
	return nameHas("questions", name) || strings.HasSuffix(name, "?") || strings.HasSuffix(name, "able")
}
