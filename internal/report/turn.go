package report

import (
	"io"
	"strings"
	"time"

	"onscope/internal/check/facts/record"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// Limits on the text of a turn's record. Its JSON lists more.
const (
	turnPaths      = 8
	turnChecks     = 8
	receiptChecks  = 3
	receiptCommand = 40
)

var (
	turnHeadline = locale.T("onscope: the last turn ended at %s (%s)",
		"onscope：上一個回合結束於 %s（%s）", "onscope：上一个回合结束于 %s（%s）")
	turnPartial = locale.T("Some files or commands of this turn may not have been seen.",
		"這個回合可能有部分檔案或指令沒有被記錄到。", "这个回合可能有部分文件或命令没有被记录到。")
	turnReceipt   = locale.T("onscope: %s", "onscope：%s", "onscope：%s")
	turnSeparator = locale.T("; ", "；", "；")
	turnComma     = locale.T(", ", "，", "，")
	turnMore      = locale.T("and %d more", "另有 %d 項", "另有 %d 项")

	noFileChanged = locale.T("no file changed", "沒有檔案變動", "没有文件变动")
	filesChanged  = plural{"1 file changed", locale.T("%d files changed", "變更了 %d 個檔案", "更改了 %d 个文件")}
	testsTouched  = locale.T("tests touched", "動到的測試", "改动的测试")
	gatesTouched  = locale.T("check settings touched", "動到的檢查設定", "改动的检查配置")

	noCheckRan   = locale.T("no test, build or lint ran", "沒有執行測試、建置或 lint", "没有运行测试、构建或 lint")
	checkPassed  = locale.T("`%s` passed", "`%s` 通過", "`%s` 通过")
	checkFailed  = locale.T("`%s` failed", "`%s` 失敗", "`%s` 失败")
	checkUnknown = locale.T("`%s` ran with an unknown result", "`%s` 的結果不明", "`%s` 的结果不明")
	checkEmpty   = locale.T("`%s` ran no test", "`%s` 沒有執行任何測試", "`%s` 没有运行任何测试")
	checkCounts  = locale.T("%s (%d passed, %d failed, %d skipped)",
		"%s（%d 項通過、%d 項失敗、%d 項略過）", "%s（%d 项通过、%d 项失败、%d 项跳过）")
	checkPart        = locale.T("on a part of the project", "只涵蓋專案的一部分", "只覆盖项目的一部分")
	checkEditedAfter = locale.T("and code was edited afterwards", "之後又改了程式碼", "之后又改了代码")
	checkFinal       = locale.T("with no edit to the code since", "之後沒有再改程式碼", "之后没有再改代码")

	nothingCommitted = locale.T("nothing committed", "沒有提交", "没有提交")
	committedAs      = locale.T("committed as %s", "已提交為 %s", "已提交为 %s")
	isPushed         = locale.T("pushed", "已推送", "已推送")
	notPushed        = locale.T("not pushed", "尚未推送", "尚未推送")
	leftUncommitted  = plural{"1 file left uncommitted",
		locale.T("%d files left uncommitted", "還有 %d 個檔案未提交", "还有 %d 个文件未提交")}
)

// WriteTurn writes the record of a turn, as JSON or in a few lines.
func WriteTurn(w io.Writer, style Style, turn record.Turn) error {
	if style.Format == JSON {
		return WriteJSON(w, turn)
	}
	lines := style.turnFiles(turn, true)
	checks, earlier := latest(turn.Checks, turnChecks)
	for _, check := range checks {
		lines = append(lines, style.turnCheck(check, true))
	}
	lines = append(lines, style.afterChecks(turn, earlier)...)
	if turn.Partial {
		lines = append(lines, style.Say(turnPartial))
	}
	text := style.Say(turnHeadline, turn.Time.Local().Format(time.DateTime), plain.Line(turn.Agent)) + "\n"
	for _, line := range lines {
		text += "  " + plain.Line(line) + "\n"
	}
	_, err := io.WriteString(w, defuse(text))
	return err
}

// Receipt is the record of a turn in one line.
func Receipt(turn record.Turn, l locale.Locale) string {
	style := Style{Locale: l}
	parts := style.turnFiles(turn, false)
	checks, earlier := latest(turn.Checks, receiptChecks)
	for _, check := range checks {
		parts = append(parts, style.turnCheck(check, false))
	}
	parts = append(parts, style.afterChecks(turn, earlier)...)
	return plain.Line(style.Say(turnReceipt, strings.Join(parts, style.Say(turnSeparator))))
}

// latest returns at most limit items from the end, and how many it left out.
func latest[T any](items []T, limit int) ([]T, int) {
	leftOut := max(0, len(items)-limit)
	return items[leftOut:], leftOut
}

func (s Style) turnFiles(turn record.Turn, inFull bool) []string {
	if turn.Changed == 0 {
		return []string{s.Say(noFileChanged)}
	}
	var all []string
	byRole := map[record.Role][]string{}
	for _, file := range turn.Files {
		all = append(all, file.Path)
		byRole[file.Role] = append(byRole[file.Role], file.Path)
	}
	lines := []string{s.count(filesChanged, turn.Changed)}
	shown := 1
	if inFull {
		shown = turnPaths
		lines[0] = s.Say(labelled, lines[0], s.somePaths(all, turn.Changed, shown))
	}
	if tests := byRole[record.TestFile]; len(tests) > 0 {
		lines = append(lines, s.Say(labelled, testsTouched, s.somePaths(tests, len(tests), shown)))
	}
	if gates := byRole[record.GateFile]; len(gates) > 0 {
		lines = append(lines, s.Say(labelled, gatesTouched, s.somePaths(gates, len(gates), shown)))
	}
	return lines
}

func (s Style) somePaths(paths []string, total, limit int) string {
	paths, _ = first(paths, limit)
	text := strings.Join(paths, s.Say(listSeparator))
	if total > len(paths) {
		text += s.Say(turnComma) + s.Say(turnMore, total-len(paths))
	}
	return text
}

func (s Style) turnCheck(check record.TurnCheck, inFull bool) string {
	outcome := checkUnknown
	switch {
	case check.Extent == record.Nothing:
		outcome = checkEmpty
	case check.Outcome == work.Passed:
		outcome = checkPassed
	case check.Outcome == work.Failed:
		outcome = checkFailed
	}
	parts := []string{s.Say(outcome, plain.Clip(check.Command, receiptCommand))}
	if inFull {
		parts[0] = s.Say(outcome, check.Command)
	}
	if tests := check.Tests; inFull && tests.Total > 0 {
		parts[0] = s.Say(checkCounts, parts[0], tests.Passed, tests.Failed, tests.Skipped)
	}
	if check.Extent == record.Part {
		parts = append(parts, s.Say(checkPart))
	}
	if check.EditedAfter {
		parts = append(parts, s.Say(checkEditedAfter))
	} else if inFull {
		parts = append(parts, s.Say(checkFinal))
	}
	return strings.Join(parts, s.Say(turnComma))
}

// afterChecks says that no check ran or that more did, and what is committed.
func (s Style) afterChecks(turn record.Turn, checksLeftOut int) []string {
	var lines []string
	if len(turn.Checks) == 0 {
		lines = append(lines, s.Say(noCheckRan))
	} else if checksLeftOut > 0 {
		lines = append(lines, s.Say(turnMore, checksLeftOut))
	}
	if len(turn.Commits) > 0 {
		return append(lines, s.turnCommits(turn))
	}
	if turn.Changed > 0 && turn.Uncommitted != nil {
		return append(lines, s.Say(nothingCommitted))
	}
	return lines
}

func (s Style) turnCommits(turn record.Turn) string {
	var ids []string
	for _, commit := range turn.Commits {
		ids = append(ids, shortCommit(commit.ID))
	}
	parts := []string{s.Say(committedAs, s.somePaths(ids, len(ids), turnPaths))}
	switch {
	case turn.Pushed == nil:
	case *turn.Pushed:
		parts = append(parts, s.Say(isPushed))
	default:
		parts = append(parts, s.Say(notPushed))
	}
	if turn.Uncommitted != nil && *turn.Uncommitted > 0 {
		parts = append(parts, s.count(leftUncommitted, *turn.Uncommitted))
	}
	return strings.Join(parts, s.Say(turnComma))
}
