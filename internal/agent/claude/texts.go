package claude

import "onscope/internal/text/locale"

// The texts of diagnose.go.
var (
	variableDropsHooks = locale.T(
		"%s is set in %v, and Claude Code then loads no installed hooks; unset it.",
		"%[2]v 設定了 %[1]s，Claude Code 因此不會載入已安裝的 hook；請取消這個變數。",
		"%[2]v 设置了 %[1]s，Claude Code 因此不会加载已安装的 hook；请取消这个变量。")
	theEnvironment = locale.T("the environment", "環境變數中", "环境变量中")
	flagDropsHooks = locale.T(
		"With %s Claude Code does not load the installed hooks; start it without that flag.",
		"加上 %s 時，Claude Code 不會載入已安裝的 hook；啟動時請拿掉這個選項。",
		"加上 %s 时，Claude Code 不会加载已安装的 hook；启动时请去掉这个选项。")
	managedDropsHooks = locale.T(
		"The managed settings in %s have %s, which switches your hooks off; "+
			"ask their administrator to add onscope's hooks there.",
		"%s 的受管設定中有 %s，會關閉你的 hook；請管理者把 onscope 的 hook 加到那裡。",
		"%s 的托管设置中有 %s，会关闭你的 hook；请管理员把 onscope 的 hook 加到那里。")
	pluginOff = locale.T(
		"%s has %s, which switches onscope's plugin and its hooks off; remove that setting.",
		"%s 中的 %s 會關閉 onscope 的外掛與其 hook；請移除這個設定。",
		"%s 中的 %s 会关闭 onscope 的插件及其 hook；请移除这个配置。")
	fileRejected = locale.T(
		"In %s, %v. One such fault can make it ignore the whole file; correct it.",
		"在 %s 中，%v。一個這樣的錯誤就可能讓它忽略整個檔案；請修正。",
		"在 %s 中，%v。一个这样的错误就可能让它忽略整个文件；请修正。")
	planMeetsBypass = locale.T(
		"Plan mode is used where bypassPermissions is available (%s), and then stops no write; "+
			"set permissions.disableBypassPermissionsMode to \"disable\", or use an ask: turn.",
		"在可使用 bypassPermissions 的情況下（%s）使用計畫模式，擋不住任何寫入；"+
			"請將 permissions.disableBypassPermissionsMode 設為 \"disable\"，或改用「問：」回合。",
		"在可使用 bypassPermissions 的情况下（%s）使用计划模式，拦不住任何写入；"+
			"请将 permissions.disableBypassPermissionsMode 设为 \"disable\"，或改用“问：”回合。")
	plansInProject = locale.T(
		"%s has plansDirectory inside the project, so planning changes the project; remove that setting.",
		"%s 的 plansDirectory 位於專案內，因此規劃也會變更專案；請移除這個設定。",
		"%s 的 plansDirectory 位于项目内，因此规划也会更改项目；请移除这个配置。")
	sandboxLacks = locale.T(
		"%s has sandbox.enabled, but %s is not installed, so Claude Code runs commands without its sandbox; "+
			"install it.",
		"%s 設定了 sandbox.enabled，但沒有安裝 %s，Claude Code 會在沒有沙箱的情況下執行指令；請安裝它。",
		"%s 设置了 sandbox.enabled，但没有安装 %s，Claude Code 会在没有沙箱的情况下运行命令；请安装它。")
)

// The texts of install.go.
var (
	restartStep = locale.T(
		"Claude Code: start a new session to load the rules. Type /ask or ask: "+
			"before a question for a read-only turn.",
		"Claude Code：開啟新的工作階段以載入規則。在問題前輸入 /ask 或「問：」，該回合就是唯讀。",
		"Claude Code：开启新的会话以加载规则。在问题前输入 /ask 或“问：”，该回合就是只读。")
)

// The texts of launch.go.
var (
	planWithBypass = locale.T(
		"--plan cannot go with %s, under which plan mode stops nothing; leave one of them out",
		"--plan 不能與 %s 並用，否則計畫模式擋不住任何動作，請拿掉其中一個",
		"--plan 不能与 %s 同用，否则计划模式挡不住任何操作，请去掉其中一个")
	restrictedDrops = locale.T(
		"--restricted drops the shell, CLAUDE.md, skills, agents, MCP servers and your own hooks; "+
			"onscope's hook still runs",
		"--restricted 會停用 shell、CLAUDE.md、skill、agent、MCP 伺服器與你自己的 hook；onscope 的 hook 仍會執行",
		"--restricted 会停用 shell、CLAUDE.md、skill、agent、MCP 服务器和你自己的 hook；onscope 的 hook 仍会运行")
	offersOnly    = locale.T("tools %s; %v", "工具 %s；%v", "工具 %s；%v")
	offersNothing = locale.T("no built-in tools; %v", "沒有內建工具；%v", "没有内置工具；%v")
	strictServers = locale.T("no MCP servers from settings", "不載入設定中的 MCP 伺服器", "不加载设置中的 MCP 服务器")
	keptServers   = locale.T(
		"MCP servers start, for the tools under [ask] tools",
		"為了 [ask] tools 所列的工具，MCP 伺服器仍會啟動",
		"为了 [ask] tools 所列的工具，MCP 服务器仍会启动")
)

// The texts of launch_settings.go.
var (
	badLaunchSettings = locale.T(
		"cannot add onscope's hook to --settings: %v. Correct that: "+
			"one fault can make the client ignore all of it",
		"無法把 onscope 的 hook 加入 --settings：%v。請先修正，因為一個錯誤就可能讓用戶端整份忽略",
		"无法把 onscope 的 hook 加入 --settings：%v。请先修正，因为一个错误就可能让客户端整份忽略")
	notSettingsObject = locale.T("it is not a JSON object", "內容不是 JSON 物件", "内容不是 JSON 对象")
	notStrictJSON     = locale.T(
		"%s:%d stops being JSON at %q (a comment or a trailing comma is not JSON)",
		"%s:%d 從 %q 起不是 JSON（註解與結尾多餘的逗號都不是 JSON）",
		"%s:%d 从 %q 起不是 JSON（注释和结尾多余的逗号都不是 JSON）")
	wrongSetting = locale.T("%s is not valid", "%s 無效", "%s 无效")
)

// The texts of launch_version.go.
var (
	versionUnknown = locale.T(
		"cannot tell the version of Claude Code; a denial is dependable from %s, and a broken hook blocks from %s",
		"無法得知 Claude Code 的版本；%s 起拒絕才可靠，%s 起 hook 故障時才會擋下",
		"无法得知 Claude Code 的版本；%s 起拒绝才可靠，%s 起 hook 出故障时才会拦下")
	denialUnreliable = locale.T(
		"Claude Code %s may ignore a hook's denial (exit code 2); update to %s or later",
		"Claude Code %s 可能忽略 hook 的拒絕（結束碼 2），請更新到 %s 以上",
		"Claude Code %s 可能忽略 hook 的拒绝（退出码 2），请更新到 %s 或更高版本")
	failsOpen = locale.T(
		"Claude Code %s has no onFailure, so a tool runs if the hook cannot answer; update to %s or later",
		"Claude Code %s 沒有 onFailure，hook 無法回應時工具仍會執行，請更新到 %s 以上",
		"Claude Code %s 没有 onFailure，hook 无法响应时工具仍会运行，请更新到 %s 或更高版本")
)

// The texts of validate.go.
var (
	clientRejects = locale.T("Claude Code rejects %s", "Claude Code 不接受 %s", "Claude Code 不接受 %s")
)
