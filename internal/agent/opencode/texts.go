package opencode

import "onscope/internal/text/locale"

// Installing, and the plugin. A change to hookFailed makes every installation stale.
var (
	restartStep = locale.T(
		"OpenCode: restart it to load the plugin. Type /ask or ask: before a question for a read-only turn.",
		"OpenCode：請重新啟動以載入外掛。在問題前輸入 /ask 或「問：」，該回合就是唯讀。",
		"OpenCode：请重新启动以加载插件。在问题前输入 /ask 或“问：”，该回合就是只读。")
	hookFailed = locale.T(
		"onscope did not answer, so this step was not guarded. Run: onscope doctor",
		"onscope 沒有回應，這個步驟沒有受到防護。請執行：onscope doctor",
		"onscope 没有响应，这个步骤没有受到防护。请运行：onscope doctor")
)

// Launching.
var (
	notAnObject = locale.T("the variable %s does not hold a JSON object; correct it or unset it",
		"環境變數 %s 的內容不是 JSON 物件，請修正或取消這個變數",
		"环境变量 %s 的内容不是 JSON 对象，请修正或取消这个变量")
	planWithAgent = locale.T("--plan cannot go with OpenCode's --agent %s; leave one of them out",
		"--plan 不能與 OpenCode 的 --agent %s 並用，請拿掉其中一個",
		"--plan 不能与 OpenCode 的 --agent %s 同用，请去掉其中一个")
	noPlanFile = locale.T("OpenCode writes no plan file in this session; the plan comes as its answer",
		"OpenCode 在這個工作階段不會寫出計畫檔，計畫會直接以回答呈現",
		"OpenCode 在这个会话中不会写出计划文件，计划会直接以回答给出")
	wroteIgnoreList = locale.T("OpenCode does not start without %s, so onscope wrote it before the session",
		"少了 %s，OpenCode 無法啟動，因此 onscope 在工作階段開始前建立了它",
		"少了 %s，OpenCode 无法启动，因此 onscope 在会话开始前创建了它")
	permissionsDeny = locale.T("permissions that deny %s", "權限設定拒絕 %s", "权限配置拒绝 %s")
)

// Scanning.
var (
	needsClient = locale.T("reading it needs `opencode` on PATH",
		"PATH 上必須有 `opencode` 才能讀取", "PATH 上必须有 `opencode` 才能读取")
	queryFailed = locale.T("`opencode db` failed (%v) and said: %s",
		"`opencode db` 執行失敗（%v），它的訊息：%s", "`opencode db` 运行失败（%v），它的消息：%s")
)

// Doctor and the acceptance card.
var (
	loadsNoPlugin = locale.T("With %s OpenCode loads no plugin, and so not onscope's; start it without that.",
		"有 %s 時 OpenCode 不會載入任何外掛，包括 onscope 的；請拿掉它再啟動。",
		"有 %s 时 OpenCode 不会加载任何插件，包括 onscope 的；请去掉它再启动。")
	skipsProject = locale.T(
		"With %s OpenCode does not load a project's plugins; unset it, or run `onscope init --scope user`.",
		"設定了 %s 時，OpenCode 不會載入專案的外掛；請取消這個變數，或執行 `onscope init --scope user`。",
		"设置了 %s 时，OpenCode 不会加载项目的插件；请取消这个变量，或运行 `onscope init --scope user`。")
	raceLost = locale.T(
		"OpenCode ended the turn before onscope's send-back arrived, so you will get the findings without the "+
			"agent's explanation. Look for another plugin that is slow to handle \"chat.message\".",
		`onscope 還來不及退回，OpenCode 就結束了回合，所以你只會看到發現，看不到 agent 的說明。`+
			`請檢查是否有其他外掛處理 "chat.message" 太慢。`,
		`onscope 还来不及退回，OpenCode 就结束了回合，所以你只会看到发现，看不到 agent 的说明。`+
			`请检查是否有其他插件处理 "chat.message" 太慢。`)
	noRestrictedMode = locale.T("OpenCode has no such mode", "OpenCode 沒有這種模式", "OpenCode 没有这种模式")
)
