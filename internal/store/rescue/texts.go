package rescue

import "onscope/internal/text/locale"

// The texts of rescue.go.
var (
	damaged = locale.T(
		"the copies in %s cannot be read (%v)", "無法讀取 %s 裡的副本（%v）", "无法读取 %s 里的副本（%v）")
	newer = locale.T("a newer onscope wrote them; upgrade, or open the file with unzip",
		"它們是較新版的 onscope 寫入的；請升級，或用 unzip 開啟這個檔案",
		"它们是较新版的 onscope 写入的；请升级，或用 unzip 打开这个文件")
)

// The texts of restore.go.
var (
	unknownID = locale.T(
		"no copies are kept under the id %q in this project; `onscope restore` lists those of the last %d days",
		"這個專案沒有 id 為 %q 的副本；`onscope restore` 會列出最近 %d 天的副本",
		"这个项目没有 id 为 %q 的副本；`onscope restore` 会列出最近 %d 天的副本")
	cannotRestore = locale.T("cannot restore %s: %v", "無法取回 %s：%v", "无法取回 %s：%v")
)
