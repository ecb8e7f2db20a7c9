package cli

import "onscope/internal/text/locale"

var (
	owedSummary = locale.T(
		"List what agents left undone, and the decisions that wait",
		"列出代理留下的未了事項，以及等你決定的事", "列出代理留下的未了事项，以及等你决定的事")
	owedCloseUsage = locale.T(
		"take the item with this `ID` off the list; may be repeated",
		"將這個 `ID` 的事項結案；可重複指定", "关闭这个 `ID` 的事项；可重复指定")
)
