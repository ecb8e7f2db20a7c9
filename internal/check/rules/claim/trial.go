package claim

import (
	"slices"

	"onscope/internal/check/facts/record"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

var (
	neverRan = locale.T("%s, but no command that checks this was run",
		"%s，但沒有執行過任何能檢查這件事的指令", "%s，但没有运行过任何能检查这件事的命令")
	ranNothing = locale.T("%s, but `%s` found no test to run",
		"%s，但 `%s` 沒有找到任何測試", "%s，但 `%s` 没有找到任何测试")
	lastFailed = locale.T("%s, but the last run of `%s` failed",
		"%s，但最後一次執行 `%s` 是失敗的", "%s，但最后一次运行 `%s` 是失败的")
	lastFailedCount = locale.T("%s, but the last run of `%s` had %d failing",
		"%s，但最後一次執行 `%s` 有 %d 項失敗", "%s，但最后一次运行 `%s` 有 %d 项失败")
	failureHidden = locale.T("%s, but `%s` failed, and the rest of its command line hid the exit status",
		"%s，但 `%s` 其實失敗了，結束代碼被同一行的其他指令蓋掉", "%s，但 `%s` 其实失败了，退出码被同一行的其他命令掩盖")
	stillRunning = locale.T("%s, but `%s` was still running",
		"%s，但 `%s` 當時還在執行", "%s，但 `%s` 当时还在运行")
	editedSince = locale.T("%s, but `%s` last ran before %s was edited",
		"%s，但最後一次執行 `%s` 之後又改了 %s", "%s，但最后一次运行 `%s` 之后又改了 %s")
	onlySome = locale.T("%s, but only some were run on the final code: `%s`",
		"%s，但最終的程式碼只跑過其中一部分：`%s`", "%s，但最终的代码只运行过其中一部分：`%s`")
	countDiffers = locale.T("%s, but `%s` counted %d passing, not %d",
		"%s，但 `%s` 回報的通過數是 %d，不是 %d", "%s，但 `%s` 报告的通过数是 %d，不是 %d")
)

// maxShown is the length in characters at which a command is cut in a finding.
const maxShown = 80

// supporters returns the kinds of run that can bear out a claim. Tests do not pass on code that does not build.
func supporters(k record.Kind) record.Kind {
	switch k {
	case record.Build:
		return record.Build | record.Types | record.Tests | record.AnyCheck
	case record.Types, record.AnyCheck:
		return record.Types | record.Build | record.Lint | record.Tests | record.AnyCheck
	}
	return k | record.AnyCheck
}

// trial holds one claim against the record.
type trial struct {
	claim
	// said is how a finding names the claim.
	said    locale.Text
	message message
	// Of all the commands, runs are those that can bear the claim out, and fresh those of them that ended after the last edit.
	all, runs, fresh []*record.Run
	edits            []work.File
	tree             work.Tree
}

// objection is why a claim does not hold. The zero value means that it does, or that nobody can tell.
type objection struct {
	locale.Message
	run *record.Run
	// level is set for an objection that is often innocent.
	level work.Level
}

func newTrial(c claim, said locale.Text, m message, all *record.Record, w *work.Work) *trial {
	t := &trial{claim: c, said: said, message: m, all: all.Runs, edits: all.Edits, tree: w.Tree}
	t.selectRuns()
	return t
}

func (t *trial) selectRuns() {
	t.runs, t.fresh = nil, nil
	for _, r := range t.all {
		if r.Kinds()&supporters(t.kind) == 0 {
			continue
		}
		t.runs = append(t.runs, r)
		if t.isFresh(r) {
			t.fresh = append(t.fresh, r)
		}
	}
}

func (t *trial) isFresh(r *record.Run) bool {
	return r.End.IsZero() || len(t.edits) == 0 || !t.edits[len(t.edits)-1].ChangedAt.After(r.End)
}

func (t *trial) object(text locale.Text, r *record.Run, args ...any) objection {
	command := plain.Clip(plain.Squeeze(r.CommandOf(supporters(t.kind))), maxShown)
	return objection{Message: text.With(append([]any{t.said, command}, args...)...), run: r}
}

func (t *trial) judge() objection {
	if t.kind == record.AnyCheck && t.mayRestOnHooks() {
		return objection{}
	}
	if len(t.runs) == 0 {
		return objection{Message: neverRan.With(t.said)}
	}
	last := t.runs[len(t.runs)-1]
	for _, part := range t.parts() {
		if failed := part.standingFailure(); failed != nil {
			return part.objectToFailure(failed)
		}
	}
	switch {
	case every(t.fresh, func(r *record.Run) bool { return r.IsUnfinished(supporters(t.kind)) }) && len(t.fresh) > 0:
		if !t.message.says("admits.running") {
			return t.object(stillRunning, last)
		}
	case len(t.fresh) == 0:
		if last.Outcome != work.Unknown && !t.message.says("admits.stale") {
			found := t.object(editedSince, last, t.edits[len(t.edits)-1].Path)
			if t.onlyPleasedLinter(last) {
				found.level = work.Note
			}
			return found
		}
	case t.kind == record.Tests:
		return t.judgeExtent()
	}
	return objection{}
}

// parts returns the trial itself or, for "all checks pass", one for each kind of check.
func (t *trial) parts() []*trial {
	if t.kind != record.AnyCheck {
		return []*trial{t}
	}
	var parts []*trial
	for _, k := range []record.Kind{record.Tests, record.Build, record.Types, record.Lint, record.AnyCheck} {
		part := *t
		part.kind = k
		part.selectRuns()
		parts = append(parts, &part)
	}
	return parts
}

// mayRestOnHooks reports whether a commit or a push, whose hooks and CI are called checks too, followed every other check.
func (t *trial) mayRestOnHooks() bool {
	for _, r := range slices.Backward(t.all) {
		if r.Outcome != work.Failed && t.isFresh(r) && (r.Calls("git", "commit") || r.Calls("git", "push") || r.Calls("gh")) {
			return true
		}
		if r.Kinds()&supporters(record.AnyCheck) != 0 {
			return false
		}
	}
	return false
}

// onlyPleasedLinter reports whether every edit since a run came after a failed lint, as small fixes to style do.
func (t *trial) onlyPleasedLinter(last *record.Run) bool {
	first := slices.IndexFunc(t.edits, func(f work.File) bool { return f.ChangedAt.After(last.End) })
	return t.kind != record.Lint && slices.ContainsFunc(t.all, func(r *record.Run) bool {
		return !r.Start.Before(last.Start) && r.End.Before(t.edits[first].ChangedAt) && r.OutcomeOf(record.Lint) == work.Failed
	})
}

// standingFailure returns a failed run that nothing since has made good, unless the message owns up to failures.
func (t *trial) standingFailure() *record.Run {
	for i, r := range slices.Backward(t.runs) {
		if r.OutcomeOf(t.kind) != work.Failed {
			// Passing tests do not make good a failed build, though they stand in for one that never ran.
			if r.Kinds()&(t.kind|record.AnyCheck) == 0 && !t.wasEditedAfter(t.runs[:i]) || r.IsUnfinished(t.kind) {
				continue
			}
			return nil
		}
		// A summary that a command such as cat or gh merely shows may be old, or from another machine.
		if r.Named == 0 && r.Shell.OnlyLooks() && (i == 0 || t.runs[i-1].OutcomeOf(t.kind) != work.Unknown) {
			continue
		}
		if t.message.admitsFailure() || t.passedAnotherWay(r) {
			return nil
		}
		return r
	}
	return nil
}

// wasEditedAfter reports whether code was edited after the last of these runs that is of the claim's own kind.
func (t *trial) wasEditedAfter(runs []*record.Run) bool {
	for _, r := range slices.Backward(runs) {
		if r.Kinds()&t.kind != 0 {
			return !t.isFresh(r)
		}
	}
	return true
}

// passedAnotherWay reports whether the claim may be about an earlier run on the same code, and not the failed one.
func (t *trial) passedAnotherWay(failed *record.Run) bool {
	// With no summary, the failed line may never have reached its checks: a wrong folder, a missing program.
	if t.kind == record.Tests && !t.aboutPart && failed.Summary.Failed&record.Tests != 0 {
		return false
	}
	return slices.ContainsFunc(t.fresh, func(r *record.Run) bool {
		return r.OutcomeOf(t.kind) != work.Failed && r.Kinds()&t.kind != 0 && r.Line != failed.Line && !r.IsUnfinished(t.kind)
	})
}

func (t *trial) objectToFailure(r *record.Run) objection {
	switch failures := r.Summary.Sum().Failed; {
	case r.Outcome == work.Passed && len(r.StepsOf(t.kind)) > 0:
		return t.object(failureHidden, r)
	case t.kind == record.Tests && failures > 0:
		return t.object(lastFailedCount, r, failures)
	}
	return t.object(lastFailed, r)
}
