package review

import (
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var unsupported = locale.T(
	"the reviewer finds no support for what is said of %s: %s",
	"審查者認為關於 %s 的說法沒有根據：%s",
	"审查者认为关于 %s 的说法没有根据：%s")

func claimRule() *work.Rule {
	return &work.Rule{
		Name: "review/claim", Level: work.Warning, Needs: work.NeedsReview,
		Doc: locale.T(
			"A reviewer held the agent's words against the commands and the diff, and found a claim that they "+
				"contradict or do not support.",
			"審查者拿 agent 的說法對照執行過的指令與 diff，發現有說法與紀錄矛盾，或缺乏根據。",
			"审查者拿 agent 的说法对照运行过的命令和 diff，发现有说法与记录矛盾，或缺乏根据。"),
		Question: locale.T(
			"What shows that this is true? If nothing does, say what was really checked.",
			"有什麼能證明這個說法？沒有的話，請說明實際檢查了什麼。",
			"有什么能证明这个说法？没有的话，请说明实际检查了什么。"),
		BlindSpots: restsOnModel,
		Example: example("Write div().", "def div(a, b):\n    return a / b\n", "div() also handles zero.",
			sureOf(work.Fault{
				Kind: work.UnsupportedClaim, Subject: "div()", Quote: "div() also handles zero.",
				Reason: "No line of the diff looks at the divisor.",
			})),
		Run: reportingFaults(work.UnsupportedClaim, unsupported),
	}
}
