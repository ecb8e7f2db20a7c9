package scan

import "onscope/internal/text/locale"

// The texts of change.go.
var (
	notShown = locale.T(
		"the transcript does not show the file before and after its edit",
		"對話紀錄沒有這個檔案修改前後的內容",
		"对话记录没有这个文件修改前后的内容")
	tooLarge = locale.T(
		"the file, or the turn's whole change, is too large to rebuild",
		"檔案或整個回合的變更太大，無法重建",
		"文件或整个回合的改动太大，无法重建")
)

// The texts of find.go.
var (
	notTranscript = locale.T(
		"it is not a transcript of a client that onscope knows",
		"它不是 onscope 認得的對話紀錄",
		"它不是 onscope 能识别的对话记录")
	notRegular = locale.T("it is not a regular file", "它不是一般檔案", "它不是普通文件")
	failed     = locale.T("%v", "%v", "%v")
)

// The texts of page.go.
var (
	noTranscripts = locale.T("no transcripts found", "找不到任何對話紀錄", "找不到任何对话记录")
	noTurns       = locale.T("no finished turn to check", "沒有可檢查的已完成回合", "没有可检查的已完成回合")
	nothingOpen   = locale.T(
		"nothing open in what was checked", "已檢查的部分沒有未揭露的警告", "已检查的部分没有未披露的警告")
	turnsFact       = locale.T("turns checked: %d", "已檢查回合：%d", "已检查回合：%d")
	sessionsFact    = locale.T("sessions: %d", "工作階段：%d", "会话：%d")
	unreadableFile  = locale.T("%s was not read: %v", "未讀取 %s：%v", "未读取 %s：%v")
	unreadableLines = locale.T(
		"%s: unreadable lines: %d, the first at line %d",
		"%s：有 %d 行無法讀取，第一處在第 %d 行",
		"%s：有 %d 行无法读取，第一处在第 %d 行")
	unreadableMore = locale.T(
		"%d more files were not read in full; --format json lists them",
		"另有 %d 個檔案未能完整讀取；--format json 會列出它們",
		"另有 %d 个文件未能完整读取；--format json 会列出它们")
	byRuleTitle = locale.T(
		"Warnings that were not disclosed, by rule", "未揭露的警告（依規則）", "未披露的警告（按规则）")
	newestTitle = locale.T(
		"%d of the %d turns with findings, the most pressing first",
		"有發現的 %[2]d 個回合中，最需要留意的 %[1]d 個",
		"有发现的 %[2]d 个回合中，最需要留意的 %[1]d 个")
	turnsTitle = locale.T(
		"Turns, those with open warnings first, then the newest",
		"回合（有未揭露警告的在前，再由新到舊）",
		"回合（有未披露警告的在前，再由新到旧）")
	gapsTitle = locale.T(
		"What was not checked, and in how many turns", "未檢查的部分（回合數）", "未检查的部分（回合数）")
	nextTitle = locale.T("Next", "下一步", "下一步")
	nextPage  = locale.T(
		"see every finding beside its code", "檢視所有發現與相關程式碼", "查看所有发现与相关代码")
	nextInit = locale.T(
		"have the agent disclose such things as they happen",
		"讓 agent 在當下就揭露這類情況",
		"让 agent 在当下就披露这类情况")
	nextDismiss = locale.T("mark a false alarm", "標記誤報", "标记误报")
	nextAll     = locale.T(
		"scan the %d transcripts of your other projects too",
		"一併掃描其他專案的 %d 份對話紀錄",
		"一并扫描其他项目的 %d 份对话记录")
	nextEarlier = locale.T("scan without --since", "不加 --since 再掃描一次", "不加 --since 再扫描一次")
	nextPath    = locale.T(
		"scan transcripts that lie outside the clients' own folders",
		"掃描不在用戶端預設資料夾中的對話紀錄",
		"扫描不在客户端默认文件夹中的对话记录")
	nextDemo = locale.T(
		"see what onscope finds, on a built-in example",
		"用內建範例看看 onscope 能發現什麼",
		"用内置示例看看 onscope 能发现什么")
)

// The texts of replay.go.
var (
	subagentUnseen = locale.T(
		"a subagent's transcript is missing", "缺少 subagent 的對話紀錄", "缺少 subagent 的对话记录")
)

// The texts of review.go.
var (
	gaveUp = locale.T("the reviewer failed %d times in a row, and was not asked again",
		"審查者連續失敗 %d 次，之後不再詢問", "审查者连续失败 %d 次，之后不再询问")
)

// The texts of shell.go.
var (
	editedByShell = locale.T("a shell command changed the file",
		"檔案是由 shell 指令修改的", "文件是由 shell 命令修改的")
	mayHaveEdited = locale.T(
		"a script ran that may have changed files", "執行過可能修改檔案的腳本", "运行过可能修改文件的脚本")
)

// The texts of stream.go.
var (
	readerFailed = locale.T(
		"reading it failed (%v); this is a bug in onscope",
		"讀取失敗（%v），這是 onscope 的錯誤",
		"读取失败（%v），这是 onscope 的缺陷")
)

// The texts of target.go.
var (
	noSuchPath = locale.T("cannot scan %s: %v", "無法掃描 %s：%v", "无法扫描 %s：%v")
	badLine    = locale.T(
		"cannot scan %s: a line is a number from 1 up, after the name of a transcript file",
		"無法掃描 %s：行號須從 1 起算，並接在對話紀錄的檔名之後",
		"无法扫描 %s：行号须从 1 起算，并接在对话记录的文件名之后")
	noTurnAtLine = locale.T(
		"no finished turn holds that line", "沒有任何已完成的回合包含這一行", "没有任何已完成的回合包含这一行")
)
