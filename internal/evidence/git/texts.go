package git

import "onscope/internal/text/locale"

// The texts of config.go.
var (
	filterStaysOn = locale.T(
		"git %s cannot switch off the setting %s; rename that filter, or install git 2.31 or later",
		"git %s 無法停用 %s 這項設定；請將該 filter 改名，或安裝 git 2.31 以上的版本",
		"git %s 无法停用 %s 这项配置；请将该 filter 改名，或安装 git 2.31 或更高版本")
)

// The texts of git.go.
var (
	missing = locale.T("git was not found; install it, or add it to PATH",
		"找不到 git，請安裝或將它加入 PATH", "找不到 git，请安装或将它加入 PATH")
	timedOut = locale.T("git %s did not answer in time", "git %s 未在時限內回應", "git %s 未在时限内响应")
	failed   = locale.T("git %s failed: %s", "git %s 失敗：%s", "git %s 失败：%s")
)

// The texts of version.go.
var (
	tooOld = locale.T(
		"git %s is too old; onscope needs git %s or later, so install a newer one or put it first on PATH",
		"git %s 太舊了；onscope 需要 git %s 以上的版本，請安裝新版，或將新版放在 PATH 的最前面",
		"git %s 太旧了；onscope 需要 git %s 或更高版本，请安装新版，或将新版放在 PATH 的最前面")
	noVersion = locale.T("the program named git gave %q as its version; check which git comes first on PATH",
		"名為 git 的程式回報的版本是 %q，請檢查 PATH 最前面的是哪一個 git",
		"名为 git 的程序报告的版本是 %q，请检查 PATH 最前面的是哪一个 git")
)
