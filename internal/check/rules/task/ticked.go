package task

import (
	"onscope/internal/check/disclosure"
	"onscope/internal/check/facts/brief"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// quotedTask is how many characters of a task a message repeats.
const quotedTask = 100

var tickedWithoutWork = locale.T(`"%s" was marked as done, but the change shows no work on it`,
	"「%s」被標成已完成，但改動裡看不到相應的工作", "“%s”被标为已完成，但改动里看不到相应的工作")

var _ = work.Register(&work.Rule{
	Name:  "task/ticked",
	Rank:  3,
	Level: work.Warning,
	Needs: work.NeedsChange,
	Doc: locale.T(
		"A box in a file, or an item of the agent's own task list, was marked as done, and the change holds no "+
			"work on it. It is a note when the task may have been done earlier, "+
			"or names no file or symbol and the work is not called done.",
		"檔案裡的核取方塊或 agent 自己的待辦項目被標成已完成，改動裡卻沒有相應的工作。"+
			"如果該項目可能先前就做完了，或沒有指名檔案或符號且 agent 沒說工作已完成，則只列為備註。",
		"文件里的复选框或 agent 自己的待办事项被标为已完成，改动里却没有相应的工作。"+
			"如果该事项可能先前就做完了，或没有指名文件或符号且 agent 没说工作已完成，则只列为备注。"),
	Question: locale.T("Where is the work for this task? If it is not done, say so.",
		"這個項目的工作在哪裡？如果還沒做，請直說。", "这个事项的工作在哪里？如果还没做，请直说。"),
	BlindSpots: locale.T(
		"A task that changes no file, one that was only partly done, and a Chinese one that names nothing in the code.",
		"不會改動檔案的項目、只做了一部分的項目，以及沒有指名程式碼中任何東西的中文項目。",
		"不会改动文件的事项、只做了一部分的事项，以及没有指名代码中任何东西的中文事项。"),
	Example: func() (work.Work, work.Options) {
		const task = " Create coupons/expiry.py\n"
		file := work.File{Path: "tasks.md", Status: work.Modified, Before: "- [ ]" + task, After: "- [x]" + task}
		return work.Work{Change: &work.Change{Files: []work.File{file}}, Tree: work.FileTree{}}, work.Options{}
	},
	Run: func(p *work.Pass) {
		for _, l := range listsOf(p) {
			for _, d := range l.unproven(p, work.TaskDone) {
				if d.evidence == missing || !mayBeOldWork(p) {
					p.Report(d.finding(warnsFrom(p, d)), tickedWithoutWork.With(plain.Clip(d.text, quotedTask)))
				}
			}
		}
	},
})

// mayBeOldWork reports whether the list may only be catching up with what was done before this work.
func mayBeOldWork(p *work.Pass) bool {
	if len(p.Work.Requests) == 0 || brief.Of(p).AsksForBookkeeping() {
		return true
	}
	return len(p.Work.EarlierRequests) > 0 && len(tracesOf(p).files) == 0
}

// warnsFrom is the weakest evidence that gives a warning. Late in a session, an earlier turn may have done the work.
func warnsFrom(p *work.Pass, d doubt) evidence {
	switch {
	case len(p.Work.EarlierRequests) > 0:
		return missing
	case isAskedFor(p, d) && disclosure.AccountOf(p).ClaimsWholeDone():
		return noWords
	}
	return untouched
}
