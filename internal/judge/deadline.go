package judge

import (
	"cmp"
	"context"
	"slices"
	"time"

	"onscope/internal/check"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// stageSizes are the ever larger parts of a large change that are judged before the whole of it, in bytes.
// Each is so much larger than the last that together they add little to the time of the whole.
var stageSizes = []int{128 << 10, 1 << 20, 8 << 20}

// fileOverhead is what a file costs beside its text, in bytes.
const fileOverhead = 1 << 10

var (
	noTimeForFile = locale.T("there was no time left to check it", "沒有時間檢查這個檔案", "没有时间检查这个文件")
	noTimeForRest = locale.T("time ran out with %d of the %d changed files unchecked; run `onscope check` to judge them",
		"時間不夠，有 %d 個改動的檔案沒有檢查（共 %d 個）；請執行 `onscope check` 檢查它們",
		"时间不够，有 %d 个改动的文件没有检查（共 %d 个）；请运行 `onscope check` 检查它们")
	noTimeAtAll = locale.T("time ran out before this turn was judged; run `onscope check` to judge its changes",
		"時間不夠，這個回合還沒檢查完；請執行 `onscope check` 檢查它的變更",
		"时间不够，这个回合还没检查完；请运行 `onscope check` 检查它的变更")
)

// VerdictBy is Verdict with a deadline: if the whole change cannot be judged by then, it returns the verdict on the
// largest part that could, which names the rest. Rules cannot be interrupted, so the caller should exit soon after.
func (j Judge) VerdictBy(ctx context.Context, w work.Work, deadline <-chan time.Time) work.Report {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var (
		reports = make(chan work.Report, len(stageSizes)+1)
		crash   any
	)
	go func() {
		defer close(reports)
		defer func() { crash = recover() }()
		j.judgeInStages(ctx, w, reports)
	}()
	best := unfinished(noTimeAtAll.In(j.Config.Language()))
	for {
		select {
		case report, more := <-reports:
			if more {
				best = report
				continue
			}
			if crash != nil {
				// It is the caller who knows how to report a crash.
				panic(crash)
			}
		case <-deadline:
		}
		return best
	}
}

func (j Judge) judgeInStages(ctx context.Context, w work.Work, reports chan<- work.Report) {
	rulesOnly := j
	rulesOnly.Reviewer = nil
	for _, size := range stageSizes {
		if part, isPart := partOf(w, size); isPart && ctx.Err() == nil {
			reports <- rulesOnly.Verdict(ctx, part)
		}
	}
	if ctx.Err() == nil {
		reports <- j.Verdict(ctx, w)
	}
}

func unfinished(reason string) work.Report {
	report := check.Failed(reason)
	report.NotChecked = append(report.NotChecked, work.NotChecked{Check: "code", Reason: reason, Incomplete: true})
	return report
}

func costOf(file work.File) int { return len(file.Before) + len(file.After) + fileOverhead }

// partOf returns the work with only its smallest files read, unless that would be a good share of it anyway.
// The other files stay in the change, so that a rule does not miss them.
func partOf(w work.Work, size int) (work.Work, bool) {
	if w.Change == nil {
		return w, false
	}
	total := 0
	for _, file := range w.Change.Files {
		total += costOf(file)
	}
	if total <= 4*size {
		return w, false
	}
	part := *w.Change
	part.Partial = true
	part.Files = slices.Clone(part.Files)
	slices.SortStableFunc(part.Files, func(a, b work.File) int { return cmp.Compare(costOf(a), costOf(b)) })
	left := 0
	for i := range part.Files {
		file := &part.Files[i]
		if size -= costOf(*file); size < 0 && file.Unread.IsZero() {
			file.Before = ""
			file.After = ""
			file.Unread = noTimeForFile.With()
			left++
		}
	}
	gap := work.Gap{Check: "code", Reason: noTimeForRest.With(left, len(part.Files)), Incomplete: true}
	w.Gaps = append([]work.Gap{gap}, w.Gaps...)
	w.Change = &part
	return w, true
}
