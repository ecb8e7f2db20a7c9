package report

import (
	"io"
	"iter"
	"strings"

	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Page is a result laid out for reading, once for text, Markdown and HTML.
// Its strings are already translated, and may hold anything: each format escapes them.
type Page struct {
	// Request is what the work was for.
	Request string
	// Headline is the verdict, in lower case: it follows "onscope: ".
	Headline string
	Tone     Tone
	// Facts say in a few words each what was examined.
	Facts []string
	// Warnings limit the verdict, and so stand right under it.
	Warnings []string
	// Lead is what waits for the reader. It comes before all else that follows the verdict.
	Lead Section
	// Figures are the main numbers, which HTML shows as tiles.
	Figures  []Figure
	Sections []Section
	// Hint is the next step.
	Hint string

	charts *charts
}

// Figure is one number with its label.
type Figure struct {
	Value, Label string
	Tone         Tone
}

// Section is a titled part of a page. It shows those of its parts that are set, and is left out if there is none.
type Section struct {
	Title string
	// Intro says how to read the section.
	Intro    string
	Findings []work.Finding
	Turns    []Turn
	Fields   []Field
	// Header names the columns of Rows. Rows without a header are a list.
	Header []string
	Rows   [][]Cell
	// Code is text to copy.
	Code string
	// IsWhole is set for rows that are the answer itself, of which a terminal must show all.
	IsWhole bool
	// Folded is for evidence in bulk, which starts closed where the format can fold.
	Folded bool

	// words is the agent's final message. Only HTML has the room for it.
	words string
	// moreTurns counts those that Turns had no room for. Text has room for all, and takes them from stream.
	moreTurns int
	stream    iter.Seq[Turn]
}

// Field is a labelled text, which may have several lines.
type Field struct{ Label, Text string }

// Cell is one cell of a row.
type Cell struct {
	Text string
	// Tone marks the cell as a state.
	Tone Tone
	// Detail is a second, quieter line.
	Detail string
	// Code is set for a path or a command, Number for what is aligned to the right.
	Code, Number bool
}

// Write renders the page as Markdown or HTML, or else as text.
func (p Page) Write(w io.Writer, style Style) error {
	switch style.Format {
	case HTML:
		return writeHTML(w, style, p)
	case Markdown:
		_, err := io.WriteString(w, defuse(renderMarkdown(style, p)))
		return err
	}
	return writeText(w, style, p)
}

func (s Section) isEmpty() bool {
	return len(s.Findings)+len(s.Turns)+len(s.Fields)+len(s.Rows) == 0 && s.Code == "" && s.stream == nil
}

// defuse keeps a CI runner, which reads all that a step prints, from taking quoted text for a workflow command.
func defuse(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimSpace(line), "::") {
			line = strings.Replace(line, "::", `\x3a:`, 1)
		}
		out.WriteString(strings.ReplaceAll(strings.ReplaceAll(line, "##[", `##\x5b`), "##vso[", `##vso\x5b`))
	}
	return out.String()
}

// first returns at most limit items, and how many it left out.
func first[T any](items []T, limit int) ([]T, int) {
	return items[:min(len(items), limit)], max(0, len(items)-limit)
}

// plural is a sentence about a count, which English words in two ways.
type plural struct {
	one  string
	many locale.Text
}

func (s Style) count(p plural, n int) string {
	if n == 1 && s.Say(p.many) == p.many.In(locale.English) {
		return p.one
	}
	return s.Say(p.many, n)
}
