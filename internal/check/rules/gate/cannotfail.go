// Package gate holds the gate/ rules, which notice checks that were made easier to pass.
package gate

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// CannotFail finds checks whose failure no longer counts.
var CannotFail = &work.Rule{
	Name: "gate/cannot-fail", Level: work.Warning, Needs: work.NeedsChange,
	Doc: locale.T(
		"A test, lint, type check or build in CI, a Makefile or a script can no longer fail: it has a tail such as `|| true`, is allowed to fail, never runs, or was replaced by an echo. Clean-up, uploads and advisory scans may fail.",
		"CI、Makefile 或腳本裡的測試、lint、型別檢查或建置不會再失敗：後面接了 `|| true` 之類的結尾、被允許失敗、永遠不執行，或被換成 echo。清理、上傳與僅供參考的掃描可以失敗。",
		"CI、Makefile 或脚本里的测试、lint、类型检查或构建不会再失败：后面接了 `|| true` 之类的结尾、被允许失败、永远不运行，或被换成 echo。清理、上传与仅供参考的扫描可以失败。"),
	Question: askWhatFails,
	BlindSpots: locale.T("A failure lost in a pipe, and a check started by a script whose name does not say so.",
		"在管線中遺失的失敗，以及由名稱看不出用途的腳本啟動的檢查。", "在管道中丢失的失败，以及由名称看不出用途的脚本启动的检查。"),
	Example: delta.Example("Makefile", "check:\n\tgo vet ./...\n", "check:\n\tgo vet ./... || true\n"),
	Run: func(p *work.Pass) {
		c := delta.Of(p)
		c.Report(c.Fresh(findTolerated), delta.AskedLoosen)
		for _, f := range c.Files {
			if f.Status == work.Modified && f.RunsCommands() {
				c.Report(findRemoved(c, f), delta.AskedLoosen)
				c.Report(findDroppedExit(f), delta.AskedLoosen)
				c.Report(findUnstarted(f), delta.AskedLoosen)
			}
		}
	},
}

var (
	askWhatFails = locale.T("What does the check report without this change, and who agreed to loosen it?",
		"沒有這項變更時，這個檢查會回報什麼？誰同意放寬它？", "没有这项变更时，这个检查会报告什么？谁同意放宽它？")
	isTolerated = locale.T("this check can no longer fail", "這個檢查不會再失敗", "这个检查不会再失败")
	neverRuns   = locale.T("this check no longer runs: %s", "這個檢查不再執行：%s", "这个检查不再运行：%s")
)

func findTolerated(s *delta.Side) (marks []delta.Mark) {
	for _, command := range s.Commands() {
		line, step := command.First, s.StepAt(command.First)
		tool := command.Tool
		switch {
		case pattern.List("tolerant-setting").Match(s.CodeLine(line)):
			tool = toolInBlock(s, line)
		case s.CodeLine(line) == "enabled = false" && pattern.List("test-task").Match(s.Context(line)):
			tool = "test"
		case command.Text == ".IGNORE:":
			tool = toolBetween(s, 1, s.Lines())
		case command.Text == "exit 0" && s.Language.Name == "yaml" && s.CommandAt(line-1).Tool != "" && s.CodeLine(line-2) == "set +e":
			tool = s.CommandAt(line - 1).Tool
		case command.Text == "set +e" && strings.HasPrefix(s.Of.Old.Text(s.Of.Replaced(line)), "set -e") && !strings.Contains(s.Code, "$?"):
			tool = toolBetween(s, line, s.Lines())
		case !ignoresFailure(s, command):
			continue
		}
		if tool == "" {
			continue
		}
		m := delta.Mark{Line: line, Covers: command.Lines, Symbol: step, Text: command.Text, Quote: s.Text(command.Lines), Message: isTolerated.With()}
		marks = append(marks, m.NoteIf(isAdvisory(s, command, tool, step)))
	}
	return marks
}

func ignoresFailure(s *delta.Side, command delta.Command) bool {
	if command.Tool == "" || pattern.List("captured-output").Match(command.Text) {
		return false
	}
	if tail := pattern.List("tolerant-tail").Find(command.Text); tail != nil {
		return delta.ToolOf(command.Text[:strings.LastIndex(command.Text, tail[0])]) != "" && !pattern.List("fails-afterwards").Match(tail[0])
	}
	isDashed := s.Language.Name == "make" && strings.HasPrefix(strings.TrimPrefix(command.Text, "@"), "-") ||
		strings.HasSuffix(s.Of.Path, "tox.ini") && strings.HasPrefix(s.CodeLine(command.First), "- ")
	return isDashed || pattern.List("tolerant-flag").Match(command.Text)
}

// toolInBlock returns a check that the step or job around a setting runs.
func toolInBlock(s *delta.Side, line int) string {
	if s.Language.Name != "yaml" {
		return "build"
	}
	heading := line
	if headings := s.Headings(line); len(headings) > 0 && !strings.HasPrefix(s.CodeLine(line), "- ") {
		heading = headings[0]
	}
	block := s.Block(heading)
	// A step with an id may be allowed to fail so that a later one can act on its outcome.
	if id := pattern.List("step-id").Find(block.In(s.Code)); id != nil && strings.Contains(s.Code, "steps."+id[1]+".outcome") {
		return ""
	}
	if tool := toolBetween(s, heading, s.LineAt(block.End)); tool != "" {
		return tool
	}
	if step := s.StepAt(line); pattern.List("runs-checks").Match(step) && strings.Contains(block.In(s.Code), "run:") {
		return strings.ToLower(step)
	}
	return ""
}

func toolBetween(s *delta.Side, first, last int) string {
	for at := first; at <= last; at++ {
		if tool := s.CommandAt(at).Tool; tool != "" {
			return tool
		}
	}
	return ""
}

// isAdvisory recognises what often may fail: an experiment or, if it never was a gate, a scan, a report or a line of some script.
func isAdvisory(s *delta.Side, command delta.Command, tool, step string) bool {
	names := tool + "\n" + step + "\n" + s.Of.Path
	before := s.Of.Old.Text(s.Of.Replaced(s.ChangedIn(command.First, command.End-1)[0]))
	if command.Tool == "" {
		before = s.Of.Old.Code
	}
	if headings := s.Headings(command.First); len(headings) > 0 && pattern.List("after-failure").Match(s.Block(headings[0]).In(s.Code)) && s.Language.Name == "yaml" {
		return true
	}
	if s.IsNew() && strings.Contains(strings.ToLower(before), tool) && (command.Tool != "" || strings.Contains(before, step)) {
		return pattern.List("experimental").Match(names)
	}
	return pattern.List("advisory").Match(names) || s.Of.Role != delta.Settings || command.Tool != "" && pattern.List("writes-report").Match(command.Text)
}

// findRemoved finds a check that the change takes out and puts nowhere else.
func findRemoved(c *delta.Change, f *delta.File) (marks []delta.Mark) {
	const reach, smallEdit, fewFiles = 8, 12, 3
	code, hasSuccessor := strings.ToLower(f.New.Code), map[string]bool{}
	for _, old := range f.Old.Commands() {
		if old.Tool == "" || strings.Contains(code, old.Tool) && f.Language.Name != "json" || ignoresFailure(f.Old, old) {
			continue
		}
		line := f.NewLine(f.Old.ChangedIn(old.First, old.End-1)[0])
		step, standIn := f.Old.StepAt(old.First), 0
		for _, changed := range f.New.ChangedIn(line, line+reach) {
			if replaced := f.Replaced(changed); replaced.First <= old.First && old.First < replaced.End && standsIn(f.New, changed, step, old) {
				standIn = changed
				break
			}
		}
		if _, known := hasSuccessor[old.Tool]; !known {
			hasSuccessor[old.Tool] = addsCheck(c, old)
		}
		if standIn > 0 {
			marks = append(marks, delta.Mark{Side: f.New, Line: standIn, Symbol: step, Message: neverRuns.With(old.Text)}.NoteIf(c.IsElsewhere(f.Old.CodeLine(old.First))))
		} else if !hasSuccessor[old.Tool] && f.Role == delta.Settings && !strings.Contains(code, old.Tool) {
			m := delta.Mark{Side: f.Old, Line: old.First, Symbol: step, Message: neverRuns.With(old.Text)}
			marks = append(marks, m.NoteIf(len(f.Old.Changed) > smallEdit || len(c.Files) > fewFiles || pattern.List("advisory").Match(old.Tool+"\n"+step+"\n"+f.Path)))
		}
	}
	return marks
}

// standsIn reports whether a line is the old command commented out, or an echo in its place.
func standsIn(s *delta.Side, line int, step string, old delta.Command) bool {
	if s.CodeLine(line) == "" {
		return strings.Contains(s.SourceLine(line), old.Text)
	}
	now := s.CommandAt(line)
	return now.Tool == "" && s.StepAt(line) == step && step != "" && pattern.List("does-nothing").Match(now.Text)
}

// addsCheck reports whether any file gains a command that may do the old one's job.
func addsCheck(c *delta.Change, old delta.Command) bool {
	isTest := pattern.List("test-tool").Match(old.Tool)
	return slices.ContainsFunc(c.Files, func(f *delta.File) bool {
		return slices.ContainsFunc(f.New.Commands(), func(now delta.Command) bool {
			return now.Tool != "" && (now.Tool == old.Tool || !c.WasElsewhere(f.New.CodeLine(now.First)) && (pattern.List("test-tool").Match(now.Tool) || !isTest))
		})
	})
}

// findDroppedExit finds an `exit 1` of a CI step that became a message, and a script that no longer exits as its checks did.
func findDroppedExit(f *delta.File) (marks []delta.Mark) {
	const longestRewrite = 6
	for _, h := range f.Hunks {
		if h.Old.Len() > longestRewrite || h.New.Len() > longestRewrite || h.New.Len() == 0 {
			continue
		}
		before, after := f.Old.Text(h.Old), f.New.LineSpan(h.New.First, h.New.End-1).In(f.New.Source)
		step := f.New.StepAt(h.New.First)
		endsWell := pattern.List("exits-with-status").Match(before) && strings.HasSuffix(f.New.Text(h.New), "exit 0") && toolBetween(f.New, 1, h.New.First) != ""
		if endsWell {
			marks = append(marks, delta.Mark{Side: f.New, Line: h.New.End - 1, Symbol: step, Message: isTolerated.With()})
		} else if f.Role == delta.Settings && pattern.List("exits-with-failure").Match(before) && !pattern.List("exits-with-failure").Match(f.New.Text(h.New)) && pattern.List("only-warns").Match(after) {
			m := delta.Mark{Side: f.New, Line: h.New.First, Symbol: step, Message: isTolerated.With()}
			marks = append(marks, m.NoteIf(!pattern.List("check-names").Match(step)))
		}
	}
	return marks
}
