package owed

import "onscope/internal/text/locale"

var (
	damaged = locale.T(
		"cannot read what is owed from %s (%v); the file is left as it is, so repair or delete it",
		"無法從 %s 讀取未了事項（%v）；檔案維持原樣，請修復或刪除它",
		"无法从 %s 读取未了事项（%v）；文件保持原样，请修复或删除它")
	incomplete = locale.T("it lacks the version or an id", "缺少版本或 id", "缺少版本或 id")
	tooNew     = locale.T(
		"%s has format version %d, and this onscope reads up to %d; upgrade onscope",
		"%s 的格式版本是 %d，這個 onscope 最高只支援 %d，請升級 onscope",
		"%s 的格式版本是 %d，这个 onscope 最高只支持 %d，请升级 onscope")
	cannotSave = locale.T(
		"cannot save what is owed in %s: %v", "無法將未了事項存入 %s：%v", "无法将未了事项存入 %s：%v")
	full = locale.T(
		"%d new items were not kept, because a project holds at most %d; close some with `onscope owed --close ID`",
		"有 %d 項新的未了事項沒有存下來，因為每個專案最多只能存 %d 項；請用 `onscope owed --close ID` 結案",
		"有 %d 项新的未了事项没有保存，因为每个项目最多只能存 %d 项；请用 `onscope owed --close ID` 关闭")
)
