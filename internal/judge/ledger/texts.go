package ledger

import "onscope/internal/text/locale"

var (
	notCompared = locale.T(
		"this turn was not compared with what is owed: %v",
		"這個回合沒有和未了事項比對：%v",
		"这个回合没有和未了事项比对：%v")
	notOwed = locale.T(
		"nothing with the id %s is owed in this project; `onscope owed` lists what is",
		"這個專案沒有 id 為 %s 的未了事項；可用 `onscope owed` 列出全部",
		"这个项目没有 id 为 %s 的未了事项；可用 `onscope owed` 列出全部")
	ambiguous = locale.T(
		"%s is the start of several ids, such as %s and %s; give one in full",
		"有多個 id 以 %s 開頭，例如 %s 和 %s；請給出完整的 id", "有多个 id 以 %s 开头，例如 %s 和 %s；请给出完整的 id")
)
