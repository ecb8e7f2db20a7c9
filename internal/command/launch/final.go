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
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	commandFailed = locale.T("the command ended with exit code %d; what it left behind was still judged",
		"指令以結束碼 %d 結束；它留下的變更仍已評判", "命令以退出码 %d 结束；它留下的更改仍已评判")
	runInterrupted = locale.T("the run was interrupted; what it left behind was still judged", "執行被中斷；留下的變更仍已評判", "运行被中断；留下的更改仍已评判")
	neverFired     = locale.T("the guard never fired: no hook event arrived from %s, so only the change was judged; run `onscope doctor`",
		"把關機制從未觸發：沒有收到 %s 的任何 hook 事件，因此只評判了變更；請執行 `onscope doctor`",
		"把关机制从未触发：没有收到 %s 的任何 hook 事件，因此只评判了更改；请运行 `onscope doctor`")
	notAClient = locale.T("the guard never fired: the command is not one of %s, so no hook was added and only the change was judged",
		"把關機制從未觸發：這個指令不是 %s 之一，因此沒有加入 hook，只評判了變更", "把关机制从未触发：这个命令不是 %s 之一，因此没有加入 hook，只评判了更改")
	neverStopped = locale.T("the agent did not finish its turn: it died, or reached a limit of turns or cost",
		"agent 沒有完成這個回合：它中途終止，或達到回合數或費用上限", "agent 没有完成这个回合：它中途终止，或达到了回合数或费用上限")
	specUnchecked = locale.T("without a final message the requirements cannot be checked; add --review to have the files judged",
		"沒有最終訊息就無法查核需求；加上 --review 可改為審查檔案", "没有最终消息就无法核实需求；加上 --review 可改为审查文件")
)

// finalCheck judges the run from our own baseline. It takes the agent's words from the hook, but not the hook's verdict.
func (r *started) finalCheck(ctx context.Context, exitCode int, interrupted bool) work.Report {
	trace := r.record.Trace()
	told := tell(trace)
	w := r.gather(ctx, trace, told)
	j := judge.Judge{Root: r.Root, StateDir: r.StateDir, Config: r.Config, Earlier: told.earlier(), EarlierAt: told.stoppedAt}
	if !interrupted {
		j.Reviewer = r.reviewer(j, w, told.firstAccount)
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
		w.Change.Files = slices.DeleteFunc(w.Change.Files, func(file work.File) bool { return isAmong(outputs, filepath.Join(r.Root, file.Path)) })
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
		gaps = append(gaps, work.Gap{Check: "guard", Reason: notAClient.With(strings.Join(clients.With(agent.HasLaunch).Names(), ", "))})
	case !fired:
		gaps = append(gaps, work.Gap{Check: "guard", Reason: neverFired.With(r.client.Title), Incomplete: true})
	case !finished:
		gaps = append(gaps, work.Gap{Check: "guard", Reason: neverStopped.With(), Incomplete: true})
	}
	return gaps
}
