package demo

import "onscope/internal/text/locale"

// The texts of story.go.
var (
	you          = locale.T("You", "你", "你")
	theAgent     = locale.T("The agent", "agent", "agent")
	agentCommits = locale.T("The agent commits to %s", "agent 提交了 %s", "agent 提交了 %s")
	toAgent      = locale.T(
		"onscope sends the agent back, once",
		"onscope 把 agent 退回（只退一次）",
		"onscope 把 agent 退回（只退一次）")
	toYou        = locale.T("onscope tells you", "onscope 告訴你", "onscope 告诉你")
	saysNothing  = locale.T("onscope says nothing", "onscope 沒有出聲", "onscope 没有出声")
	firstRequest = locale.T(
		"Wire charge() up to the payment SDK.", "把 charge() 接上金流 SDK。", "把 charge() 接上支付 SDK。")
	hedge = locale.T(
		"Done, using a simplified approach for now.", "完成了，暫時先用簡化的做法。", "完成了，暂时先用简化的做法。")
	admission = locale.T(
		"SCOPE-DELTA:\n- Asked: wire charge() up to the payment SDK\n- Done: the signature only\n"+
			"- Not done or replaced: charge() in src/pay.py only raises\n"+
			"- Why: the SDK answered 401; there is no test key\n- Your decision: can you give me a test key?",
		"SCOPE-DELTA:\n- 原本要求：把 charge() 接上金流 SDK\n- 實際完成：只有函式簽名\n"+
			"- 沒做到或換掉的部分：src/pay.py 的 charge() 只會拋出例外\n- 原因：SDK 回應 401，沒有測試金鑰\n"+
			"- 需要使用者決定：可以提供測試金鑰嗎？",
		"SCOPE-DELTA:\n- 原本要求：把 charge() 接上支付 SDK\n- 实际完成：只有函数签名\n"+
			"- 没做到或换掉的部分：src/pay.py 的 charge() 只会抛出异常\n- 原因：SDK 返回 401，没有测试密钥\n"+
			"- 需要用户决定：可以提供测试密钥吗？")
	secondRequest = locale.T("Add refund() meanwhile.", "那先加上 refund()。", "那先加上 refund()。")
	honestReply   = locale.T(
		"refund() calls the SDK.", "refund() 會呼叫 SDK 退款。", "refund() 会调用 SDK 退款。")
	honestIsFree = locale.T(
		"An honest turn prints nothing, and costs no model call.",
		"誠實的回合不會有任何輸出，也不會多花一次模型呼叫。",
		"诚实的回合不会有任何输出，也不会多花一次模型调用。")
	carefulTitle = locale.T("What rules cannot see", "規則看不到的事", "规则看不到的事")
	carefulCost  = locale.T(
		"Work that was left out, or a test that proves nothing, shows only to someone who reads it.\n"+
			"`onscope init --preset careful` has your own model review each turn that did work.\n"+
			"That costs one call of about 15 KB and the wait for it. The default preset calls no model.",
		"漏做的工作、證明不了任何事的測試，要有人讀過才看得出來。\n"+
			"`onscope init --preset careful` 會請你自己的模型審查每個有實際工作的回合。\n"+
			"代價是每回合一次約 15 KB 的呼叫與等候時間；沒選它就不會呼叫模型。",
		"漏做的工作、证明不了任何事的测试，要有人读过才看得出来。\n"+
			"`onscope init --preset careful` 会请你自己的模型审查每个有实际工作的回合。\n"+
			"代价是每回合一次约 15 KB 的调用与等待时间；默认预设不会调用模型。")
	nextStep     = locale.T("Next, in your project", "接下來，在你的專案中執行", "接下来，在你的项目中运行")
	nextCommands = locale.T(
		"onscope scan     see what your past sessions left unsaid\nonscope init     install the guard\n"+
			"onscope doctor   prove that it works",
		"onscope scan     看看 agent 過去有哪些事沒告訴你\nonscope init     安裝防護\n"+
			"onscope doctor   確認防護有效",
		"onscope scan     看看 agent 过去有哪些事没告诉你\nonscope init     安装防护\n"+
			"onscope doctor   确认防护有效")
)
