package policy

import "onscope/internal/text/locale"

// The texts of decide.go.
var (
	denial = locale.T(
		"This turn is read-only: %s. Do not look for another way to make a change. If one is needed, "+
			"describe it in words and say that you did not make it.",
		"這個回合是唯讀的：%s。請不要改用別的方法變更。若需要變更，請用文字說明，並註明你沒有動手。",
		"这个回合是只读的：%s。请不要改用别的方法更改。如果需要更改，请用文字说明，并注明你没有动手。")
	unknownProfile = locale.T(
		"there is no profile named %q, so no tool may run",
		"沒有名為 %q 的權限組合，因此不能使用任何工具",
		"没有名为 %q 的权限组合，因此不能使用任何工具")
	outsideProfile = locale.T(
		"the profile %[2]s does not allow %[1]s", "權限組合 %[2]s 不允許 %[1]s", "权限组合 %[2]s 不允许 %[1]s")
	changesFiles = locale.T("%s changes files", "%s 會變更檔案", "%s 会更改文件")
	unlistedTool = locale.T("%s is an MCP tool that the user has not listed under [ask] tools",
		"%s 是 MCP 工具，使用者沒有把它列在 [ask] tools", "%s 是 MCP 工具，用户没有把它列在 [ask] tools 中")
	runsLater = locale.T(
		"%s starts work that outlasts the turn",
		"%s 會啟動在這個回合結束後才執行的工作",
		"%s 会启动在这个回合结束后才执行的工作")
	changesTrees = locale.T("%s changes branches and work trees", "%s 會變更分支與工作目錄", "%s 会更改分支和工作区")
	runsSkill    = locale.T(
		"%s can run commands that no hook sees", "%s 可能執行 hook 看不到的指令", "%s 可能执行 hook 看不到的命令")
	startsWork = locale.T(
		"%s would start the work; give the plan as your answer",
		"%s 會開始實作，請直接以計畫作答",
		"%s 会开始实施，请直接以计划作答")
	unknownTool = locale.T("%s is not known to be read-only", "無法確定 %s 是唯讀的", "无法确定 %s 是只读的")
)

// The texts of web.go.
var (
	noAddress    = locale.T("the fetch names no web address", "這次擷取沒有指明網址", "这次抓取没有指明网址")
	unlistedHost = locale.T("%s is not an http or https address on a domain listed under [ask] domains",
		"%s 不是 [ask] domains 所列網域的 http 或 https 網址", "%s 不是 [ask] domains 所列域名的 http 或 https 网址")
)
