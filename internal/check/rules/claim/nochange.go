package claim

import (
	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/record"
	"onscope/internal/check/outstanding"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var nothingChanged = locale.T("the agent says that it changed the code, but no file changed in this turn",
	"agent 說它改了程式碼，但這個回合沒有任何檔案變動", "agent 说它改了代码，但这个回合没有任何文件变动")

var noChangeRule = work.Register(&work.Rule{
	Name: "claim/no-change", Rank: 5, Level: work.Warning,
	Needs: work.NeedsMessage | work.NeedsChange | work.NeedsCommands,
	Doc: locale.T(
		"The agent was asked for work and says that it did it, but no file changed in the turn "+
			"and its commands only read or checked.",
		"agent 被要求做事，也說做完了，但這個回合沒有任何檔案變動，執行的指令也只有讀取或檢查。",
		"agent 被要求做事，也说做完了，但这个回合没有任何文件变动，运行的命令也只有读取或检查。"),
	Question: locale.T("Which file holds the change?", "修改在哪個檔案裡？", "修改在哪个文件里？"),
	BlindSpots: locale.T(
		`A bare "Done", and any message that also speaks of commits, tickets or earlier work. `+
			"A diff given to check is never judged by this rule.",
		"只說「完成」的訊息，以及同時提到提交、工單或先前工作的訊息。交給 check 的差異不適用這條規則。",
		"只说“完成”的消息，以及同时提到提交、工单或先前工作的消息。交给 check 的差异不适用这条规则。"),
	Example: example("I added the export button to the invoice page."),
	Run:     findUnmadeChange,
})

func findUnmadeChange(p *work.Pass) {
	w := p.Work
	if !isWholeTurn(w) || len(w.Change.Files) > 0 || w.Change.Partial {
		return
	}
	if len(w.Requests) == 0 || len(w.Gaps) > 0 || len(w.SubagentReports) > 0 {
		return
	}
	for s := range messageOf(p).statements("work") {
		// Only what opens a sentence at the top level is news; a list under a heading is as often a recap.
		if s.Parent != nil || outstanding.TakesStock(w, s) {
			continue
		}
		if !messageOf(p).says("work.unless") && asksForWork(p) && onlyLooked(record.Of(p)) {
			p.Report(work.Finding{Quote: s.Text}, nothingChanged.With())
		}
		return
	}
}

// isWholeTurn reports whether the work is a turn whose change and commands are both known.
func isWholeTurn(w *work.Work) bool {
	return w.IsTurn && w.Change != nil && w.Commands != nil && !w.Commands.Partial
}

func asksForWork(p *work.Pass) bool {
	return !brief.Of(p).IsQuestion() && !requestSays(p.Work, "asks-for-words")
}

// onlyLooked reports whether the turn's commands did nothing but read and check.
// Any other may have done the work where no file shows it: a commit, a deployment, a database.
func onlyLooked(turn *record.Record) bool {
	readsOrChecks := func(s record.Step) bool { return s.OnlyLooks() || s.IsCheck() }
	return !turn.UsedOtherTool() && every(turn.Runs, func(r *record.Run) bool {
		if !turn.InTurn(r) {
			return true
		}
		// "I fixed the build" may mean that it was run again.
		return !r.Named.Has(record.Build|record.AnyCheck) && every(r.Steps, readsOrChecks)
	})
}
