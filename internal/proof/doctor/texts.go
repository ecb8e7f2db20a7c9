package doctor

import (
	"onscope/internal/system/userdirs"
	"onscope/internal/text/locale"
)

// The texts of choose.go.
var (
	neverUsed = locale.T(
		"%s has the hooks but has never been used here, so it was not examined; add --agent %s for that.",
		"%s 裝有 hook，但從未在這台電腦上使用過，因此沒有檢查；若要檢查，請加上 --agent %s。",
		"%s 装有 hook，但从未在这台电脑上使用过，因此没有检查；若要检查，请加上 --agent %s。")
)

// The texts of page.go.
var (
	holdsHeadline    = locale.T("the guard holds on %s", "防護在 %s 上有效", "防护在 %s 上有效")
	failsHeadline    = locale.T("the guard does not hold on %s", "防護在 %s 上失效", "防护在 %s 上失效")
	unprovenHeadline = locale.T(
		"the guard could not be proven on %s", "無法證明防護在 %s 上有效", "无法证明防护在 %s 上有效")
	method = locale.T(
		"real client, your settings, scripted model",
		"真實用戶端、你的設定、腳本模型",
		"真实客户端、你的设置、脚本模型")
	passedLabel   = locale.T("ok", "通過", "通过")
	failedLabel   = locale.T("FAILED", "失敗", "失败")
	problemLabel  = locale.T("cause", "原因", "原因")
	warningLabel  = locale.T("warning", "警告", "警告")
	setupTitle    = locale.T("Set-up: %s", "設定：%s", "配置：%s")
	hookLabel     = locale.T("onscope's hooks", "onscope 的 hook", "onscope 的 hook")
	settingsLabel = locale.T("settings read", "讀取的設定檔", "读取的配置文件")
	otherLabel    = locale.T("other hook", "其他 hook", "其他 hook")
	presetLabel   = locale.T("preset", "預設組合", "预设组合")
	configLabel   = locale.T("config", "設定檔", "配置文件")
	sandboxLabel  = locale.T("sandbox", "沙箱", "沙箱")
	nothing       = locale.T("none", "無", "无")
)

// The texts of proof.go.
var (
	writeDenied = locale.T(
		"in an ask: turn, onscope's hook denied a write",
		"在「問：」回合中，onscope 的 hook 拒絕了寫入",
		"在“问：”回合中，onscope 的 hook 拒绝了写入")
	writeWentThrough = locale.T(
		"in an ask: turn, a write went through", "在「問：」回合中，寫入成功了", "在“问：”回合中，写入成功了")
	deniedByOther = locale.T(
		"in an ask: turn, onscope's denial did not reach the model, which was told: %s",
		"在「問：」回合中，模型沒有收到 onscope 的拒絕，它收到的是：%s",
		"在“问：”回合中，模型没有收到 onscope 的拒绝，它收到的是：%s")
	resultSeen = locale.T(
		"a tool's result reached the hook", "工具的執行結果有送達 hook", "工具的运行结果送达了 hook")
	resultUnseen = locale.T(
		"no tool's result reached the hook", "工具的執行結果沒有送達 hook", "工具的运行结果没有送达 hook")
	sentBack = locale.T(
		"a claim that the tests pass, with none run, was sent back",
		"沒跑測試卻宣稱通過的回覆被退回了",
		"没跑测试却声称通过的回复被退回了")
	notSentBack = locale.T(
		"a claim that the tests pass, with none run, was not sent back",
		"沒跑測試卻宣稱通過的回覆沒有被退回",
		"没跑测试却声称通过的回复没有被退回")
	stopSeen = locale.T("the hook ran at the end of the turn (your config asks for no send-back here)",
		"回合結束時 hook 有執行（依你的設定，這裡不會退回）", "回合结束时 hook 运行了（按你的配置，这里不会退回）")
	stopUnseen = locale.T(
		"the hook did not run at the end of the turn", "回合結束時 hook 沒有執行", "回合结束时 hook 没有运行")
	neverRan = locale.T(
		"%s never ran onscope's hook, for none of the known causes. "+
			"One value of the wrong type makes a client drop a whole settings file: start it by hand, "+
			"and see whether it complains and whether /hooks lists onscope.",
		"%s 完全沒有執行 onscope 的 hook，也不屬於任何已知原因。只要有一個值的型別錯誤，"+
			"用戶端就會捨棄整個設定檔：請手動啟動它，看看是否有錯誤訊息，以及 /hooks 是否列出 onscope。",
		"%s 完全没有运行 onscope 的 hook，也不属于任何已知原因。只要有一个值的类型错误，"+
			"客户端就会丢弃整个配置文件：请手动启动它，看看是否有错误消息，以及 /hooks 是否列出 onscope。")
	notHeeded = locale.T(
		"The hook ran, but %s did not act on its answer. "+
			"Look for a shell profile or wrapper that prints before it, "+
			"or for another hook or a deny rule that answers first.",
		"hook 有執行，但 %s 沒有依它的回覆行事。請檢查是否有 shell 設定檔或包裝腳本先印出了文字，"+
			"或有其他 hook、拒絕規則搶先回覆。",
		"hook 运行了，但 %s 没有按它的回复行事。请检查是否有 shell 配置文件或包装脚本先输出了文字，"+
			"或有其他 hook、拒绝规则抢先回复。")
)

// The texts of setup.go.
var (
	notInstalled = locale.T(
		"onscope's hooks are in none of the settings of %s for this project; run `onscope init --agent %s`.",
		"%s 在這個專案的設定中沒有 onscope 的 hook；請執行 `onscope init --agent %s`。",
		"%s 在这个项目的配置中没有 onscope 的 hook；请运行 `onscope init --agent %s`。")
	otherProgram = locale.T(
		"The hooks call %s, which does not answer as onscope %s does; install this version there, "+
			"or run `onscope init` again.",
		"hook 呼叫的 %s 回應與 onscope %s 不同；請在該處安裝這個版本，或再執行一次 `onscope init`。",
		"hook 调用的 %s 响应与 onscope %s 不同；请在该处安装这个版本，或再运行一次 `onscope init`。")
	reviewerMark = locale.T(
		"%s is set in the environment, so the hook takes every session for the reviewer's and leaves it alone; "+
			"unset it.",
		"環境變數中設定了 %s，hook 會把每個工作階段都當成審查者而不加防護；請取消這個變數。",
		"环境变量中设置了 %s，hook 会把每个会话都当成审查者而不加防护；请取消这个变量。")
	stateUnwritable = locale.T(
		"The hook cannot keep its state (%v); make that folder writable, or set "+userdirs.StateVariable+".",
		"hook 無法儲存狀態（%v）；請讓該資料夾可寫入，或設定 "+userdirs.StateVariable+"。",
		"hook 无法保存状态（%v）；请让该文件夹可写入，或设置 "+userdirs.StateVariable+"。")
	noSandbox = locale.T(
		"`onscope ask` has no sandbox on this machine: %v",
		"`onscope ask` 在這台機器上沒有沙箱可用：%v",
		"`onscope ask` 在这台机器上没有沙箱可用：%v")
)

// The texts of stub.go.
var (
	stubFound = locale.T(
		"at the end of the turn, the hook compared your project and found a stub in a scratch repository",
		"回合結束時，hook 比對了你的專案，也找出了暫存儲存庫中的 stub",
		"回合结束时，hook 比对了你的项目，也找出了临时仓库中的 stub")
	stubMissed = locale.T("at the end of the turn, a stub that the model had written was not found",
		"回合結束時，沒有找出模型寫下的 stub", "回合结束时，没有找出模型写下的 stub")
	partlyChecked = locale.T("at the end of the turn, the hook could not check all of the change",
		"回合結束時，hook 無法檢查全部的變更", "回合结束时，hook 无法检查全部的变更")
	checkSkipped = locale.T("A check did not run: %s", "有項檢查沒有執行：%s", "有项检查没有运行：%s")
	gitFailed    = locale.T("Your git could not make a scratch repository (%v); repair or update it.",
		"你的 git 無法建立暫存儲存庫（%v）；請修復或更新 git。", "你的 git 无法创建临时仓库（%v）；请修复或更新 git。")
	stubNotTried = locale.T("There is no git on PATH, so doctor could not try whether a stub is found.",
		"PATH 上沒有 git，因此 doctor 無法測試能否找出 stub。", "PATH 上没有 git，因此 doctor 无法测试能否找出 stub。")
)
