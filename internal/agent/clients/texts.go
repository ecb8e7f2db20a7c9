package clients

import "onscope/internal/text/locale"

// The texts of clients.go.
var (
	unknown = locale.T("unknown agent %q; choose one of %s",
		"不認得 agent %q，請從 %s 中選擇", "无法识别 agent %q，请从 %s 中选择")
	noneInstalled = locale.T("none of %s is on PATH; install one",
		"PATH 上找不到 %s 中的任何一個，請先安裝", "PATH 上找不到 %s 中的任何一个，请先安装")
)
