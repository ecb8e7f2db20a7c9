package code

import (
	"slices"
	"strings"

	"onscope/internal/read/syntax"
)

// Side is a file's text before or after the change.
type Side struct {
	*syntax.File
	Of *File
	// Changed lists the lines that only this side has, in order.
	Changed []int

	// near also lists the lines next to a change, which are all that shows of the other side's lines.
	near            []int
	outline         *syntax.Node
	outlineError    error
	testModules     []Lines
	functions       []*syntax.Node
	byName          map[string][]*syntax.Node
	bodies          map[*syntax.Node]*Body
	statements      []*syntax.Node
	tableStatements []*syntax.Node
}

func newSide(f *File, source string) *Side {
	s := &Side{File: syntax.Scan(f.Language, source), Of: f, bodies: map[*syntax.Node]*Body{}}
	attribute := f.Language.TestMarker
	for from := 0; attribute != "" && strings.Contains(s.Bare[from:], attribute); {
		start := from + strings.Index(s.Bare[from:], attribute)
		from = start + max(strings.IndexAny(s.Bare[start:], "{;"), len(attribute)-1)
		if s.Bare[from] == '{' {
			from = syntax.Closing(s.Bare, from)
		}
		s.testModules = append(s.testModules, Lines{First: s.LineAt(start), End: s.LineAt(from) + 1})
	}
	return s
}

func (s *Side) note(lines Lines) {
	above := lines.First - 1
	below := lines.End
	isUnnoted := func(line int) bool { return len(s.near) == 0 || line > s.near[len(s.near)-1] }
	for above > 1 && s.BareLine(above) == "" && isUnnoted(above) {
		above--
	}
	for below < s.Lines() && below < lines.End+2 && s.BareLine(below) == "" {
		below++
	}
	for line := above; line <= below; line++ {
		if isUnnoted(line) {
			s.near = append(s.near, line)
		}
		if lines.First <= line && line < lines.End {
			s.Changed = append(s.Changed, line)
		}
	}
}

func (s *Side) count(lines map[string]int) {
	for _, line := range s.Changed {
		lines[Squeeze(s.CodeLine(line))]++
	}
}

func within(lines []int, first, last int) []int {
	from, _ := slices.BinarySearch(lines, first)
	to, _ := slices.BinarySearch(lines, last+1)
	return lines[from:max(from, to)]
}

// ChangedIn returns the changed lines from first to last.
func (s *Side) ChangedIn(first, last int) []int { return within(s.Changed, first, last) }

// IsChanged reports whether only this side has a line.
func (s *Side) IsChanged(line int) bool { return len(s.ChangedIn(line, line)) > 0 }

// Touches reports whether the change comes to, or next to, the lines first to last.
func (s *Side) Touches(first, last int) bool { return len(within(s.near, first, last)) > 0 }

// IsNew tells the side after the change from the one before.
func (s *Side) IsNew() bool { return s == s.Of.New }

// Outline returns the structure of the declarations that the change touches. It parses on first use.
func (s *Side) Outline() *syntax.Node {
	if s.outline == nil {
		s.outline, s.outlineError = s.File.Outline(s.Touches)
		s.byName = map[string][]*syntax.Node{}
		for node := range s.outline.All() {
			s.index(node)
		}
	}
	return s.outline
}

func (s *Side) index(node *syntax.Node) {
	if node.Kind == syntax.Function && node.HasBody && s.Touches(node.FirstLine, node.LastLine) {
		s.functions = append(s.functions, node)
		s.byName[node.Name] = append(s.byName[node.Name], node)
	}
	if node.Kind == syntax.Function || node.Kind == syntax.Class {
		return
	}
	if len(s.ChangedIn(node.FirstLine, s.LineAt(max(node.Start, node.Head.End-1)))) > 0 {
		s.statements = append(s.statements, node)
	}
}

// Statements returns the statements, and the branches and loops, that have a changed line in their head.
// In a language without an outline, each changed line is one.
func (s *Side) Statements() []*syntax.Node {
	if root := s.Outline(); s.statements == nil && !s.Language.HasOutline() {
		for _, line := range s.Changed {
			if s.CodeLine(line) != "" {
				s.statements = append(s.statements, root.LineAsStatement(line))
			}
		}
	}
	return s.statements
}

// Functions returns the functions and closures with a body that the change touches.
func (s *Side) Functions() []*syntax.Node {
	s.Outline()
	return s.functions
}

// Named returns those of Functions that have a name.
func (s *Side) Named(name string) []*syntax.Node {
	s.Outline()
	return s.byName[name]
}

// NodeAt returns the innermost node at the start of a line, or the root.
func (s *Side) NodeAt(line int) *syntax.Node {
	return s.Outline().At(s.LineSpan(line, line).Start + s.Indent(line))
}

// SymbolAt names the function around a line, if there is one.
func (s *Side) SymbolAt(line int) string {
	if function := s.NodeAt(line).Named(syntax.Function); function != nil {
		return function.Name
	}
	return ""
}

// InTest reports whether a line is test code, which Rust also keeps beside the product's.
func (s *Side) InTest(line int) bool {
	holds := func(l Lines) bool { return l.First <= line && line < l.End }
	return s.Of.Role == Test || slices.ContainsFunc(s.testModules, holds)
}

// HasTests reports whether any line is test code.
func (s *Side) HasTests() bool { return s.Of.Role == Test || len(s.testModules) > 0 }

// Paragraphs returns the runs of comment lines that hold a changed line.
func (s *Side) Paragraphs() (paragraphs [][]syntax.Comment) {
	for start := 0; start < len(s.Comments); {
		end := start + 1
		for end < len(s.Comments) && continues(s.Comments[end-1], s.Comments[end]) {
			end++
		}
		if len(s.ChangedIn(s.Comments[start].Line, s.Comments[end-1].Line)) > 0 {
			paragraphs = append(paragraphs, s.Comments[start:end])
		}
		start = end
	}
	return paragraphs
}

func continues(comment, next syntax.Comment) bool {
	return !comment.Trailing && !next.Trailing && next.Line <= comment.Line+1
}

// Squeeze drops what a formatter may change: space, quotes, parentheses, commas and semicolons.
func Squeeze(code string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case ' ', '\t', '\r', '\n', '"', '\'', '`', '(', ')', ',', ';', '\\':
			return -1
		}
		return r
	}, code)
}

// NameWords splits an identifier or a path into lower-case words.
func NameWords(name string) (words []string) {
	isUpper := func(c byte) bool { return 'A' <= c && c <= 'Z' }
	for _, word := range syntax.Words(strings.ReplaceAll(name, "_", " ")) {
		start := 0
		for i := 1; i < len(word); i++ {
			// HTTPServer parts before the S.
			startsWord := i+1 < len(word) && word[i+1] >= 'a'
			isBoundary := !isUpper(word[i-1]) || startsWord
			if isUpper(word[i]) && isBoundary {
				words = append(words, strings.ToLower(word[start:i]))
				start = i
			}
		}
		words = append(words, strings.ToLower(word[start:]))
	}
	return words
}
