package dismissal

import "onscope/internal/text/locale"

// The texts of dismissal.go.
var (
	notAnID = locale.T(
		"%q is not the id of a finding; copy the %d to %d hex digits that follow the rule's name, "+
			"as in [code/stub 3f9a1c]",
		"%q 不是發現的 id；請複製規則名稱後面的 %d 到 %d 位十六進位數字，例如 [code/stub 3f9a1c]",
		"%q 不是发现的 id；请复制规则名称后面的 %d 到 %d 位十六进制数字，例如 [code/stub 3f9a1c]")
	cannotSave = locale.T("cannot save the dismissal in %s: %v", "無法將忽略項目存入 %s：%v", "无法将忽略项存入 %s：%v")
	cannotLock = locale.T(
		"cannot lock the dismissals in %s: %v", "無法鎖定 %s 中的忽略清單：%v", "无法锁定 %s 中的忽略列表：%v")
)

// The texts of private.go.
var (
	damaged = locale.T("cannot read the private dismissals in %s: %v; repair or delete that file",
		"無法讀取 %s 中的個人忽略清單：%v，請修復或刪除該檔案", "无法读取 %s 中的个人忽略列表：%v，请修复或删除该文件")
	incomplete = locale.T("it lacks the version or an id", "缺少版本或 id", "缺少版本或 id")
	tooNew     = locale.T(
		"%s has format version %d, and this onscope reads up to %d; upgrade onscope",
		"%s 的格式版本是 %d，這個 onscope 最高只支援 %d，請升級 onscope",
		"%s 的格式版本是 %d，这个 onscope 最高只支持 %d，请升级 onscope")
)

// The texts of shared.go.
var (
	cannotEdit = locale.T(
		"cannot edit %s without disturbing the rest, so it is unchanged; "+
			"save it as UTF-8 with one [[dismiss]] table a dismissal, or edit it by hand",
		"無法在不影響其他內容的情況下修改 %s，因此未做任何變更；"+
			"請以 UTF-8 儲存並讓每個忽略項目各用一個 [[dismiss]] 表格，或手動修改",
		"无法在不影响其他内容的情况下修改 %s，因此未做任何更改；"+
			"请以 UTF-8 保存并让每个忽略项各用一个 [[dismiss]] 表，或手动修改")
)
