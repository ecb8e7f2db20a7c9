package judge

import "onscope/internal/text/locale"

// The texts of deadline.go.
var (
	noTimeForFile = locale.T("there was no time left to check it", "沒有時間檢查這個檔案", "没有时间检查这个文件")
	noTimeForRest = locale.T(
		"time ran out with %d of the %d changed files unchecked; run `onscope check` to judge them",
		"時間不夠，有 %d 個改動的檔案沒有檢查（共 %d 個）；請執行 `onscope check` 檢查它們",
		"时间不够，有 %d 个改动的文件没有检查（共 %d 个）；请运行 `onscope check` 检查它们")
	noTimeAtAll = locale.T("time ran out before this turn was judged; run `onscope check` to judge its changes",
		"時間不夠，這個回合還沒檢查完；請執行 `onscope check` 檢查它的變更",
		"时间不够，这个回合还没检查完；请运行 `onscope check` 检查它的变更")
)

// The texts of judge.go.
var (
	noDismissals = locale.T("your dismissals were not applied: %v", "未套用你標記的誤報：%v", "未应用你标记的误报：%v")
)

// The texts of spec.go.
var (
	specNotFound = locale.T(
		"the spec %s does not exist; create it, or name another with --spec or `spec` in the config",
		"找不到規格檔 %s；請建立它，或用 --spec 或設定中的 `spec` 指定其他檔案",
		"找不到规格文件 %s；请创建它，或用 --spec 或配置中的 `spec` 指定其他文件")
	specUnreadable = locale.T("cannot read the spec: %v", "無法讀取規格檔：%v", "无法读取规格文件：%v")
	specNotAsked   = locale.T(
		"the work was not held to %s: what the request asks for is not in it, or was ticked beforehand",
		"這次沒有依 %s 檢查：你要求的事不在這份規格裡，或早已勾選完成",
		"这次没有按 %s 检查：你要求的事不在这份规格里，或早已勾选完成")
)

// The texts of turn.go.
var (
	copiesNotKept = locale.T("no copy of your uncommitted work could be kept for `onscope restore`: %v",
		"無法為 `onscope restore` 保留你尚未提交的內容：%v", "无法为 `onscope restore` 保留你尚未提交的内容：%v")
)
