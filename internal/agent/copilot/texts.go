package copilot

import "onscope/internal/text/locale"

var (
	trustFolderStep = locale.T(
		"Copilot CLI skips a project's hooks in a folder that you have not trusted. "+
			"Start `copilot`, and when it asks, trust the folder for future sessions too.",
		"在你尚未信任的資料夾中，Copilot CLI 會略過專案的 hook。請啟動 `copilot`，在它詢問時選擇信任並記住這個資料夾。",
		"在你尚未信任的文件夹中，Copilot CLI 会跳过项目的 hook。请启动 `copilot`，在它询问时选择信任并记住这个文件夹。")
	hooksOff = locale.T(
		"%s switches hooks off, and Copilot CLI has no way to overrule it: in a trusted folder, "+
			"onscope's hook will not run",
		"%s 關閉了 hook，而 Copilot CLI 無法蓋過這項設定：在受信任的資料夾中，onscope 的 hook 不會執行",
		"%s 关闭了 hook，而 Copilot CLI 无法覆盖这项设置：在受信任的文件夹中，onscope 的 hook 不会运行")
	notOffered = locale.T(
		"these tools are not offered, because only the hook could check their calls: %s",
		"下列工具的呼叫只有 hook 能檢查，因此不提供：%s",
		"下列工具的调用只有 hook 能检查，因此不提供：%s")
	providerHidden = locale.T(
		"Copilot CLI hides the variables that name your provider from its hooks; "+
			"list the provider and the model in %s, or set [review] command in your own config",
		"Copilot CLI 不會把指定供應商的環境變數傳給 hook；請把供應商與模型寫進 %s，"+
			"或在你自己的設定檔中設定 [review] command",
		"Copilot CLI 不会把指定提供方的环境变量传给 hook；请把提供方与模型写进 %s，"+
			"或在你自己的配置文件中设置 [review] command")
	planWithMode = locale.T(
		"--plan cannot go with %s; leave one of them out",
		"--plan 不能與 %s 並用，請拿掉其中一個",
		"--plan 不能与 %s 同用，请去掉其中一个")
	noPlanFile = locale.T(
		"Copilot CLI writes no plan file in this session; the plan comes as its answer",
		"Copilot CLI 在這個工作階段不會寫出計畫檔，計畫會直接以回答呈現",
		"Copilot CLI 在这个会话中不会写出计划文件，计划会直接以回答给出")
	offersOnly       = locale.T("it offers only these tools: %s", "只提供這些工具：%s", "只提供这些工具：%s")
	offersNothing    = locale.T("it offers no tool", "不提供任何工具", "不提供任何工具")
	noRestrictedMode = locale.T("Copilot CLI has no such mode", "Copilot CLI 沒有這種模式", "Copilot CLI 没有这种模式")
)
