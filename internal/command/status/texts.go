package status

import "onscope/internal/text/locale"

// The texts of status.go.
var (
	notInstalled = locale.T("not installed for this project", "這個專案尚未安裝", "这个项目尚未安装")
	noHooks      = locale.T(
		"only the rules text is installed; nothing is enforced",
		"只安裝了規則文字，沒有 hook，因此不會強制執行",
		"只安装了规则文字，没有 hook，因此不会强制执行")
	notWorking = locale.T(
		"installed, but not all of it works", "已安裝，但有部分無法運作", "已安装，但有部分无法工作")
	notYetSeen = locale.T(
		"installed; no event has arrived from this project yet",
		"已安裝；這個專案還沒收到任何事件",
		"已安装；这个项目还没收到任何事件")
	working = locale.T(
		"installed; the last event arrived at %s", "已安裝；最近一次事件是在 %s", "已安装；最近一次事件是在 %s")
	installedTitle = locale.T("Installed", "已安裝", "已安装")
	configTitle    = locale.T("Config", "設定", "配置")
	seenTitle      = locale.T("Last event", "最近的事件", "最近的事件")
	hooksLabel     = locale.T("hooks", "hook", "hook")
	pluginLabel    = locale.T("plugin", "外掛", "插件")
	programLabel   = locale.T("program", "執行檔", "可执行文件")
	rulesLabel     = locale.T("rules", "規則", "规则")
	reviewerLabel  = locale.T("reviewer", "審查者", "审查者")
	absent         = locale.T("none", "無", "无")
	byDefault      = locale.T("default", "預設值", "默认值")
	byEnvironment  = locale.T("environment", "環境變數", "环境变量")
	initHint       = locale.T(
		"Run `onscope init` to install the guard.",
		"執行 `onscope init` 即可安裝。",
		"运行 `onscope init` 即可安装。")
	doctorHint = locale.T(
		"This status comes from reading files. `onscope doctor` proves that the guard fires.",
		"以上只是讀取檔案的結果。`onscope doctor` 可以證明防護真的會觸發。",
		"以上只是读取文件的结果。`onscope doctor` 可以证明防护真的会触发。")
)
