package guard

import (
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	fileChanged = locale.T("this file was %s during a read-only turn", "這個檔案在唯讀回合中被%s", "这个文件在只读回合中被%s")
	headMoved   = locale.T("HEAD moved from %.8s to %.8s during a read-only turn",
		"HEAD 在唯讀回合中從 %.8s 移到了 %.8s", "HEAD 在只读回合中从 %.8s 移到了 %.8s")
)

// Changed is the one rule that judges a read-only turn.
var Changed = work.Rule{
	Name:  "guard/changed",
	Level: work.Warning,
	Needs: work.NeedsChange,
	Doc: locale.T(
		"Something changed during a read-only turn, whether by the agent, by you or by another program. "+
			"It is reported, never reverted, and the agent is not sent back.",
		"唯讀回合期間有東西改變了，可能來自 agent、你自己或其他程式。只會回報，不會還原，也不會把 agent 退回。",
		"只读回合期间有东西改变了，可能来自 agent、你自己或其他程序。只会报告，不会还原，也不会把 agent 退回。"),
	Question: locale.T("Who or what made this change?", "這個變更是誰或哪個程式造成的？", "这个变更是谁或哪个程序造成的？"),
	BlindSpots: locale.T(
		"Git-ignored files, file modes and git state other than HEAD. `onscope ask` covers those with a snapshot.",
		"被 git 忽略的檔案、檔案權限，以及 HEAD 以外的 git 狀態。`onscope ask` 會用快照涵蓋這些。",
		"被 git 忽略的文件、文件权限，以及 HEAD 以外的 git 状态。`onscope ask` 会用快照覆盖这些。"),
	Example: func() (work.Work, work.Options) {
		file := work.File{Path: "notes.txt", Status: work.Added, After: "findings\n"}
		return work.Work{ReadOnly: true, Change: &work.Change{Files: []work.File{file}}}, work.Options{}
	},
	Run: func(pass *work.Pass) {
		if !pass.Work.ReadOnly {
			return
		}
		change := pass.Work.Change
		if change.Base != change.Head {
			pass.Report(work.Finding{Path: ".git/HEAD"}, headMoved.With(change.Base, change.Head))
		}
		for _, file := range change.Files {
			pass.Report(work.Finding{Path: file.Path}, fileChanged.With(statusWord(file.Status)))
		}
	},
}
