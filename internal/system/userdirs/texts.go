package userdirs

import "onscope/internal/text/locale"

// The texts of userdirs.go.
var (
	noStateDir = locale.T(
		"cannot tell where to keep state; set HOME or "+StateVariable,
		"無法決定狀態資料的存放位置，請設定 HOME 或 "+StateVariable,
		"无法确定状态数据的存放位置，请设置 HOME 或 "+StateVariable)
)
