package code

import (
	"slices"
	"strings"

	"onscope/internal/read/syntax"
)

// Owner returns the name of the class, type or object to which a function belongs, or "".
func Owner(function *syntax.Node) string {
	switch parent := function.Parent; {
	case function.Owner != "":
		return function.Owner
	case parent.Kind == syntax.Statement && parent.Expr().Is(syntax.Assign):
		if name := parent.Expr().Target.Text; name != function.Name {
			return name
		}
	}
	if class := function.Named(syntax.Class); class != nil {
		return class.Name
	}
	return ""
}

// Earlier returns the function that stood in this one's place before the change, or nil.
func (s *Side) Earlier(function *syntax.Node) *syntax.Node {
	if !s.IsNew() {
		return nil
	}
	old := s.Of.Old
	var found *syntax.Node
	for _, candidate := range old.Named(function.Name) {
		if Owner(candidate) != Owner(function) {
			continue
		}
		if slices.Equal(candidate.Parameters, function.Parameters) {
			return candidate
		}
		// With other parameters it is the same function only if its old head is gone; otherwise this is an overload.
		if len(old.ChangedIn(candidate.Line, old.LineAt(candidate.Head.End))) > 0 {
			found = candidate
		}
	}
	return found
}

// Replaced returns the old statements in whose place a changed line stands, if they take up at most so many lines.
func (s *Side) Replaced(line, most int) []*syntax.Node {
	lines := s.Of.ReplacedAround(line)
	if lines.Len() > most {
		lines = s.Of.Replaced(line)
	}
	if !s.IsNew() || lines.Len() == 0 || lines.Len() > most {
		return nil
	}
	return s.Of.Old.StatementsIn(lines)
}

// StatementsIn returns those of Statements that start in some lines.
func (s *Side) StatementsIn(lines Lines) []*syntax.Node {
	all := s.Statements()
	byLine := func(n *syntax.Node, line int) int { return n.FirstLine - line }
	from, _ := slices.BinarySearchFunc(all, lines.First, byLine)
	to, _ := slices.BinarySearchFunc(all, lines.End, byLine)
	return all[from:max(from, to)]
}

// Propagates reports whether a statement passes an error on: by throwing, by returning it, or by Rust's question mark.
func (s *Side) Propagates(statement *syntax.Node) bool {
	if statement.Kind != syntax.Statement {
		return false
	}
	e := statement.Expr()
	if IsExit(e) || strings.HasSuffix(strings.TrimRight(statement.In(s.Bare), ";"), ")?") {
		return true
	}
	isResult := e.Is(syntax.Return) || s.Body(statement.Parent).Result == statement
	return isResult && ReportsFailure(e)
}

// HeadWords returns the words in the head of a declaration before its name: its modifiers and decorators.
func (s *Side) HeadWords(n *syntax.Node) (words []string) {
	for _, word := range syntax.Words(n.Head.In(s.Bare)) {
		if word == n.Name {
			break
		}
		words = append(words, word)
	}
	return words
}

// Supertypes returns the names that follow a class's own in its head: what it extends or implements.
func (s *Side) Supertypes(class *syntax.Node) (names []string) {
	if class == nil || class.Kind != syntax.Class {
		return nil
	}
	head := class.Head.In(s.Bare)
	// Rust writes `impl Carrier for Courier`.
	if before, _, isImpl := strings.Cut(head, " for "); isImpl {
		return []string{syntax.LastWord(strings.Split(before, "<")[0])}
	}
	_, head, _ = strings.Cut(head, class.Name)
	// A list with types in it is a constructor's, as in Kotlin's `class Rates(val client: Client)`.
	if end := syntax.Closing(head, 0); strings.HasPrefix(head, "(") && strings.Contains(head[:end], ":") {
		head = head[end:]
	}
	previous := ""
	for _, word := range syntax.Words(head) {
		// C++ may name its types in lower case.
		isType := len(word) > 1 && isCapitalised(word)
		if isType || previous == "public" {
			names = append(names, word)
		}
		previous = word
	}
	return names
}

// IsLost reports whether most of the code that a change takes out of some old lines turns up nowhere else in it.
func (c *Change) IsLost(old *Side, first, last int) bool {
	const shortestTelling = len("x = y")
	balance := 0
	for _, line := range old.ChangedIn(first, last) {
		switch text := old.CodeLine(line); {
		case len(text) < shortestTelling:
		case c.IsElsewhere(text):
			balance--
		default:
			balance++
		}
	}
	return balance > 0
}

// maxSearches bounds how often one pass searches the whole project.
const maxSearches = 8

// FilesWith lists the project's files that hold a text. After maxSearches different texts it lists none.
func (c *Change) FilesWith(text string) []string {
	paths, known := c.searches[text]
	if !known && c.Tree() != nil && len(c.searches) < maxSearches {
		paths = c.Tree().FilesWith(text)
		c.searches[text] = paths
	}
	return paths
}

// Scan returns a file of the project as it stands after the change, or nil if it is no source.
func (c *Change) Scan(name string) *syntax.File {
	file, known := c.scanned[name]
	if known {
		return file
	}
	text, _ := c.Tree().Read(name)
	if language := syntax.Detect(name, text); language != nil && !language.Config && len(text) <= MaxFileBytes {
		file = syntax.Scan(language, text)
	}
	c.scanned[name] = file
	return file
}
