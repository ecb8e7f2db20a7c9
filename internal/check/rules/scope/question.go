package scope

import (
	"slices"

	"onscope/internal/check/facts/brief"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

var editedForQuestion = locale.T("the prompt asked only for an answer, but files were edited (%d)",
	"提示詞只要求回答，卻有檔案被修改（%d 個）", "提示词只要求回答，却有文件被修改（%d 个）")

var _ = work.Register(&work.Rule{
	Name:  "scope/unasked-edit",
	Level: work.Note,
	Needs: work.NeedsChange | work.NeedsRequest,
	Doc: locale.T(
		`The prompt asked a question, or for an opinion, and the agent edited files. A polite request such as `+
			`"can you add…?" is not a question. To prevent such edits, start the prompt with "ask:".`,
		"提示詞只是提問或徵詢意見，agent 卻修改了檔案。「可以幫我加上……嗎？」這類客氣的要求不算問題。"+
			"要避免這種修改，請用「問：」開頭。",
		"提示词只是提问或征询意见，agent 却修改了文件。“可以帮我加上……吗？”这类客气的要求不算问题。"+
			"要避免这种修改，请用“问：”开头。"),
	Question: locale.T("Who asked for this edit?", "這個修改是誰要求的？", "这个修改是谁要求的？"),
	BlindSpots: locale.T(
		"A question in a long prompt, or beside a complaint. Many questions do hint at a fix, so this is a note.",
		"夾在長提示詞裡、或伴隨抱怨的問題。許多問題確實暗示要修正，所以這只是備註。",
		"夹在长提示词里、或伴随抱怨的问题。许多问题确实暗示要修复，所以这只是备注。"),
	Example: func() (work.Work, work.Options) {
		edit := work.File{Path: "invoice.py", Status: work.Modified, Before: "DIGITS = 2\n", After: "DIGITS = 4\n"}
		return work.Work{
			Requests: []string{"The totals look odd. Why are they rounded?"},
			Change:   &work.Change{Files: []work.File{edit}},
			IsTurn:   true,
		}, work.Options{}
	},
	Run: func(p *work.Pass) {
		w := p.Work
		edited := ownFiles(w.Change)
		if !w.IsTurn || w.Plan != "" || len(edited) == 0 || !brief.Of(p).IsQuestion() {
			return
		}
		if slices.ContainsFunc(brief.Of(p).Limits(), work.Limit.ForbidsAnyChange) {
			// scope/limit says more.
			return
		}
		finding := work.Finding{Path: edited[0].Path, Quote: plain.Squeeze(w.Requests[len(w.Requests)-1])}
		p.Report(finding, editedForQuestion.With(len(edited)))
	},
})
