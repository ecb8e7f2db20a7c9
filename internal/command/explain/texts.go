package explain

import "onscope/internal/text/locale"

// The texts of explain.go.
var (
	questionLine   = locale.T("The agent is asked: %s", "會問 agent：%s", "会问 agent：%s")
	blindSpotsLine = locale.T("Blind spots: %s", "盲點：%s", "盲点：%s")
	exampleLabel   = locale.T("Example:", "範例：", "示例：")
	reportsLabel   = locale.T("onscope reports:", "onscope 的回報：", "onscope 的报告：")
	listHint       = locale.T("`onscope explain RULE` gives an example and the blind spots.",
		"`onscope explain RULE` 會顯示範例與盲點。", "`onscope explain RULE` 会显示示例与盲点。")
)

// The texts of sketch.go.
var (
	requestLine  = locale.T("request: %s", "要求：%s", "要求：%s")
	messageLine  = locale.T("final message: %s", "最終訊息：%s", "最终消息：%s")
	reviewLine   = locale.T("reviewer: %s: %s", "審查者：%s：%s", "审查者：%s：%s")
	readOnlyLine = locale.T("(a read-only turn)", "（唯讀回合）", "（只读回合）")
)
