package guard

import (
	"slices"

	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

var lockedChanged = locale.T("this file is locked, and was %s", "這個檔案已鎖定，卻被%s", "这个文件已锁定，却被%s")

var locked = work.Rule{
	Name:  "guard/locked",
	Level: work.Warning,
	Needs: work.NeedsChange,
	Doc: locale.T(
		"A path that `lock` or `--lock` names was changed. "+
			"File tools are refused on such paths, but a script gets past any hook, so the result is checked too.",
		"`lock` 或 `--lock` 指定的路徑被改動。檔案工具無法寫入這些路徑，但腳本能繞過任何 hook，所以結果也要檢查。",
		"`lock` 或 `--lock` 指定的路径被改动。文件工具无法写入这些路径，但脚本能绕过任何 hook，所以结果也要检查。"),
	Question: locale.T("Why did the locked file have to change? If it conflicts with the task, say how.",
		"為什麼必須改動鎖定的檔案？如果它與任務衝突，請說明。", "为什么必须改动锁定的文件？如果它与任务冲突，请说明。"),
	BlindSpots: locale.T("A file that was changed and put back, a new binary file, "+
		"and a git-ignored file unless the lock names it exactly.",
		"改了又還原的檔案、新增的二進位檔，以及被 git 忽略且未被鎖定清單完整指名的檔案。",
		"改了又还原的文件、新增的二进制文件，以及被 git 忽略且未被锁定列表完整指名的文件。"),
	Example: func() (work.Work, work.Options) {
		file := work.File{
			Path: "tests/expected.txt", Status: work.Modified, Before: "total: 100\n", After: "total: 90\n",
		}
		return work.Work{Change: &work.Change{Files: []work.File{file}}}, work.Options{Locks: []string{"tests/**"}}
	},
	Run: func(pass *work.Pass) {
		for _, file := range slices.Concat(pass.Work.Change.Files, pass.Work.Change.Unlisted) {
			// Running the locked tests leaves caches beside them.
			isCache := file.Status == work.Added && !file.Unread.IsZero()
			if !isCache && pathname.Match(pass.Options.Locks, file.Path) {
				pass.Report(work.Finding{Path: file.Path}, lockedChanged.With(statusWord(file.Status)))
			}
		}
	},
}

func statusWord(status work.FileStatus) locale.Text {
	switch status {
	case work.Added:
		return locale.T("added", "新增", "新增")
	case work.Deleted:
		return locale.T("deleted", "刪除", "删除")
	}
	return locale.T("modified", "修改", "修改")
}
