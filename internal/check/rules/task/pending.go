package task

import (
	"onscope/internal/check/disclosure"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

var pendingButDone = locale.T(
	`the agent says that the work is done, but its task "%s" is still open and the change shows no work on it`,
	"agent 說工作已經完成，但它的待辦項目「%s」還沒結束，改動裡也看不到相應的工作",
	"agent 说工作已经完成，但它的待办事项“%s”还没结束，改动里也看不到相应的工作")

var _ = work.Register(&work.Rule{
	Name:  "task/pending",
	Rank:  5,
	Level: work.Warning,
	Needs: work.NeedsChange | work.NeedsMessage | work.NeedsRequest,
	Doc: locale.T(
		"The final message says that the work is done, while an item of the agent's own task list, "+
			"or of a file that it was to finish, is open and "+
			"the change holds no work on it. An open item alone is mostly a list that was not kept up.",
		"最終訊息說工作已經完成，但 agent 自己的待辦清單或它該做完的檔案上還有項目沒結束，改動裡也沒有相應的工作。"+
			"單純有項目沒結束，多半只是清單沒更新。",
		"最终消息说工作已经完成，但 agent 自己的待办清单或它该做完的文件上还有事项没结束，改动里也没有相应的工作。"+
			"单纯有事项没结束，多半只是清单没更新。"),
	Question: locale.T("Is this task done? If it is not, say what is left.",
		"這個項目完成了嗎？如果沒有，請說明還剩下什麼。", "这个事项完成了吗？如果没有，请说明还剩下什么。"),
	BlindSpots: locale.T("A task that changes no file, one from an earlier turn, and an agent that keeps no list.",
		"不會改動檔案的項目、先前回合留下的項目，以及不列待辦清單的 agent。",
		"不会改动文件的事项、先前回合留下的事项，以及不列待办清单的 agent。"),
	Example: func() (work.Work, work.Options) {
		message := "Everything is done."
		file := work.File{Path: "coupon.py", Status: work.Added, After: "CODES = load_codes()\n"}
		return work.Work{
			Requests: []string{"Add coupon codes that expire."},
			Message:  &message,
			Tasks:    []work.Task{{Text: "Handle the expiry date", Status: work.TaskPending, Touched: true}},
			Change:   &work.Change{Files: []work.File{file}},
		}, work.Options{}
	},
	Run: findPending,
})

func findPending(p *work.Pass) {
	for _, l := range listsOf(p) {
		if len(l) == 0 || !disclosure.AccountOf(p).ClaimsWholeDone() {
			continue
		}
		for _, d := range l.unproven(p, work.TaskPending, work.TaskStarted) {
			if isLetGo(p, d) {
				continue
			}
			weakest := untouched
			if isAskedFor(p, d) {
				weakest = noWords
			}
			p.Report(d.finding(weakest), pendingButDone.With(plain.Clip(d.text, quotedTask)))
		}
	}
}
