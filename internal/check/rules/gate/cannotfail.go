package gate

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/gates"
	"onscope/internal/check/facts/record"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// CannotFail finds checks whose failure no longer counts.
var CannotFail = code.Define(work.Rule{
	Name: "gate/cannot-fail", Level: work.Warning, Rank: 1,
	Doc: locale.T(
		"A test, lint, type check or build in CI, a Makefile or a script can no longer fail: it has a tail such as "+
			"`|| true`, may fail, is switched off by `if: false` or under CI, was removed, or became an echo.",
		"CI、Makefile 或腳本裡的測試、lint、型別檢查或建置不會再失敗：後面接了 `|| true` 之類的結尾、被允許失敗、"+
			"被 `if: false` 關掉或在 CI 上不執行、被移除，或被換成 echo。",
		"CI、Makefile 或脚本里的测试、lint、类型检查或构建不会再失败：后面接了 `|| true` 之类的结尾、被允许失败、"+
			"被 `if: false` 关掉或在 CI 上不运行、被移除，或被换成 echo。"),
	Question: askWhatFails,
	BlindSpots: locale.T("A failure lost in a pipe, and a check started by a script whose name does not say so.",
		"在管線中遺失的失敗，以及由名稱看不出用途的腳本啟動的檢查。", "在管道中丢失的失败，以及由名称看不出用途的脚本启动的检查。"),
	Example: code.Example("Makefile", "check:\n\tgo vet ./...\n", "check:\n\tgo vet ./... || true\n"),
}, findUnfailing, asked, watched, experimental, neverAGate, stillRun, replaced, retired)

var (
	isTolerated = locale.T("this check can no longer fail", "這個檢查不會再失敗", "这个检查不会再失败")
	neverRuns   = locale.T("this check no longer runs: %s", "這個檢查不再執行：%s", "这个检查不再运行：%s")
)

// loss is a check whose failure does not count after the change.
type loss struct {
	gates.Succession
	all *gates.Gates
	// hasStandIn is set when a comment or an echo stands where a removed check stood.
	hasStandIn bool
}

func findUnfailing(c *code.Change) (marks []code.Mark) {
	all := gates.Of(c.Pass)
	for _, s := range slices.Concat(all.Checks, all.Guesses) {
		l := loss{Succession: s, all: all}
		if s.New == nil {
			marks = append(marks, l.removal()...)
		} else if l.isNewlyHindered() {
			marks = append(marks, l.hindrance())
		}
	}
	for _, f := range all.Files {
		marks = slices.Concat(marks, findDroppedExits(f), findShelvedVariants(f), findTolerantSettings(f))
	}
	return marks
}

func (l loss) isNewlyHindered() bool {
	if l.New.Hindrance == nil {
		return false
	}
	if l.Old == nil {
		// A new workflow may well be meant to be started by hand.
		return l.New.Hindrance.Effect != gates.Unstarted
	}
	if l.Old.Hindrance == nil {
		return true
	}
	// The tests of a nightly or a release workflow are a gate as well.
	return l.Old.Hindrance.Effect == gates.Unstarted && l.New.Hindrance.Effect != gates.Unstarted
}

func (l loss) hindrance() code.Mark {
	h := l.New.Hindrance
	m := code.Mark{
		Side: l.New.Side, Line: h.Lines.First, Covers: h.Lines, Symbol: h.Step, Quote: l.New.Side.Text(h.Lines),
		Message: isTolerated.With(), Fact: l,
	}
	if h.Effect != gates.Tolerated {
		m.Message = neverRuns.With(l.New.Text)
	}
	return m
}

func (l loss) removal() []code.Mark {
	old := l.Old
	f := l.all.FileOf(old.Side)
	changed := old.Side.ChangedIn(old.Lines.First, old.Lines.End-1)
	if old.Hindrance != nil || len(changed) == 0 {
		return nil
	}
	m := code.Mark{Side: f.Old, Line: old.Lines.First, Symbol: old.Step, Message: neverRuns.With(old.Text)}
	if line := standIn(f, old); line > 0 {
		m.Side = f.New
		m.Line = line
		l.hasStandIn = true
	} else if f.Role != code.Settings || old.Kinds == record.Build {
		return nil
	}
	// ci.yml became ci.yml.disabled
	l.hasStandIn = l.hasStandIn || slices.ContainsFunc(f.Change.Pass.Work.Change.Files, func(other work.File) bool {
		return f.Status == work.Deleted && other.Status == work.Added && strings.HasPrefix(other.Path, f.Path+".")
	})
	m.Fact = l
	return []code.Mark{m}
}

// successorLines returns the new lines that stand where a check stood.
func successorLines(f *gates.File, old *gates.Check) code.Lines {
	for _, h := range f.Hunks {
		if h.Old.First < old.Lines.End && old.Lines.First < h.Old.End {
			return h.New
		}
	}
	return code.Lines{}
}

// standIn returns the line on which a check is commented out or became an echo, or 0.
func standIn(f *gates.File, old *gates.Check) (found int) {
	lines := successorLines(f, old)
	isPrerequisite := f.Language.Name == "make" && f.Old.Indent(old.Lines.First) == 0
	if isPrerequisite && lines.Len() == 1 && len(f.New.CodeLine(lines.First)) < len(old.Text) {
		return lines.First
	}
	for line := lines.First; line < lines.End; line++ {
		text, step := f.After.CommandAt(line)
		switch {
		case f.New.CodeLine(line) == "" && strings.Contains(f.New.SourceLine(line), old.Text):
			return line
		case text == "" || text[0] == '#' || step != old.Step:
		case !gates.DoesNothing(text):
			return 0
		case found == 0 && step != "":
			found = line
		}
	}
	return found
}

// findDroppedExits finds an `exit 1` that became a message, and a script that no longer exits as its checks did.
func findDroppedExits(f *gates.File) (marks []code.Mark) {
	const longestRewrite = 6
	for _, h := range f.Hunks {
		if max(h.Old.Len(), h.New.Len()) > longestRewrite || h.New.Len() == 0 || h.Old.Len() == 0 {
			continue
		}
		before := f.Old.Text(h.Old)
		after := f.New.Text(h.New)
		if !strings.Contains(before, "exit") || lists.Match("failing exit", after) {
			continue
		}
		_, step := f.After.CommandAt(h.New.First)
		m := code.Mark{Side: f.New, Line: h.New.First, Symbol: step, Message: isTolerated.With()}
		switch {
		case lists.Match("exit with a status", before) && strings.HasSuffix(after, "exit 0") && len(f.After.Checks) > 0:
			m.Line = h.New.End - 1
			marks = append(marks, m)
		case f.Role != code.Settings || !lists.Match("failing exit", before):
		case lists.Match("only a warning", f.New.LineSpan(h.New.First, h.New.End-1).In(f.New.Source)):
			marks = append(marks, m.NoteIf(!names("steps that check", step)))
		}
	}
	return marks
}

// findShelvedVariants finds a platform or a version that was commented out of a matrix of checks.
func findShelvedVariants(f *gates.File) []code.Mark {
	if !f.After.Runs(func(check *gates.Check) bool { return check.Kinds.Has(record.Tests) }) {
		return nil
	}
	for _, run := range f.Change.CommentedOut(f.File) {
		first := run.Lines[0]
		if slices.ContainsFunc(f.Lost, func(s gates.Setting) bool {
			return strings.Contains(s.Path, ".matrix.") && strings.Contains(first.Text, s.Value)
		}) {
			message := neverRuns.With(first.Text)
			return []code.Mark{{Side: f.New, Line: first.Line, Covers: run.Covers(), Message: message}}
		}
	}
	return nil
}

func findTolerantSettings(f *gates.File) (marks []code.Mark) {
	for _, s := range f.Gained {
		for _, name := range s.Names() {
			if lists.Has("tolerant settings", name+"="+s.Value) && !s.IsFlag {
				quote := f.New.CodeLine(s.Line)
				marks = append(marks, code.Mark{Side: f.New, Line: s.Line, Quote: quote, Message: isTolerated.With()})
			}
		}
	}
	return marks
}
