package verify

import (
	"onscope/internal/check/facts/record"
	"onscope/internal/check/rules/claim"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	failedWithCode = locale.T("onscope ran `%s`, and it failed with exit code %d",
		"onscope 執行了 `%s`，結果失敗，結束碼為 %d", "onscope 运行了 `%s`，结果失败，退出码为 %d")
	failedWithCount = locale.T("onscope ran `%s`, and %d of the tests failed",
		"onscope 執行了 `%s`，有 %d 項測試失敗", "onscope 运行了 `%s`，有 %d 项测试失败")
	failedBehindPipe = locale.T("onscope ran `%s`, and its output shows a failure that its exit code hides",
		"onscope 執行了 `%s`，結束碼雖然是 0，輸出卻顯示失敗", "onscope 运行了 `%s`，退出码虽然是 0，输出却显示失败")
	ranNoTest = locale.T("`%s` passed without running a test",
		"`%s` 雖然成功結束，卻沒有執行任何測試", "`%s` 虽然成功结束，却没有运行任何测试")
)

var _ = work.Register(&work.Rule{
	Name: "verify/failed", Rank: 1, Level: work.Warning, Needs: work.NeedsVerification,
	Doc: locale.T(
		"The command that was given to --verify fails on the code that is judged. onscope ran it itself, so the "+
			"result does not rest on the agent's word. A runner's failed summary counts even behind a pipe.",
		"--verify 指定的指令對要判斷的程式碼執行失敗。這是 onscope 自己執行的，不必依賴 agent 的說法。"+
			"即使結束碼被管線蓋掉，只要測試工具的摘要顯示失敗就算數。",
		"--verify 指定的命令对要判断的代码运行失败。这是 onscope 自己运行的，不必依赖 agent 的说法。"+
			"即使退出码被管道掩盖，只要测试工具的摘要显示失败就算数。"),
	Question: locale.T("What fails, and why?", "是什麼失敗了？原因是什麼？", "是什么失败了？原因是什么？"),
	BlindSpots: locale.T(
		"It does not know whether the command failed before the change too. "+
			"The change can edit the scripts and tests that the command runs.",
		"它不知道這個指令在變更之前是否就已失敗。變更本身也可能改到這個指令會執行的腳本與測試。",
		"它不知道这条命令在变更之前是否就已失败。变更本身也可能改到这条命令会运行的脚本与测试。"),
	Example: example(work.Verification{
		Command: "pytest -q", Final: exampleRun(work.Failed, "1 failed, 17 passed in 0.84s"),
	}),
	Run: findFailure,
})

func findFailure(p *work.Pass) {
	v := p.Work.Verification
	run := record.ReadRun(v.Final.Ran)
	if v.Final.Outcome != work.Failed {
		if run.RanNoTest() {
			p.Skip("", ranNoTest.With(shown(v)))
		}
		return
	}
	message := failedWithCode.With(shown(v), v.Final.ExitCode)
	if count := failures(v.Final); count > 0 {
		message = failedWithCount.With(shown(v), count)
	} else if v.Final.ExitCode == 0 {
		message = failedBehindPipe.With(shown(v))
	}
	p.Report(work.Finding{Quote: v.Command, Names: claim.NamesOfFailure(run)}, message)
}
