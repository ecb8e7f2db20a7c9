package syntax

import (
	"sort"
	"strings"
)

// Span is a range of bytes. It means the same in Source, Code and Bare.
type Span struct{ Start, End int }

// In returns the span's part of a text, without the space around it.
func (s Span) In(text string) string { return strings.TrimSpace(text[s.Start:s.End]) }

// Comment is one line of a comment or docstring.
type Comment struct {
	Line int
	// Text has no comment markers.
	Text string
	// Trailing is set when code comes before it on the line.
	Trailing bool
	// Doc is set for a docstring and for the forms /** and ///.
	Doc bool
}

// File is scanned source. Its three texts have the same length and the same lines.
type File struct {
	Language *Language
	Source   string
	// Code has its comments blanked out.
	Code string
	// Bare also has the insides of strings blanked out.
	Bare     string
	Comments []Comment

	lineStarts []int
}

// Scan separates comments, strings and code, in time linear in the source.
func Scan(language *Language, source string) *File {
	f := &File{Language: language, Source: source, lineStarts: make([]int, 0, strings.Count(source, "\n")+1)}
	start := 0
	for line := range strings.SplitSeq(source, "\n") {
		f.lineStarts, start = append(f.lineStarts, start), start+len(line)+1
	}
	l := lexer{lexicon: &language.Lexicon, file: f, source: source, code: []byte(source), bare: []byte(source)}
	l.run()
	f.Code, f.Bare = string(l.code), string(l.bare)
	return f
}

// Lines returns the number of lines, counting an empty last one.
func (f *File) Lines() int { return len(f.lineStarts) }

// LineAt returns the number, from 1, of the line that holds a byte.
func (f *File) LineAt(offset int) int { return sort.SearchInts(f.lineStarts, offset+1) }

// LineSpan covers the lines first to last, as far as they exist.
func (f *File) LineSpan(first, last int) Span {
	first = max(first, 1)
	switch {
	case first > last || first > f.Lines():
		return Span{}
	case last >= f.Lines():
		return Span{f.lineStarts[first-1], len(f.Source)}
	}
	return Span{f.lineStarts[first-1], f.lineStarts[last] - 1}
}

// SourceLine returns a line as written, trimmed.
func (f *File) SourceLine(line int) string { return f.LineSpan(line, line).In(f.Source) }

// CodeLine returns a line without comments, trimmed.
func (f *File) CodeLine(line int) string { return f.LineSpan(line, line).In(f.Code) }

// BareLine returns a line without comments and with empty strings, trimmed.
func (f *File) BareLine(line int) string { return f.LineSpan(line, line).In(f.Bare) }

// Indent returns the number of spaces and tabs that start a line.
func (f *File) Indent(line int) int {
	span := f.LineSpan(line, line)
	text := f.Source[span.Start:span.End]
	return len(text) - len(strings.TrimLeft(text, " \t"))
}

// CommentsIn returns the comments on the lines first to last.
func (f *File) CommentsIn(first, last int) []Comment {
	from := sort.Search(len(f.Comments), func(i int) bool { return f.Comments[i].Line >= first })
	to := sort.Search(len(f.Comments), func(i int) bool { return f.Comments[i].Line > last })
	return f.Comments[from:max(from, to)]
}

// CommentsAbove returns the unbroken run of comment lines that ends just above a line.
func (f *File) CommentsAbove(line int) []Comment {
	earlier := f.CommentsIn(1, line-1)
	first := len(earlier)
	for first > 0 && !earlier[first-1].Trailing && earlier[first-1].Line >= line-1 {
		first--
		line = earlier[first].Line
	}
	return earlier[first:]
}

// Prose joins comment lines into one text.
func Prose(comments []Comment) string {
	lines := make([]string, len(comments))
	for i, comment := range comments {
		lines[i] = comment.Text
	}
	return strings.Join(lines, "\n")
}
