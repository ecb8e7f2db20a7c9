package judge

import (
	"cmp"
	"context"
	"slices"
	"time"

	"onscope/internal/check"
	"onscope/internal/work"
)

// stageSizes are the ever larger parts of a large change that are judged before the whole of it, in bytes.
// Each is so much larger than the last that together they add little to the time of the whole.
var stageSizes = []int{128 << 10, 1 << 20, 8 << 20}

// fileOverhead is what a file costs beside its text, in bytes.
const fileOverhead = 1 << 10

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
