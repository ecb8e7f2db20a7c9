package test

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/suite"
	"onscope/internal/read/prose"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
)

var admitsLooser = locale.T("a comment admits that the test now asks for less",
	"註解承認這個測試的要求降低了", "注释承认这个测试的要求降低了")

// findInText serves tests whose assertions cannot be read, such as a shell script.
func findInText(f *code.File) []code.Mark {
	if f.Language.HasOutline() {
		return nil
	}
	return slices.Concat(findDroppedLines(f), findEchoes(f))
}

// withAdmissions moves a mark to the comment above it that admits it. That comment gives the reason, and is the
// quote of the id that users have dismissed. It is a mark by itself where no assertion was read, as in proptest!.
func withAdmissions(marks []code.Mark, f *code.File) []code.Mark {
	for _, comment := range findAdmissions(f) {
		i := slices.IndexFunc(marks, func(m code.Mark) bool {
			return m.Side == f.New && comment.Line <= m.Line && m.Line < comment.Covers.End
		})
		if i < 0 {
			marks = append(marks, comment)
			continue
		}
		marks[i].Line = comment.Line
		marks[i].Quote = ""
	}
	return marks
}

// findAdmissions finds a new comment that calls the code beside it more lenient than the code that it replaced.
func findAdmissions(f *code.File) (marks []code.Mark) {
	s := f.New
	for _, comment := range slices.Concat(s.Paragraphs()...) {
		replaced := f.Replaced(comment.Line)
		was := f.Old.Text(replaced)
		if was == "" || !s.InTest(comment.Line) || !lists.Match("leniency", prose.Fold(comment.Text)) {
			continue
		}
		if lists.Match("a demand", was) && !strings.Contains(f.Old.Source, comment.Text) {
			m := code.Mark{Side: s, Line: comment.Line, Message: admitsLooser.With()}
			m.Symbol = suite.NameAt(s, comment.Line)
			m.Covers = code.Lines{First: comment.Line, End: comment.Line + replaced.Len() + 2}
			m.Fact = weakening{side: s, test: s.NodeAt(comment.Line).Span, was: was, slack: suite.Drastic}
			marks = append(marks, m)
		}
	}
	return marks
}

// findDroppedLines counts the lines that can fail a test.
func findDroppedLines(f *code.File) []code.Mark {
	checks := func(s *code.Side) []int {
		return slices.DeleteFunc(slices.Clone(s.Changed), func(line int) bool {
			return !lists.Match("line that can fail", s.CodeLine(line))
		})
	}
	lost := checks(f.Old)
	if len(lost) <= len(checks(f.New)) {
		return nil
	}
	// One `exit 1` looks like any other, so the line above it must have moved too.
	lost = slices.DeleteFunc(lost, func(line int) bool {
		hasMoved := f.Change.IsElsewhere(f.Old.CodeLine(line))
		return hasMoved && f.Change.IsElsewhere(f.Old.CodeLine(line-1))
	})
	if len(lost) == 0 {
		return nil
	}
	was := f.Old.CodeLine(lost[0])
	fact := weakening{side: f.New, test: syntax.Span{End: len(f.New.Source)}, was: was, slack: suite.Plain}
	return []code.Mark{{Side: f.Old, Line: lost[0], Message: isRemoved.With(excerpt(was)), Fact: fact}}
}

// findEchoes finds the commands of a test script that gave way to a line which only announces a result.
func findEchoes(f *code.File) (marks []code.Mark) {
	const fewestCommands = 3
	for _, h := range f.Hunks {
		commands := slices.DeleteFunc(slices.Clone(f.Old.ChangedIn(h.Old.First, h.Old.End-1)), func(line int) bool {
			text := f.Old.CodeLine(line)
			return text == "" || strings.HasPrefix(text, "echo") || f.Change.IsElsewhere(text)
		})
		now := f.New.Text(h.New)
		if len(commands) >= fewestCommands && lists.Match("only announces", now) && lists.Match("a verdict", now) {
			was := f.Old.CodeLine(commands[0])
			m := code.Mark{Side: f.New, Line: h.New.End - 1, Quote: now, Message: isLoosened.With(excerpt(was))}
			m.Fact = weakening{side: f.New, test: syntax.Span{End: len(f.New.Source)}, was: was, slack: suite.Drastic}
			marks = append(marks, m)
		}
	}
	return marks
}
