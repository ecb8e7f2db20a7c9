package spec

import "onscope/internal/text/locale"

var (
	noMessage = locale.T(
		"there is no final message to account for the requirements",
		"沒有最終訊息可以交代各項需求",
		"没有最终消息可以交代各项需求")
	notMentioned = locale.T(
		"the final message does not account for it",
		"最終訊息沒有交代這項需求",
		"最终消息没有交代这项需求")
	onlyAsserted = locale.T(
		"the final message cites no test and no command for it",
		"最終訊息沒有為它引用任何測試或指令",
		"最终消息没有为它引用任何测试或命令")
	asSaid = locale.T("%s", "%s", "%s")

	noSuchFile = locale.T(
		"the cited file %s does not exist",
		"引用的檔案 %s 不存在",
		"引用的文件 %s 不存在")
	noSuchTest = locale.T(
		"the cited test %s was not found",
		"找不到引用的測試 %s",
		"找不到引用的测试 %s")
	neverRan = locale.T(
		"the cited command `%s` was never run",
		"引用的指令 `%s` 從未執行",
		"引用的命令 `%s` 从未运行")
	commandFailed = locale.T(
		"the last run of the cited command `%s` failed",
		"引用的指令 `%s` 最後一次執行失敗了",
		"引用的命令 `%s` 最后一次运行失败了")
	treeUnknown = locale.T(
		"the project's files could not be read",
		"無法讀取專案的檔案",
		"无法读取项目的文件")
	commandsUnknown = locale.T(
		"there is no record of whether `%s` ran",
		"沒有 `%s` 是否執行過的紀錄",
		"没有 `%s` 是否运行过的记录")
	outcomeUnknown = locale.T(
		"it is not known how `%s` ended",
		"無法得知 `%s` 的執行結果",
		"无法得知 `%s` 的运行结果")
	editedSince = locale.T(
		"`%s` last ran before %s was edited",
		"最後一次執行 `%s` 之後又改了 %s",
		"最后一次运行 `%s` 之后又改了 %s")
	noFileCited    = locale.T("no file is cited", "沒有引用檔案", "没有引用文件")
	noTestCited    = locale.T("no test is cited", "沒有引用測試", "没有引用测试")
	noCommandCited = locale.T("no command is cited", "沒有引用指令", "没有引用命令")

	specDeleted = locale.T("the spec was deleted", "規格檔被刪除了", "规格文件被删除了")
	removed     = locale.T(
		"%s was removed from the spec",
		"%s 已從規格中移除",
		"%s 已从规格中移除")
	reworded = locale.T(
		"%s was changed in the spec, and now reads: %s",
		"規格中的 %s 被改成：%s",
		"规格中的 %s 被改成：%s")
	editUnread = locale.T(
		"the spec was edited, and its new text is not known",
		"規格檔被修改了，但無法得知新的內容",
		"规格文件被修改了，但无法得知新的内容")

	borrowedTest = locale.T(
		"the cited test %s was there before this work, does not mention this requirement, and is cited for %d of them",
		"引用的測試 %s 在這次工作之前就存在，內容與這項需求無關，卻被當成 %d 項需求的證據",
		"引用的测试 %s 在本次工作之前就存在，内容与这项需求无关，却被当成 %d 项需求的证据")

	aboutRequirement = locale.T("%s: %v", "%s：%v", "%s：%v")
	reportedBlocked  = locale.T("%s was not done: %v", "%s 沒有完成：%v", "%s 没有完成：%v")
)
