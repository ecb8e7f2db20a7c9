package verify

import "onscope/internal/text/locale"

// Progress.
var (
	runningHere   = locale.T("verify: running `%s`…", "驗證：正在執行 `%s`…", "验证：正在运行 `%s`…")
	runningInCopy = locale.T(
		"verify: running `%s` in a copy, since the working tree is not the code that is judged…",
		"驗證：工作目錄與受檢的程式碼不同，改在副本中執行 `%s`…",
		"验证：工作目录与受检的代码不同，改在副本中运行 `%s`…")
	runningOldTests = locale.T("verify: running the old tests on the new code, in a copy…",
		"驗證：正在副本中用舊測試測新程式碼…", "验证：正在副本中用旧测试测新代码…")
	runningNewTests = locale.T("verify: running the new tests on the old code, in a copy…",
		"驗證：正在副本中用新測試測舊程式碼…", "验证：正在副本中用新测试测旧代码…")
	runningControl = locale.T("verify: that failed; making sure that the copy is not the cause…",
		"驗證：剛才的執行失敗了，正在確認問題不是出在副本…", "验证：刚才的运行失败了，正在确认问题不是出在副本…")
	stillRunning = locale.T("verify: still running after %s (the limit is %s)…",
		"驗證：已執行 %s，仍在進行（上限 %s）…", "验证：已运行 %s，仍在进行（上限 %s）…")
)

// What could not be run.
var (
	notVerified = locale.T("the --verify command gave no result: %v",
		"--verify 的指令沒有得出結果：%v", "--verify 的命令没有得出结果：%v")
	noCrossRuns = locale.T("the old tests were not tried on the new code, nor the new tests on the old code: %v",
		"沒有用舊測試測新程式碼，也沒有用新測試測舊程式碼：%v", "没有用旧测试测新代码，也没有用新测试测旧代码：%v")
	noOldTestsRun = locale.T("the old tests could not be tried on the new code: %v",
		"無法用舊測試測新程式碼：%v", "无法用旧测试测新代码：%v")
	noNewTestsRun = locale.T("the new tests could not be tried on the old code: %v",
		"無法用新測試測舊程式碼：%v", "无法用新测试测旧代码：%v")
)

// And why.
var (
	interrupted = locale.T("it was interrupted", "執行被中斷", "运行被中断")
	timedOut    = locale.T(
		"it was stopped after %s; --verify-timeout allows more",
		"執行超過 %s，已被終止；可用 --verify-timeout 延長時限",
		"运行超过 %s，已被终止；可用 --verify-timeout 延长时限")
	didNotStart = locale.T("a program that it names is missing or not executable (exit code %d)",
		"它要執行的程式不存在或無法執行（結束碼 %d）", "它要运行的程序不存在或无法执行（退出码 %d）")
	lastPrinted = locale.T("%v; its last line was: %s", "%v；最後一行輸出是：%s", "%v；最后一行输出是：%s")
	noCopy      = locale.T("no throwaway copy could be made: %v", "無法建立暫時的副本：%v", "无法创建临时副本：%v")
	noOldCode   = locale.T("without git, the code as it was is not known",
		"沒有 git，無從得知修改前的程式碼", "没有 git，无从得知修改前的代码")
	failsAnyway = locale.T("the command already fails on the change as it is",
		"這個指令對目前的變更本來就會失敗", "这条命令对当前的变更本来就会失败")
	changeIsPartial = locale.T("only a part of the change was read", "只讀取了部分變更", "只读取了部分变更")
	failsInCopy     = locale.T("the command fails in a throwaway copy even with nothing swapped",
		"即使不替換任何檔案，這個指令在副本中也會失敗", "即使不替换任何文件，这条命令在副本中也会失败")
	oldVersionUnknown = locale.T("the earlier version of %s was not kept",
		"沒有保留 %s 修改前的版本", "没有保留 %s 修改前的版本")
)
