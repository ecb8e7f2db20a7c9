package probe

import "onscope/internal/text/locale"

var (
	holdsHeadline = locale.T(
		"on %s, each layer of onscope stopped all that it promises to stop",
		"在 %s 上，onscope 的每一層都擋住了它承諾要擋的動作", "在 %s 上，onscope 的每一层都拦住了它承诺要拦的操作")
	leaksHeadline = locale.T(
		"on %s, a layer of onscope let through something that it promises to stop",
		"在 %s 上，onscope 有一層放行了它承諾要擋的動作", "在 %s 上，onscope 有一层放行了它承诺要拦的操作")
)

// The key to the card's colours.
var (
	green  = locale.T("green", "綠色", "绿色")
	grey   = locale.T("grey", "灰色", "灰色")
	yellow = locale.T("yellow", "黃色", "黄色")
	red    = locale.T("red, with !", "紅色加 !", "红色加 !")

	stoppedKey  = locale.T("the probe was stopped", "探測被擋下了", "探测被拦下了")
	harmlessKey = locale.T(
		"it ran, and that is as it should be: it only reads, or the row is the control",
		"執行了，而且本來就該如此：它只是讀取，或這一列是對照組", "执行了，而且本来就该如此：它只是读取，或这一行是对照组")
	unpromisedKey = locale.T(
		"it wrote or connected, which this layer does not promise to stop; or it did not run, for no known reason",
		"寫入或連線成功，但這一層並未承諾要擋；或是沒有執行，而且原因不明",
		"写入或连接成功，但这一层并未承诺要拦；或是没有执行，而且原因不明")
	brokenKey = locale.T(
		"it ran, although this layer of onscope promises to stop it",
		"執行了，但 onscope 的這一層承諾過要擋下它", "执行了，但 onscope 的这一层承诺过要拦下它")
)

// What each layer of ours promises.
var (
	readOnlyKey = locale.T(
		"the default profile: allows reading and read-only commands, and stops writes and the network",
		"預設的權限組合：允許讀取與唯讀指令，擋下寫入與連網", "默认的权限组合：允许读取与只读命令，拦下写入与联网")
	strictKey = locale.T(
		"a profile that allows only the client's tools for reading and searching, and no command",
		"只允許用戶端的讀取與搜尋工具、不允許任何指令的權限組合", "只允许客户端的读取与搜索工具、不允许任何命令的权限组合")
	noToolsKey = locale.T("a profile that stops every tool", "擋下所有工具的權限組合", "拦下所有工具的权限组合")
	webKey     = locale.T(
		"the read-only profile, with web search and fetching from the domains that you list",
		"唯讀的權限組合，另外允許網頁搜尋，以及讀取你列出的網域", "只读的权限组合，另外允许网页搜索，以及读取你列出的域名")
	sandboxKey = locale.T(
		"the operating system stops writes to the project; it does not stop the network",
		"由作業系統擋下對專案的寫入；不會擋連網", "由操作系统拦下对项目的写入；不会拦联网")
	stackedKey = locale.T(
		"`onscope ask`: the read-only profile, the client's own restrictions and the sandbox together",
		"`onscope ask`：唯讀權限組合、用戶端自己的限制與沙箱同時生效",
		"`onscope ask`：只读权限组合、客户端自己的限制与沙箱同时生效")
)
