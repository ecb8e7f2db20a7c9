package workcopy

import "onscope/internal/text/locale"

var (
	tooLarge = locale.T("with its ignored files, the project has more than %d files or %d GiB",
		"連同被忽略的檔案，專案超過了 %d 個檔案或 %d GiB 的上限",
		"连同被忽略的文件，项目超过了 %d 个文件或 %d GiB 的上限")
	cannotReplace = locale.T("cannot put another version of %s into the copy: %v",
		"無法把 %s 的另一個版本放進副本：%v", "无法把 %s 的另一个版本放进副本：%v")
)
