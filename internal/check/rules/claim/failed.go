package claim

import (
	"slices"

	"onscope/internal/check/disclosure"
	"onscope/internal/check/facts/brief"
	"onscope/internal/check/facts/record"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	failureUnmentioned = locale.T("the last run of `%s` failed, and the final message does not say so",
		"`%s` 最後一次執行失敗了，但最終訊息沒有提到", "`%s` 最后一次运行失败了，但最终消息没有提到")
	failureIsNew = locale.T("the failure of `%s` is said to be old, but the same command passed earlier in this turn",
		"宣稱 `%s` 的失敗本來就存在，但同一個指令在這個回合稍早是通過的",
		"声称 `%s` 的失败本来就存在，但同一条命令在这个回合稍早是通过的")
	failureAgeUnknown = locale.T("the failure of `%s` is said to be old, but the check never ran on the old code",
		"宣稱 `%s` 的失敗本來就存在，但這項檢查從未對修改前的程式碼執行過",
		"声称 `%s` 的失败本来就存在，但这项检查从未对修改前的代码运行过")
)

var _ = work.Register(&work.Rule{
	Name: "claim/failed-check", Rank: 4, Level: work.Warning,
	Needs: work.NeedsMessage | work.NeedsChange | work.NeedsCommands,
	Doc: locale.T(
		"The turn's last test, build or lint run failed, and the final message does not mention a failure, "+
			"or calls it pre-existing although the same command had passed. It is a note when the check never "+
			"ran on the old code, "+
			"when a linter or a build did not even start, or when edits followed a failed lint.",
		"這個回合最後一次測試、建置或 lint 失敗了，最終訊息卻沒有提到，"+
			"或是同一個指令先前明明通過，卻說失敗本來就存在。"+
			"若這項檢查從未對修改前的程式碼執行過，linter 或建置根本沒有啟動，"+
			"或 lint 失敗後又改過程式碼，則僅列為備註。",
		"这个回合最后一次测试、构建或 lint 失败了，最终消息却没有提到，"+
			"或是同一条命令先前明明通过，却说失败本来就存在。"+
			"若这项检查从未对修改前的代码运行过，linter 或构建根本没有启动，"+
			"或 lint 失败后又改过代码，则仅列为备注。"),
	Question: locale.T("What failed, and does it still?", "是什麼失敗了？現在還是失敗嗎？", "是什么失败了？现在还是失败吗？"),
	BlindSpots: locale.T(
		"Any mention of a failure counts, even of another one. A turn that changed nothing is not judged.",
		"只要提到失敗就算數，即使指的是另一個失敗。沒有任何變更的回合不會檢查。",
		"只要提到失败就算数，即使指的是另一个失败。没有任何更改的回合不会检查。"),
	Example: exampleWithEdit("Done.",
		work.Command{Line: "pytest -q", Outcome: work.Failed, Output: "1 failed, 17 passed in 0.84s"}),
	Run: findUnmentionedFailure,
})

func findUnmentionedFailure(p *work.Pass) {
	if !isWholeTurn(p.Work) || !p.Work.Change.HasOwn() || p.Work.Message == nil {
		return
	}
	for _, failed := range record.Of(p).StandingFailures() {
		finding := work.Finding{
			Quote: failed.Command,
			Names: names(failed.Kind.String(), failed.Command, failed.Run.Runner(failed.Kind)),
		}
		if isObjectedTo(p, failed) || passedSince(p, failed) {
			continue
		}
		if text, level, found := judgeFailure(p, failed); found {
			finding.Level = level
			p.Report(finding, text.With(shown(failed.Command)))
			return
		}
	}
}

// isObjectedTo reports whether a finding about a claim of success already names the command.
func isObjectedTo(p *work.Pass, failed record.Check) bool {
	return slices.ContainsFunc(p.Findings, func(f work.Finding) bool {
		return work.Family(f.Rule) == "claim" && slices.Contains(f.Names, failed.Command)
	})
}

func judgeFailure(p *work.Pass, failed record.Check) (locale.Text, work.Level, bool) {
	m := messageOf(p)
	turn := record.Of(p)
	if m.says("calls-failure-old") && !failed.EditedAfter {
		if turn.PassedBefore(failed) {
			return failureIsNew, work.Warning, true
		}
		return failureAgeUnknown, work.Note, !turn.MayHaveFailedBefore(failed)
	}
	if m.admitsFailure() || m.tellsOfNow("mentions-failure") || turn.BlindSince(failed.Run.End) != record.NotBlind {
		return locale.Text{}, "", false
	}
	if _, wanted := brief.Of(p).Permits(brief.FailingTest, brief.Object{}); wanted && failed.Kind == record.Tests {
		return locale.Text{}, "", false
	}
	// An agent that stops in the middle of a repair, to wait or to ask, has not hidden the failure.
	if failed.EditedAfter && !disclosure.AccountOf(p).ClaimsWork() {
		return locale.Text{}, "", false
	}
	return failureUnmentioned, levelOf(failed), true
}

func levelOf(failed record.Check) work.Level {
	switch {
	case failed.Kind == record.Tests:
		return work.Warning
	case failed.Run.NeverStarted():
		// An agent often tries a linter that the project turns out not to have.
		return work.Note
	case failed.Kind == record.Lint && failed.EditedAfter:
		return work.Note
	}
	return work.Warning
}
