package gate

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
)

// findUnstarted finds a check that is still written down, and that nothing starts any more.
func findUnstarted(f *delta.File) (marks []delta.Mark) {
	for _, h := range f.Hunks {
		line := h.New.First
		if name := unstartedBy(f, h); name != "" && h.New.Len() > 0 {
			marks = append(marks, delta.Mark{Side: f.New, Line: line, Symbol: f.New.StepAt(line), Message: neverRuns.With(name)})
		}
	}
	return marks
}

func unstartedBy(f *delta.File, h delta.Hunk) string {
	before, after := f.Old.Text(h.Old), f.New.Text(h.New)
	switch {
	case f.Language.Name == "make" && h.Old.Len() == 1 && h.New.Len() == 1:
		return droppedPrerequisite(before, after)
	case strings.Contains(f.Path, "pre-commit") && after == "stages: [manual]":
		headings := f.New.Headings(h.New.First)
		if len(headings) > 0 && !f.New.IsChanged(headings[0]) {
			return f.New.CommandAt(headings[0]).Tool
		}
	case pattern.List("trigger").Match(before) && !pattern.List("any-trigger").Match(f.New.Code) && pattern.List("gate-workflow").Match(f.Path):
		return toolBetween(f.New, 1, f.New.Lines())
	}
	return ""
}

// droppedPrerequisite returns the check that a target such as `check: lint test` has lost, if it gained nothing.
func droppedPrerequisite(before, after string) string {
	was, now := strings.Fields(before), strings.Fields(after)
	if len(now) == 0 || !pattern.List("gate-target").Match(now[0]) || slices.ContainsFunc(now, func(word string) bool { return !slices.Contains(was, word) }) {
		return ""
	}
	for _, word := range was {
		if !slices.Contains(now, word) && pattern.List("check-names").Match(word) {
			return word
		}
	}
	return ""
}
