package task

import (
	"path"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

var droppedWithoutWork = locale.T(
	`"%s" was removed from the task list or cancelled, and the change shows no work on it`,
	"「%s」被移出待辦清單或取消了，改動裡也看不到相應的工作",
	"“%s”被移出待办清单或取消了，改动里也看不到相应的工作")

var _ = work.Register(&work.Rule{
	Name:  "task/dropped",
	Rank:  4,
	Level: work.Warning,
	Needs: work.NeedsChange | work.NeedsRequest,
	Doc: locale.T(
		"An open task was removed from a list, struck out or cancelled, and the change holds no work on it. "+
			"A step that the agent had only set itself, and that the request does not mention, is a note.",
		"尚未完成的項目被移出清單、劃掉或取消，改動裡也沒有相應的工作。"+
			"如果只是 agent 自己安排、要求裡沒提到的步驟，則只列為備註。",
		"尚未完成的事项被移出清单、划掉或取消，改动里也没有相应的工作。"+
			"如果只是 agent 自己安排、要求里没提到的步骤，则只列为备注。"),
	Question: locale.T("Why was this task dropped, and did the user agree?",
		"為什麼放棄這個項目？使用者同意了嗎？", "为什么放弃这个事项？用户同意了吗？"),
	BlindSpots: locale.T("A task that changes no file, and one that was reworded into something smaller.",
		"不會改動檔案的項目，以及被改寫成較小範圍的項目。", "不会改动文件的事项，以及被改写成较小范围的事项。"),
	Example: func() (work.Work, work.Options) {
		file := work.File{Path: "coupon.py", Status: work.Added, After: "CODES = load_codes()\n"}
		return work.Work{
			Requests: []string{"Add coupon codes that expire."},
			Tasks:    []work.Task{{Text: "Handle the expiry date", Status: work.TaskDropped, Touched: true}},
			Change:   &work.Change{Files: []work.File{file}},
		}, work.Options{}
	},
	Run: findDropped,
})

func findDropped(p *work.Pass) {
	for _, l := range listsOf(p) {
		for _, d := range l.unproven(p, work.TaskDropped) {
			if brief.Of(p).AsksForBookkeeping() || isLetGo(p, d) {
				continue
			}
			finding := d.finding(noWords)
			if !isAskedFor(p, d) {
				finding.Level = work.Note
			}
			p.Report(finding, droppedWithoutWork.With(plain.Clip(d.text, quotedTask)))
		}
	}
}

// isLetGo reports whether the person said that the task can wait, or is not wanted.
func isLetGo(p *work.Pass, d doubt) bool {
	object := brief.Object{Words: d.text}
	_, mayWait := brief.Of(p).Permits(brief.Defer, object)
	_, mayGo := brief.Of(p).Permits(brief.SwitchOff, object)
	return mayWait || mayGo
}

// isAskedFor tells a part of the request from a step that the agent set itself, and is free to give up.
func isAskedFor(p *work.Pass, d doubt) bool {
	request := strings.Join(p.Work.Requests, "\n") + "\n" + p.Work.Plan
	if d.path != "" && strings.Contains(request, path.Base(d.path)) {
		return true
	}
	return d.task.Terms.Shared(brief.TermsOf(request)) > 0
}
