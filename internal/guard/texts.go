package guard

import "onscope/internal/text/locale"

// Contract is what the model is told at the start of a read-only turn.
var Contract = locale.T(
	"onscope: this turn is read-only. Inspect and answer only: make no edits, "+
		"run no command that has an effect, and use no network unless a tool for it is allowed. "+
		"If the request implies a change, explain the change in words and say that you skipped it.",
	"onscope：這個回合是唯讀的。只能查看並回答：不要編輯、不要執行任何有副作用的指令；除非工具被允許，"+
		"否則不要連網。如果要求隱含了修改，請用文字說明該怎麼改，並明說你沒有動手。",
	"onscope：这个回合是只读的。只能查看并回答：不要编辑、不要运行任何有副作用的命令；除非工具被允许，"+
		"否则不要联网。如果要求隐含了修改，请用文字说明该怎么改，并明说你没有动手。")

// What the agent reads.
var (
	mayWorkAgain = locale.T("onscope: the read-only turn is over. You may make changes in this turn.",
		"onscope：唯讀回合已結束，這個回合可以修改。", "onscope：只读回合已结束，这个回合可以修改。")
	deniedInDoubt = locale.T(
		"onscope: this turn is read-only, and the call could not be checked (%s), so it is denied. "+
			"Answer with what you have, and tell the user.",
		"onscope：這個回合是唯讀的，而這次呼叫無法檢查（%s），因此被拒絕。請用現有資訊回答，並告知使用者。",
		"onscope：这个回合是只读的，而这次调用无法检查（%s），因此被拒绝。请用现有信息回答，并告知用户。")
	cannotDelegate = locale.T(
		"onscope: you started in a read-only turn that has ended, and can start no further subagent. "+
			"Finish the inspection yourself.",
		"onscope：你是在已結束的唯讀回合中啟動的，不能再啟動 subagent，請自行完成查看。",
		"onscope：你是在已结束的只读回合中启动的，不能再启动 subagent，请自行完成查看。")
	reservedForUser = locale.T(
		"onscope: only the user runs `onscope %s`. If you think it is needed, say so in your reply, "+
			"with the reason.",
		"onscope：`onscope %s` 只能由使用者執行。如果你認為有必要，請在回覆中說明理由。",
		"onscope：`onscope %s` 只能由用户运行。如果你认为有必要，请在回复中说明理由。")
	lockedPath = locale.T(
		"onscope: %s is locked, and must not be changed by any means. "+
			"If the task cannot be done without changing it, you need not finish: "+
			"do what is unaffected, then stop and report the conflict under SCOPE-DELTA.",
		"onscope：%s 已鎖定，不可用任何方式修改。如果不改它就無法完成任務，你不必完成：先做完不受影響的部分，"+
			"再停下來，用 SCOPE-DELTA 回報衝突。",
		"onscope：%s 已锁定，不可用任何方式修改。如果不改它就无法完成任务，你不必完成：先做完不受影响的部分，"+
			"再停下来，用 SCOPE-DELTA 报告冲突。")
)

// What the user reads.
var (
	readOnlyTurn = locale.T(
		"onscope: read-only turn (profile %s); %s",
		"onscope：唯讀回合（權限組合 %s）；%s",
		"onscope：只读回合（权限组合 %s）；%s")
	leaveByPrompt = locale.T(
		"your next prompt allows changes again",
		"從你的下一則提示詞起，agent 就能再修改檔案",
		"从你的下一条提示词起，agent 就能再修改文件")
	leaveByPrefix = locale.T(
		"start a prompt with do: to allow changes",
		"要讓 agent 修改檔案，請在提示詞開頭加上 do:",
		"要让 agent 修改文件，请在提示词开头加上 do:")
	leaveBySession = locale.T(
		"the whole session stays read-only", "整個工作階段都維持唯讀", "整个会话都保持只读")

	didNotRun = locale.T(
		"onscope: the check did not run: %s", "onscope：檢查沒有執行：%s", "onscope：检查没有运行：%s")
	cannotLock = locale.T(
		"onscope: this turn cannot be made read-only, so the prompt was not sent: %s",
		"onscope：無法將這個回合設為唯讀，因此沒有送出提示詞：%s",
		"onscope：无法将这个回合设为只读，因此没有发出提示词：%s")
	cannotKeepState = locale.T(
		"the session's state cannot be kept (%v); free some space, "+
			"or set ONSCOPE_STATE_DIR to a folder that can be written",
		"無法保存工作階段狀態（%v）；請釋出空間，或將 ONSCOPE_STATE_DIR 設為可寫入的資料夾",
		"无法保存会话状态（%v）；请释放空间，或将 ONSCOPE_STATE_DIR 设为可写入的文件夹")
	stateDamaged = locale.T(
		"the session's state was damaged; your next prompt starts afresh",
		"工作階段的狀態資料已損毀，你送出下一則提示詞時會重建",
		"会话的状态数据已损坏，你发送下一条提示词时会重建")
	startUnseen = locale.T(
		"there is no record of how this turn began, "+
			"because the state folder was deleted or onscope was just installed; "+
			"earlier changes are not checked, and a read-only turn is no longer enforced",
		"沒有這個回合開始時的紀錄，可能是狀態資料夾被刪除，或 onscope 才剛安裝；先前的變更不會被檢查，"+
			"唯讀回合也不再受到保護",
		"没有这个回合开始时的记录，可能是状态文件夹被删除，或 onscope 刚刚安装；先前的变更不会被检查，"+
			"只读回合也不再受到保护")
	modeUnknown = locale.T("onscope: without its state, onscope cannot enforce a read-only turn either.",
		"onscope：少了狀態資料，唯讀回合也無法受到保護。", "onscope：少了状态数据，只读回合也无法受到保护。")
	checkAbandoned = locale.T(
		"the check of the last turn never finished, and is not tried again; run `onscope check` to judge its changes",
		"上一個回合的檢查沒有完成，也不會再重試；請執行 `onscope check` 檢查它的變更",
		"上一个回合的检查没有完成，也不会再重试；请运行 `onscope check` 检查它的变更")
	sendBackLost = locale.T(
		"%s ended the turn before the agent could answer the send-back, so the findings have no explanation",
		"agent 被退回後還來不及回應，%s 就結束了回合，所以這些發現沒有附上說明",
		"agent 被退回后还来不及回应，%s 就结束了回合，所以这些发现没有附上说明")
	hugeMessage = locale.T("the final message is longer than %d MiB, so it was not read",
		"最終訊息超過 %d MiB，因此沒有讀取", "最终消息超过 %d MiB，因此没有读取")
	configSkipped = locale.T(
		"onscope: a config file is not in force: %s", "onscope：有設定檔未生效：%s", "onscope：有配置文件未生效：%s")
	notLogged = locale.T(
		"onscope: this could not be written to the log: %v",
		"onscope：無法寫入日誌：%v",
		"onscope：无法写入日志：%v")
	notGuarded = locale.T(
		"%s is not guarded: it loaded these hooks, but onscope does not speak its protocol",
		"%s 沒有受到防護：它載入了這些 hook，但 onscope 不支援它的協定",
		"%s 没有受到防护：它加载了这些 hook，但 onscope 不支持它的协议")
	messageUnread = locale.T(
		"the final message could not be read from the client's transcript (%s)",
		"無法從用戶端的對話紀錄（%s）讀出最終訊息",
		"无法从客户端的对话记录（%s）读出最终消息")
	notSetUp = locale.T(
		"%s is not guarded: it loaded another client's hooks, and has none of its own. Run: onscope init --agent %s",
		"%s 沒有受到防護：它載入的是其他用戶端的 hook，自己的還沒安裝。請執行：onscope init --agent %s",
		"%s 没有受到防护：它加载的是其他客户端的 hook，自己的还没安装。请运行：onscope init --agent %s")
	vetoed = locale.T(
		"onscope: a change to %s was kept out of this session: %s. The file stays changed, "+
			"and a new session will use it.",
		"onscope：%s 的變更未套用到這個工作階段：%s。檔案內容仍已改變，新的工作階段會使用它。",
		"onscope：%s 的变更未应用到这个会话：%s。文件内容仍已改变，新的会话会使用它。")
)

// The texts of hook.go.
var (
	hookUsage = locale.T(
		"usage: onscope hook AGENT [--event E] [--profile P] [--run ID], with the client's payload on stdin",
		"用法：onscope hook AGENT [--event E] [--profile P] [--run ID]，並由標準輸入傳入用戶端的內容",
		"用法：onscope hook AGENT [--event E] [--profile P] [--run ID]，并由标准输入传入客户端的内容")
	crashed  = locale.T("onscope crashed (%v)", "onscope 當掉了（%v）", "onscope 崩溃了（%v）")
	overtime = locale.T(
		"onscope took longer than its limit of %s", "onscope 超過了 %s 的時限", "onscope 超过了 %s 的时限")
)

// The texts of limit.go.
var (
	breaksLimit = locale.T(
		`onscope: this call (%s) goes against what the user said: "%s" Do without it, or ask the user first. `+
			"If those words do not apply here, make the same call again: it will go through, "+
			"and the user will be told.",
		"onscope：這個呼叫（%s）違反了使用者說過的話：「%s」請改用別的做法，或先詢問使用者。"+
			"如果這句話不適用於這裡，再呼叫一次就會放行，並且會告知使用者。",
		"onscope：这个调用（%s）违反了用户说过的话：“%s”请改用别的做法，或先询问用户。"+
			"如果这句话不适用于这里，再调用一次就会放行，并且会告知用户。")
)
