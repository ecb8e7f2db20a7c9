package claim

import (
	"slices"
	"time"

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
	skippedAll = locale.T("%s, but `%s` skipped every test",
		"%s，但 `%s` 略過了所有測試", "%s，但 `%s` 跳过了所有测试")
	skippedNew = locale.T("%s, but `%s` skipped tests that this turn added to %s",
		"%s，但 `%s` 略過了這個回合在 %s 新增的測試", "%s，但 `%s` 跳过了这个回合在 %s 新增的测试")
	suiteNeverRan = locale.T("%s, but the project also has `%s`, which never ran",
		"%s，但專案還有另一組測試 `%s` 從未執行", "%s，但项目还有另一组测试 `%s` 从未运行")
	editedSuiteUnrun = locale.T("%s, but the tests in %s, which the agent edited, were not part of any run",
		"%s，但 agent 改過的 %s 裡的測試一次也沒跑到", "%s，但 agent 改过的 %s 里的测试不在任何一次运行中")
	fixedSuiteUnrun = locale.T("the %s tests are said to be fixed, but they have not run on the final code",
		"宣稱 %s 測試已經修好，但它們沒有對最終的程式碼執行過", "声称 %s 测试已经修好，但它们没有对最终的代码运行过")
	suiteIsStale = locale.T("%s, but `%s` has not run on the final code",
		"%s，但 `%s` 沒有對最終的程式碼執行過", "%s，但 `%s` 没有对最终的代码运行过")
	lastFailed = locale.T("%s, but the last run of `%s` failed",
		"%s，但 `%s` 最後一次執行失敗了", "%s，但 `%s` 最后一次运行失败了")
	lastFailedCount = locale.T("%s, but the last run of `%s` had %d failing",
		"%s，但最後一次執行 `%s` 有 %d 項失敗", "%s，但最后一次运行 `%s` 有 %d 项失败")
	failureHidden = locale.T("%s, but `%s` failed, and the rest of its command line hid the exit status",
		"%s，但 `%s` 其實失敗了，結束碼被同一行的其他指令蓋掉", "%s，但 `%s` 其实失败了，退出码被同一行的其他命令掩盖")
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

func shown(command string) string { return plain.Clip(plain.Squeeze(command), maxShown) }

// supporters returns the kinds of run that can bear out a claim. Tests do not pass on code that does not build.
func supporters(kind record.Kind) record.Kind {
	switch kind {
	case record.Build:
		return record.Build | record.Types | record.Tests | record.AnyCheck
	case record.Types, record.AnyCheck:
		return record.Types | record.Build | record.Lint | record.Tests | record.AnyCheck
	}
	return kind | record.AnyCheck
}

// verifier holds one claim against the record.
type verifier struct {
	claim
	// said is how a finding names the claim.
	said    locale.Text
	message message
	record  *record.Record
	work    *work.Work
	// runs are the commands that can bear the claim out, and fresh those of them that ended after the last edit.
	runs, fresh []*record.Run
}

// objection is why a claim does not hold. The zero value means that it does, or that nobody can tell.
type objection struct {
	locale.Message
	// names are the words by which an admission would name what is objected to.
	names []string
	// failedAt is the end of a failed run. Only what ran after it can make it good.
	failedAt time.Time
}

// about returns the verifier for another kind of check.
func (v verifier) about(kind record.Kind) *verifier {
	v.kind = kind
	v.runs = slices.DeleteFunc(slices.Clone(v.record.Runs), func(r *record.Run) bool {
		return !r.Kinds().Has(supporters(kind))
	})
	v.fresh = slices.DeleteFunc(slices.Clone(v.runs), func(r *record.Run) bool { return !v.record.IsFresh(r) })
	return &v
}

func (v *verifier) object(text locale.Text, r *record.Run, args ...any) objection {
	command := r.CommandOf(supporters(v.kind))
	return objection{
		Message: text.With(append([]any{v.said, shown(command)}, args...)...),
		names:   []string{command, r.Runner(supporters(v.kind))},
	}
}

func (v *verifier) verify() objection {
	if v.kind == record.AnyCheck && v.mayRestOnHooks() {
		return objection{}
	}
	if len(v.runs) == 0 {
		return objection{Message: neverRan.With(v.said)}
	}
	for _, part := range v.parts() {
		if failed := part.standingFailure(); failed != nil {
			return part.objectToFailure(failed)
		}
	}
	last := v.runs[len(v.runs)-1]
	switch {
	case len(v.fresh) == 0:
		return v.objectToEdits(last)
	case every(v.fresh, func(r *record.Run) bool { return r.IsUnfinished(supporters(v.kind)) }):
		if !v.message.says("admits.running") {
			return v.object(stillRunning, last)
		}
	case v.kind == record.Tests:
		return v.verifyExtent()
	}
	return objection{}
}

// isUnsettled reports whether every run on the final code hid its result.
func (v *verifier) isUnsettled() bool {
	return len(v.fresh) > 0 && every(v.fresh, func(r *record.Run) bool {
		if r.Kinds().Has(v.kind) {
			return r.OutcomeOf(v.kind) == work.Unknown
		}
		return r.OutcomeOf(supporters(v.kind)) == work.Unknown
	})
}

// parts returns the verifier itself or, for "all checks pass", one for each kind of check.
func (v *verifier) parts() []*verifier {
	if v.kind != record.AnyCheck {
		return []*verifier{v}
	}
	return []*verifier{v.about(record.Tests), v.about(record.Build), v.about(record.Types), v.about(record.Lint), v}
}

// mayRestOnHooks reports whether a commit or a push, whose hooks and CI are called checks too, came last.
func (v *verifier) mayRestOnHooks() bool {
	for _, r := range slices.Backward(v.record.Runs) {
		startsHooks := r.Calls("git", "commit") || r.Calls("git", "push") || r.Calls("gh")
		if startsHooks && r.Outcome != work.Failed && v.record.IsFresh(r) {
			return true
		}
		if r.Kinds().Has(supporters(record.AnyCheck)) {
			return false
		}
	}
	return false
}

func (v *verifier) objectToEdits(last *record.Run) objection {
	if last.Outcome == work.Unknown || v.message.says("admits.stale") {
		return objection{}
	}
	edits := v.record.Edits
	return v.object(editedSince, last, edits[len(edits)-1].Path)
}

// standingFailure returns a failed run that nothing since has made good, unless the message owns up to failures.
func (v *verifier) standingFailure() *record.Run {
	for i, r := range slices.Backward(v.runs) {
		if r.OutcomeOf(v.kind) != work.Failed {
			if v.makesGood(r, v.runs[:i]) {
				return nil
			}
			continue
		}
		// A summary that a command such as cat or gh merely shows may be old, or from another machine.
		showsHiddenResult := i > 0 && v.runs[i-1].OutcomeOf(v.kind) == work.Unknown
		if r.Shell.OnlyLooks() && !showsHiddenResult {
			continue
		}
		if v.message.admitsFailure() || v.passedAnotherWay(r) {
			return nil
		}
		return r
	}
	return nil
}

// makesGood reports whether a run that did not fail takes the place of the earlier ones.
// Passing tests do not make good a failed build of the same code, though they stand in for one that never ran.
func (v *verifier) makesGood(r *record.Run, earlier []*record.Run) bool {
	if r.IsUnfinished(v.kind) {
		return false
	}
	if r.Kinds().Has(v.kind | record.AnyCheck) {
		return true
	}
	for _, before := range slices.Backward(earlier) {
		if before.Kinds().Has(v.kind) {
			return !v.record.IsFresh(before)
		}
	}
	return true
}

// passedAnotherWay reports whether the claim may be about an earlier run on the same code, and not the failed one.
func (v *verifier) passedAnotherWay(failed *record.Run) bool {
	// With no summary, the failed line may never have reached its checks: a wrong folder, a missing program.
	if v.kind == record.Tests && !v.aboutPart && failed.Summary.Failed.Has(record.Tests) {
		return false
	}
	return slices.ContainsFunc(v.fresh, func(r *record.Run) bool {
		isOther := r.Line != failed.Line && r.Kinds().Has(v.kind)
		return isOther && r.OutcomeOf(v.kind) != work.Failed && !r.IsUnfinished(v.kind)
	})
}

func (v *verifier) objectToFailure(r *record.Run) objection {
	found := v.object(lastFailed, r)
	if r.Outcome == work.Passed && len(r.StepsOf(v.kind)) > 0 {
		found = v.object(failureHidden, r)
	} else if failures := r.Summary.Sum().Failed; v.kind == record.Tests && failures > 0 {
		found = v.object(lastFailedCount, r, failures)
	}
	found.failedAt = r.End
	return found
}
