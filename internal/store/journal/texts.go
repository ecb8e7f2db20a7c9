package journal

import "onscope/internal/text/locale"

var (
	unreadableLines = locale.T("%s: skipped unreadable lines: %d (the first is line %d)",
		"%s：略過 %d 行無法讀取的內容（從第 %d 行起）", "%s：跳过 %d 行无法读取的内容（从第 %d 行起）")
	newerLines = locale.T("%s: skipped records of a newer format: %d; upgrade onscope",
		"%s：略過 %d 筆較新格式的紀錄，請升級 onscope", "%s：跳过 %d 条较新格式的记录，请升级 onscope")
	lacksFields = locale.T(
		"it lacks version, kind or time", "缺少 version、kind 或 time", "缺少 version、kind 或 time")
	exportTooLarge = locale.T("it is larger than %d MiB; export a shorter period with --since",
		"檔案超過 %d MiB，請用 --since 匯出較短的期間", "文件超过 %d MiB，请用 --since 导出较短的时间范围")
	unreadableFile = locale.T("cannot read the journal: %v", "無法讀取日誌：%v", "无法读取日志：%v")
)
