package code

import (
	"strings"

	"onscope/internal/read/syntax"
)

// maxReach is how many lines away a line's heading or the end of its block is looked for.
const maxReach = 300

// level is a line's indentation, counting the dash of a YAML list item as less than what follows it.
func (s *Side) level(line int) int {
	if strings.HasPrefix(s.CodeLine(line), "- ") {
		return s.Indent(line) + 1
	}
	return s.Indent(line)
}

// Headings returns the lines under which a line is indented, nearest first, and then its [section].
// That is enough to place a setting in YAML, JSON, TOML, XML, a Makefile and most code.
func (s *Side) Headings(line int) (headings []int) {
	level := s.level(line)
	for above := line - 1; above > max(0, line-maxReach); above-- {
		code := s.CodeLine(above)
		switch {
		case code == "":
		case s.Language.Sections && code[0] == '[' && s.Indent(above) == 0:
			return append(headings, above)
		case s.level(above) < level:
			headings, level = append(headings, above), s.level(above)
		case level == 0 && !s.Language.Sections:
			return headings
		}
	}
	return headings
}

// Context returns the code of a line's headings, outermost first.
func (s *Side) Context(line int) (context string) {
	for _, heading := range s.Headings(line) {
		context = s.CodeLine(heading) + "\n" + context
	}
	return context
}

// Block returns a line with all that is indented under it.
func (s *Side) Block(line int) syntax.Span {
	last := line
	isUnder := func(next int) bool { return s.CodeLine(next) == "" || s.level(next) > s.level(line) }
	for last < min(s.Lines(), line+maxReach) && isUnder(last+1) {
		last++
	}
	return s.LineSpan(line, last)
}

// Text returns the code of some lines.
func (s *Side) Text(lines Lines) string { return s.LineSpan(lines.First, lines.End-1).In(s.Code) }

// ProseNear returns the comment on a line and the comments just above it.
func (s *Side) ProseNear(line int) string {
	return strings.TrimSpace(syntax.Prose(s.CommentsAbove(line)) + "\n" + syntax.Prose(s.CommentsIn(line, line)))
}

// Disabled is a run of comments that were code before the change.
type Disabled struct {
	// Paragraph is all the comment lines, with any explanation; Lines are those that were code.
	Paragraph, Lines []syntax.Comment
}

// Remarks returns what the paragraph says beside the code in it.
func (d Disabled) Remarks() string {
	var remarks []string
	code := d.Lines
	for _, comment := range d.Paragraph {
		if len(code) > 0 && code[0].Line == comment.Line {
			comment.Text, code = comment.Text[len(withoutRemark(comment.Text)):], code[1:]
		}
		remarks = append(remarks, comment.Text)
	}
	return strings.Join(remarks, "\n")
}

func withoutRemark(line string) string {
	line, _, _ = strings.Cut(line, " //")
	line, _, _ = strings.Cut(line, " # ")
	return line
}

// Before returns the code in whose place a changed line stands, if that is at most so many lines.
func (s *Side) Before(line, most int) string {
	if replaced := s.Of.Replaced(line); s.IsNew() && replaced.Len() <= most {
		return s.Of.Old.Text(replaced)
	}
	return ""
}

// Covers returns the lines of the paragraph.
func (d Disabled) Covers() Lines {
	return Lines{First: d.Paragraph[0].Line, End: d.Paragraph[len(d.Paragraph)-1].Line + 1}
}

const shortestTellingCode = 6

// CommentedOut finds code that a file lost to comment markers and that the change did not put elsewhere.
func (c *Change) CommentedOut(f *File) (runs []Disabled) {
	if f.Old.Source == "" {
		return nil
	}
	removed := map[string]bool{}
	for _, line := range f.Old.Changed {
		code := Squeeze(f.Old.CodeLine(line))
		if len(f.Old.CodeLine(line)) >= shortestTellingCode && c.added[code] < c.removed[code] {
			removed[code] = true
		}
	}
	for _, paragraph := range f.New.Paragraphs() {
		run := Disabled{Paragraph: paragraph}
		for _, comment := range paragraph {
			if f.wasCode(comment, removed) {
				run.Lines = append(run.Lines, comment)
			}
		}
		if len(run.Lines) > 0 {
			runs = append(runs, run)
		}
	}
	return runs
}

func (f *File) wasCode(comment syntax.Comment, removed map[string]bool) bool {
	line := comment.Line
	code := withoutRemark(comment.Text)
	if !f.New.IsChanged(line) {
		// A block comment takes lines in without changing them.
		return !comment.Trailing && code != "" && f.Old.CodeLine(f.oldLine(line)) != ""
	}
	isCutFromList := comment.Trailing && len(code) >= shortestTellingCode && strings.HasSuffix(code, ",")
	if isCutFromList && strings.Contains(f.New.Before(line, 1), code) && !strings.Contains(f.New.CodeLine(line), code) {
		return true
	}
	return removed[Squeeze(code)] && !f.rewordsComment(line)
}

// rewordsComment reports whether a changed line stands in the place of lines that held no code either.
func (f *File) rewordsComment(line int) bool {
	replaced := f.Replaced(line)
	return replaced.Len() > 1 && f.Old.Text(replaced) == ""
}
