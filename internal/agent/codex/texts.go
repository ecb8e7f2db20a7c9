package codex

import "onscope/internal/text/locale"

// The texts of appserver.go.
var (
	appServerFailed = locale.T("`codex app-server` did not list its hooks and settings: %v",
		"`codex app-server` 沒有列出它的 hook 與設定：%v", "`codex app-server` 没有列出它的 hook 和设置：%v")
)

// The texts of diagnose.go.
var (
	hooksUntrusted = locale.T(
		"Codex skips onscope's hooks for %s, because they are not trusted, "+
			"or have been switched off or changed since. Start `codex`, type /hooks, and trust them.",
		"Codex 會略過 onscope 在 %s 的 hook，因為它們尚未受信任，或之後被關閉、修改過。請啟動 `codex`，"+
			"輸入 /hooks 並信任它們。",
		"Codex 会跳过 onscope 在 %s 的 hook，因为它们尚未受信任，或之后被关闭、修改过。请启动 `codex`，"+
			"输入 /hooks 并信任它们。")
	fileNotLoaded = locale.T(
		"Codex does not load %s: it has not been told to trust this project, "+
			"or a value in the file has the wrong type. Start `codex` here, and trust the project when it asks.",
		"Codex 沒有載入 %s：它尚未信任這個專案，或檔案中有型別錯誤的值。請在這裡啟動 `codex`，"+
			"在它詢問時信任這個專案。",
		"Codex 没有加载 %s：它尚未信任这个项目，或文件中有类型错误的值。请在这里启动 `codex`，"+
			"在它询问时信任这个项目。")
	flagDropsHooks = locale.T(
		"With %s Codex does not run the installed hooks; start it without that flag.",
		"加上 %s 時，Codex 不會執行已安裝的 hook；啟動時請拿掉這個選項。",
		"加上 %s 时，Codex 不会运行已安装的 hook；启动时请去掉这个选项。")
	trustUnknown = locale.T(
		"Cannot tell whether all hooks are trusted: %v",
		"無法確認是否所有 hook 都已受信任：%v",
		"无法确认是否所有 hook 都已受信任：%v")
)

// The texts of install.go.
var (
	trustHooksStep = locale.T(
		"Codex skips hooks that you have not trusted, and says nothing. Start `codex`, "+
			"review onscope's hooks when it asks (or type /hooks) and trust them. Until then Codex is not guarded.",
		"Codex 會默默略過你尚未信任的 hook。請啟動 `codex`，"+
			"在它詢問時（或輸入 /hooks）檢視並信任 onscope 的 hook。在那之前 Codex 沒有受到防護。",
		"Codex 会静默跳过你尚未信任的 hook。请启动 `codex`，"+
			"在它询问时（或输入 /hooks）查看并信任 onscope 的 hook。在那之前 Codex 没有受到防护。")
	trustProjectStep = locale.T(
		"Codex also has to trust this project; it asks when it first starts here.",
		"Codex 也必須信任這個專案；第一次在這裡啟動時它會詢問。",
		"Codex 也必须信任这个项目；第一次在这里启动时它会询问。")
	askPrefixStep = locale.T(
		"Codex has no /ask. Type ask: before a question for a read-only turn.",
		"Codex 沒有 /ask。在問題前輸入「問：」，該回合就是唯讀。",
		"Codex 没有 /ask。在问题前输入“问：”，该回合就是只读。")
)

// The texts of launch.go.
var (
	noPlanMode = locale.T(
		"Codex's plan mode enforces nothing and has no flag; leave out --plan, and ask for a plan in the prompt",
		"Codex 的計畫模式不具強制力，也沒有對應的選項；請拿掉 --plan，改在提示詞中要求計畫",
		"Codex 的计划模式没有强制力，也没有对应的选项；请去掉 --plan，改在提示词中要求计划")
	noReadTool = locale.T(
		"Codex reads files only through the shell, which the profile strict forbids; use read-only or no-tools",
		"Codex 只能透過 shell 讀檔，而權限組合 strict 不允許 shell；請改用 read-only 或 no-tools",
		"Codex 只能通过 shell 读文件，而权限组合 strict 不允许 shell；请改用 read-only 或 no-tools")
	hooksTaken = locale.T(
		"-c %s and onscope's hook would replace each other; move it to hooks.json",
		"-c %s 與 onscope 的 hook 會互相覆蓋，請把它移到 hooks.json",
		"-c %s 与 onscope 的 hook 会互相覆盖，请把它移到 hooks.json")
	hookNotListed = locale.T(
		"Codex did not load onscope's hook, so it cannot be trusted for this launch; update Codex, "+
			"or ask who manages it",
		"Codex 沒有載入 onscope 的 hook，因此無法在這次啟動中信任它；請更新 Codex，或洽詢管理者",
		"Codex 没有加载 onscope 的 hook，因此无法在这次启动中信任它；请更新 Codex，或咨询管理员")
	searchUnseen = locale.T(
		"Codex's web search runs at its provider and passes no hook, so [ask] domains does not limit it; "+
			"it is held to cached results",
		"Codex 的網路搜尋在供應商端執行，不經過 hook，因此不受 [ask] domains 限制；已限定只用快取結果",
		"Codex 的网络搜索在服务商一侧运行，不经过 hook，因此不受 [ask] domains 限制；已限定只用缓存结果")
	ownSandbox = locale.T(
		"its own read-only sandbox, no approvals; no plugins, apps or MCP servers",
		"自身的唯讀沙箱，不開放核准；沒有外掛、app 與 MCP 伺服器",
		"自身的只读沙箱，不开放批准；没有插件、应用和 MCP 服务器")
	ownSandboxWithServers = locale.T(
		"its own read-only sandbox, no approvals; MCP servers start outside it, for the tools under [ask] tools",
		"自身的唯讀沙箱，不開放核准；為了 [ask] tools 所列的工具，MCP 伺服器會在沙箱外啟動",
		"自身的只读沙箱，不开放批准；为了 [ask] tools 所列的工具，MCP 服务器会在沙箱外启动")
)

// The texts of probe.go.
var (
	planIsInteractive = locale.T(
		"Codex has it only as /plan in its interactive screen",
		"Codex 只在互動畫面中提供 /plan",
		"Codex 只在交互界面中提供 /plan")
	noRestrictedMode = locale.T("Codex has no such mode", "Codex 沒有這種模式", "Codex 没有这种模式")
)
