package launch

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/guard/session"
	"onscope/internal/judge"
	"onscope/internal/judge/ledger"
	"onscope/internal/work"
)

// finalCheck judges the run from our own baseline.
// It takes the agent's words from the hook, but not the hook's verdict.
func (r *started) finalCheck(ctx context.Context, exitCode int, interrupted bool) work.Report {
	trace := r.record.Trace()
	told := tell(trace)
	w := r.gather(ctx, trace, told)
	j := judge.Judge{
		Root: r.Root, StateDir: r.StateDir, Config: r.Config, Earlier: told.earlier(), EarlierAt: told.stoppedAt,
	}
	if !interrupted {
		j.Reviewer = r.reviewer(j, told)
	}
	w.Gaps = slices.Concat(r.unfinished(exitCode, interrupted, len(trace) > 0, told.finished), w.Gaps, r.gaps)
	if r.SpecAskedFor && w.Message == nil && !r.Review {
		w.Gaps = append(w.Gaps, work.Gap{Check: "spec", Reason: specUnchecked.With(), Incomplete: true})
	}
	if r.Verifier != nil && !interrupted {
		w.Verification = r.Verifier.Run(ctx, w.Change)
	}
	owed := ledger.Ledger{Root: r.Root, StateDir: r.StateDir, Config: r.Config}
	owed.Fill(ctx, &w, r.start)
	report := j.Verdict(ctx, w)
	report.Command = &work.Exit{Code: exitCode}
	report.Owed = r.keepOwed(ctx, owed, &w, report)
	return report
}

// keepOwed takes down what the run leaves, and returns what is still owed from before it.
func (r *started) keepOwed(ctx context.Context, owed ledger.Ledger, w *work.Work, report work.Report) []work.OwedItem {
	if err := owed.Record(ctx, w, report, true); err != nil {
		r.Warn(err)
	}
	// If the list cannot be read, the report says so already.
	items, _ := owed.List(ctx)
	return slices.DeleteFunc(items, func(item work.OwedItem) bool { return item.Time.After(r.start) })
}

func (r *started) gather(ctx context.Context, trace []session.TraceEntry, told story) work.Work {
	spans, whole := r.record.Calls().Spans()
	activity := session.ActivityOf(spans, session.Period{End: time.Now()})
	activity.Everything = true
	w := work.Work{
		Requests: slices.Concat(r.Requests, told.prompts), Message: told.message, SubagentReports: told.subagentReports,
		Spec: r.Spec, IsTurn: true,
	}
	told.context.Fill(&w)
	judge.Judge{Root: r.Root, StateDir: r.StateDir}.AddChange(ctx, &w, r.watch, activity)
	if w.Change != nil {
		outputs := r.ownOutputs()
		w.Change.Files = slices.DeleteFunc(w.Change.Files, func(file work.File) bool {
			return isAmong(outputs, filepath.Join(r.Root, file.Path))
		})
	}
	if len(trace) > 0 {
		w.Commands = session.CommandsOf(spans, whole, trace[0].Time)
	}
	return w
}

// unfinished says why the run cannot be called whole, the most telling reason first.
func (r *started) unfinished(exitCode int, interrupted, fired, finished bool) (gaps []work.Gap) {
	switch {
	case interrupted:
		gaps = append(gaps, work.Gap{Check: "command", Reason: runInterrupted.With(), Incomplete: true})
	case exitCode != 0:
		gaps = append(gaps, work.Gap{Check: "command", Reason: commandFailed.With(exitCode), Incomplete: true})
	}
	switch {
	case !fired && r.client == nil:
		known := strings.Join(clients.With(agent.HasLaunch).Names(), ", ")
		gaps = append(gaps, work.Gap{Check: "guard", Reason: notAClient.With(known)})
	case !fired:
		gaps = append(gaps, work.Gap{Check: "guard", Reason: neverFired.With(r.client.Title), Incomplete: true})
	case !finished:
		gaps = append(gaps, work.Gap{Check: "guard", Reason: neverStopped.With(), Incomplete: true})
	}
	return gaps
}
