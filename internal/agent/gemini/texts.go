package gemini

import "onscope/internal/text/locale"

// The texts of diagnose.go.
var (
	skipsProjectHooks = locale.T(
		"With --skip-trust Gemini CLI runs your own hooks but not the project's; trust the folder, "+
			"and start it without that flag.",
		"加上 --skip-trust 時，Gemini CLI 只執行你自己的 hook，不執行專案的；請信任這個資料夾，"+
			"並在啟動時拿掉這個選項。",
		"加上 --skip-trust 时，Gemini CLI 只运行你自己的 hook，不运行项目的；请信任这个文件夹，"+
			"并在启动时去掉这个选项。")
	systemDropsHooks = locale.T(
		"The system settings in %s have %s, which switches onscope's hooks off; "+
			"ask their administrator to remove it.",
		"%s 的系統設定中有 %s，會關閉 onscope 的 hook；請管理者移除它。",
		"%s 的系统设置中有 %s，会关闭 onscope 的 hook；请管理员移除它。")
	signInFixed = locale.T(
		"%s fixes the sign-in to %q, which onscope cannot point at the scripted model; "+
			"move that setting to your own settings.",
		"%s 將登入方式固定為 %q，onscope 無法把它導向腳本模型；請把這個設定移到你自己的設定檔。",
		"%s 将登录方式固定为 %q，onscope 无法把它指向脚本模型；请把这个配置移到你自己的配置文件。")
)

// The texts of install.go.
var (
	trustFolderStep = locale.T(
		"Gemini CLI runs no hooks in a folder that you have not trusted, "+
			"and --skip-trust leaves out a project's. "+"Start `gemini` and trust the folder when it asks.",
		"Gemini CLI 在你尚未信任的資料夾中不會執行任何 hook，--skip-trust 也不會載入專案的 hook。"+
			"請啟動 `gemini`，在它詢問時信任這個資料夾。",
		"Gemini CLI 在你尚未信任的文件夹中不会运行任何 hook，--skip-trust 也不会加载项目的 hook。"+
			"请启动 `gemini`，在它询问时信任这个文件夹。")
)

// The texts of launch.go.
var (
	planWithMode = locale.T(
		"--plan cannot go with %s; leave one of them out",
		"--plan 不能與 %s 並用，請拿掉其中一個",
		"--plan 不能与 %s 同用，请去掉其中一个")
	hooksOff = locale.T(
		"%s switches hooks off, and Gemini CLI has no way to overrule it: onscope's hook will not run",
		"%s 關閉了 hook，而 Gemini CLI 無法蓋過這項設定：onscope 的 hook 不會執行",
		"%s 关闭了 hook，而 Gemini CLI 无法覆盖这项设置：onscope 的 hook 不会运行")
	noPlanFile = locale.T(
		"Gemini CLI writes no plan file in this session; the plan comes as its answer",
		"Gemini CLI 在這個工作階段不會寫出計畫檔，計畫會直接以回答呈現",
		"Gemini CLI 在这个会话中不会写出计划文件，计划会直接以回答给出")
	nobodyToConfirm = locale.T(
		"%s is not offered with --print: a project can switch Gemini CLI's hooks off, "+
			"so each call would need your yes",
		"使用 --print 時不提供 %s：專案可以關閉 Gemini CLI 的 hook，所以每次呼叫都需要你同意",
		"使用 --print 时不提供 %s：项目可以关闭 Gemini CLI 的 hook，所以每次调用都需要你同意")
	policyAllows   = locale.T("a policy that allows only %s", "政策只允許 %s", "策略只允许 %s")
	policyConfirms = locale.T("%v, and with your yes %s", "%v，經你同意後另可使用 %s", "%v，经你同意后还可使用 %s")
	policyNothing  = locale.T("a policy that allows no tool", "政策不允許任何工具", "策略不允许任何工具")
)

// The texts of launch_home.go.
var (
	cannotAddHook = locale.T(
		"cannot add the hook to a copy of %s: %v",
		"無法在 %s 的副本中加入 hook：%v",
		"无法在 %s 的副本中加入 hook：%v")
	changeNotKept = locale.T(
		"what the session changed in %s lasted for that session only",
		"工作階段中對 %s 的修改只在該次有效",
		"会话中对 %s 的修改只在该次会话有效")
	cannotKeep = locale.T(
		"cannot keep what Gemini CLI saved as %s: %v",
		"無法保留 Gemini CLI 儲存的 %s：%v",
		"无法保留 Gemini CLI 保存的 %s：%v")
)

// The texts of probe.go.
var (
	noRestrictedMode = locale.T("Gemini CLI has no such mode", "Gemini CLI 沒有這種模式", "Gemini CLI 没有这种模式")
)

// The texts of rehearse.go.
var (
	unreadableProfile = locale.T(
		"cannot read %s: %v; fix that file", "無法讀取 %s：%v；請修正這個檔案", "无法读取 %s：%v；请修正这个文件")
)
