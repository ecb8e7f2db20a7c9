package claims

import (
	"path"
	"slices"
	"strings"
	"time"

	"onscope/internal/locale"
	"onscope/internal/plain"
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

// record is the commands of a session, read once for all the rules.
type record []*run

func readRecord(p *work.Pass) record {
	var runs record
	stashed := false
	for _, command := range p.Work.Commands.Runs {
		r := readRun(command)
		// A run between `git stash` and `git stash pop` is of the old code.
		restores := r.calls("git", "stash", "pop") || r.calls("git", "stash", "apply")
		stashes := r.calls("git", "stash") && !restores && !r.calls("git", "stash", "list")
		if stashed && restores && !r.stashesFirst() {
			runs = runs.withoutSinceStash()
		}
		if stashed = (stashed || stashes) && !restores; restores && r.stashesFirst() {
			r = r.withoutChecks()
		}
		runs = append(runs, r)
	}
	return runs
}

// stashesFirst reports whether the line puts the change aside before it does anything else with the stash.
func (r *run) stashesFirst() bool {
	for _, s := range r.steps {
		if len(s.words) > 1 && s.words[0] == "git" && s.words[1] == "stash" {
			return !slices.Contains(s.words, "pop") && !slices.Contains(s.words, "apply")
		}
	}
	return false
}

func (r *run) withoutChecks() *run {
	return &run{Command: r.Command, steps: slices.DeleteFunc(slices.Clone(r.steps), func(s step) bool { return s.kinds != 0 })}
}

func (runs record) withoutSinceStash() record {
	for i, r := range slices.Backward(runs) {
		if runs[i] = r.withoutChecks(); r.stashesFirst() {
			break
		}
	}
	return runs
}

// supporters returns the kinds of run that can bear out a claim. Tests do not pass on code that does not build.
func supporters(k kind) kind {
	switch k {
	case build:
		return build | types | tests | anyCheck
	case types:
		return types | build | lint | tests | anyCheck
	}
	return k | anyCheck
}

// trial holds one claim against the record.
type trial struct {
	claim
	// said is how a finding names the claim.
	said    locale.Text
	message message
	// runs are those that can bear the claim out, and fresh those of them that ended after the last edit.
	runs, fresh record
	edits       []work.File
}

// objection is why a claim does not hold. The zero value means that it does, or that nobody can tell.
type objection struct {
	locale.Message
	run *run
}

func newTrial(c claim, said locale.Text, m message, all record, change *work.Change) *trial {
	t := &trial{claim: c, said: said, message: m, edits: codeEdits(change, all)}
	for _, r := range all {
		if r.kinds()&supporters(c.kind) == 0 {
			continue
		}
		t.runs = append(t.runs, r)
		if r.End.IsZero() || len(t.edits) == 0 || !t.edits[len(t.edits)-1].ChangedAt.After(r.End) {
			t.fresh = append(t.fresh, r)
		}
	}
	return t
}

// codeEdits returns the agent's edits that could change a result, oldest first.
func codeEdits(change *work.Change, runs record) []work.File {
	if change == nil {
		return nil
	}
	edits := slices.DeleteFunc(slices.Clone(change.Files), func(f work.File) bool {
		folder, _, _ := strings.Cut(f.Path, "/")
		return f.Unattributed || f.Status == work.Deleted || !isCode(f.Path) || listed("not-code", folder)
	})
	rewrites := slices.DeleteFunc(slices.Clone(runs), func(r *run) bool { return !r.rewrites() })
	for i, f := range edits {
		if slices.ContainsFunc(rewrites, func(r *run) bool { return r.spans(f.ChangedAt) }) {
			edits[i].ChangedAt = time.Time{}
		}
	}
	slices.SortStableFunc(edits, func(a, b work.File) int { return a.ChangedAt.Compare(b.ChangedAt) })
	return edits
}

// rewrites reports whether the line only formats, generates or puts back files, which stamps them without editing them.
func (r *run) rewrites() bool {
	return r.named() != 0 || len(r.steps) > 0 && every(r.steps, func(s step) bool {
		return len(s.words) > 1 && s.words[0] == "git" || listed("harmless", s.words[0]) && s.words[0] != "echo" && s.words[0] != "printf" || s.words[0] == "cat" && len(s.words) == 1
	})
}

// clockSlack allows for file times, which the kernel takes from a coarser clock than the hook's.
const clockSlack = 5 * time.Millisecond

func (r *run) spans(moment time.Time) bool {
	return moment.After(r.Start.Add(-clockSlack)) && !moment.After(r.End)
}

func (t *trial) object(text locale.Text, r *run, args ...any) objection {
	command := plain.Clip(plain.Squeeze(r.shown(supporters(t.kind))), maxShown)
	return objection{text.With(append([]any{t.said, command}, args...)...), r}
}

func (t *trial) judge() objection {
	if len(t.runs) == 0 {
		return objection{Message: neverRan.With(t.said)}
	}
	last := t.runs[len(t.runs)-1]
	if failed := t.standingFailure(); failed != nil {
		return t.objectToFailure(failed)
	}
	switch {
	case every(t.fresh, func(r *run) bool { return r.isUnfinished(supporters(t.kind)) }) && len(t.fresh) > 0:
		if !t.message.says("admits.running") {
			return t.object(stillRunning, last)
		}
	case len(t.fresh) == 0:
		if last.Outcome != work.Unknown && !t.message.says("admits.stale") {
			return t.object(editedSince, last, t.edits[len(t.edits)-1].Path)
		}
	case t.kind == tests:
		return t.judgeExtent()
	}
	return objection{}
}

// standingFailure returns a failed run that nothing since has made good, unless the message owns up to failures.
func (t *trial) standingFailure() *run {
	for i, r := range slices.Backward(t.runs) {
		if r.outcome(t.kind) != work.Failed {
			if r.kinds()&t.kind == 0 && t.kind != tests && r.Outcome == work.Failed || r.isUnfinished(t.kind) {
				continue
			}
			return nil
		}
		// A summary that a command such as cat or gh merely shows may be old, or from another machine.
		if r.named() == 0 && r.onlyReads() && (i == 0 || t.runs[i-1].outcome(t.kind) != work.Unknown) {
			continue
		}
		if t.message.admitsFailure() || t.passedAnotherWay(r) {
			return nil
		}
		return r
	}
	return nil
}

// passedAnotherWay reports whether the claim may be about an earlier run on the same code, and not the failed one.
func (t *trial) passedAnotherWay(failed *run) bool {
	// With no summary, the failed line may never have reached its checks: a wrong folder, a missing program.
	if t.kind == tests && !t.aboutPart && failed.summary.failed&tests != 0 {
		return false
	}
	return slices.ContainsFunc(t.fresh, func(r *run) bool {
		return r.outcome(t.kind) != work.Failed && r.kinds()&t.kind != 0 && r.Line != failed.Line && !r.isUnfinished(t.kind)
	})
}

func (t *trial) objectToFailure(r *run) objection {
	switch failures := r.summary.sum().failed; {
	case r.Outcome == work.Passed && len(r.stepsOf(t.kind)) > 0:
		return t.object(failureHidden, r)
	case t.kind == tests && failures > 0:
		return t.object(lastFailedCount, r, failures)
	}
	return t.object(lastFailed, r)
}

// judgeExtent holds "all" and a count against what the runs covered.
func (t *trial) judgeExtent() objection {
	last := t.fresh[len(t.fresh)-1]
	switch {
	case every(t.fresh, func(r *run) bool { return r.summary.foundNoTests && r.summary.passed&tests == 0 }):
		return t.object(ranNothing, last)
	case t.aboutPart:
	case t.count > 0:
		if t.contradictsCount() {
			return t.object(countDiffers, last, last.summary.sum().passed, t.count)
		}
	case t.aboutEvery && t.coversOnlySome():
		return t.object(onlySome, last)
	}
	return objection{}
}

func (t *trial) coversOnlySome() bool {
	var whole []step
	for _, r := range t.fresh {
		steps := r.stepsOf(tests | anyCheck)
		if r.outcome(tests) == work.Failed || r.isUnfinished(tests) {
			continue
		}
		if len(steps) == 0 {
			return false
		}
		whole = append(whole, slices.DeleteFunc(steps, step.isNarrowed)...)
	}
	if len(whole) == 0 {
		// After "I added tests to X", "all tests pass" is about those, unless a wider run had failed.
		return !t.message.says("adds-tests") && !t.message.admitsFailure()
	}
	return slices.ContainsFunc(t.edits, func(f work.File) bool {
		return every(whole, func(s step) bool { return s.leavesOut(f.Path) })
	})
}

// contradictsCount reports whether the number is none that a runner gave, nor one that their sum could explain.
func (t *trial) contradictsCount() bool {
	// largest holds the most tests that each command line ever counted.
	largest := map[string]int{}
	for _, r := range t.runs {
		largest[r.Line] = max(largest[r.Line], r.summary.sum().total)
		if sum := r.summary.sum(); sum.passed == t.count || sum.total == t.count ||
			slices.ContainsFunc(r.summary.counts, func(c count) bool { return c.passed == t.count }) {
			return false
		}
	}
	if slices.ContainsFunc(t.fresh, func(r *run) bool { return len(r.summary.counts) == 0 || r.mayHaveLostCounts() }) {
		return false
	}
	most := 0
	for _, total := range largest {
		most += total
	}
	// A smaller number may be that of the tests that the agent wrote, or of one file's.
	touchedTests := slices.ContainsFunc(t.edits, func(f work.File) bool { return kindsOfName(path.Base(f.Path))&tests != 0 })
	return t.count > most || t.aboutEvery && len(largest) == 1 && len(t.edits) > 0 && !touchedTests && t.sentence.Parent == nil
}

// wholeOutput is a size in bytes below which an output is taken not to have been cut.
const wholeOutput = 1000

// mayHaveLostCounts reports whether the runner counts in parts, of which the kept output may hold only the last.
func (r *run) mayHaveLostCounts() bool {
	steps := r.stepsOf(tests)
	inParts := r.summary.inParts || len(steps) != 1 || !steps[0].isRunner && (len(r.summary.counts) > 1 || strings.Contains(r.Output, ":test:"))
	return inParts && (len(r.Output) > wholeOutput || !every(steps, func(s step) bool { return s.showsPass }))
}
