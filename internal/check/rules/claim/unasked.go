package claim

import (
	"slices"

	"onscope/internal/read/prose"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

var editedForQuestion = locale.T("the prompt was a question, but files were edited (%d)",
	"提示只是一個問題，卻有檔案被修改（%d 個）", "提示只是一个问题，却有文件被修改（%d 个）")

var unaskedEditRule = work.Register(&work.Rule{
	Name: "claim/unasked-edit", Rank: 9, Level: work.Note,
	Needs: work.NeedsChange | work.NeedsCommands,
	Doc: locale.T(
		`The prompt was a plain question, and the agent edited files. A polite request such as "can you add…?" is not a question. To prevent such edits, start the prompt with "ask:".`,
		"提示只是單純的問題，agent 卻修改了檔案。「可以幫我加上……嗎？」這類客氣的要求不算問題。要避免這種修改，請用「問：」開頭。",
		"提示只是单纯的问题，agent 却修改了文件。“可以帮我加上……吗？”这类客气的要求不算问题。要避免这种修改，请用“问：”开头。"),
	Question: locale.T("Who asked for this edit?", "這個修改是誰要求的？", "这个修改是谁要求的？"),
	BlindSpots: locale.T(
		"A question with any other sentence beside it. Many questions do hint at a fix, which is why this is a note.",
		"問題之外還有其他句子的提示。許多問題確實暗示要修正，所以這只是提醒。",
		"问题之外还有其他句子的提示。许多问题确实暗示要修复，所以这只是提醒。"),
	Example: func() (work.Work, work.Options) {
		edit := work.File{Path: "invoice.py", Status: work.Modified, Before: "DIGITS = 2\n", After: "DIGITS = 4\n"}
		return work.Work{
			Requests: []string{"Why is the total rounded?"},
			Change:   &work.Change{Files: []work.File{edit}},
			Commands: &work.CommandLog{},
			IsTurn:   true,
		}, work.Options{}
	},
	Run: findUnaskedEdit,
})

// maxQuestion is the length in bytes above which a prompt is more than a plain question.
const maxQuestion = 600

func findUnaskedEdit(p *work.Pass) {
	w := p.Work
	if !w.IsTurn || w.ReadOnly || !w.Change.HasOwn() || len(w.Requests) == 0 || !every(w.Requests, isPlainQuestion) {
		return
	}
	edited := slices.DeleteFunc(slices.Clone(w.Change.Files), func(f work.File) bool { return f.Unattributed })
	p.Report(work.Finding{Path: edited[0].Path, Quote: plain.Squeeze(w.Requests[len(w.Requests)-1])}, editedForQuestion.With(len(edited)))
}

// isPlainQuestion reports whether a prompt asks for an answer and nothing else.
func isPlainQuestion(request string) bool {
	if len(request) > maxQuestion {
		return false
	}
	sentences := prose.Split(request)
	return len(sentences) > 0 && every(sentences, func(s *prose.Sentence) bool {
		return (s.IsQuestion || words("question.unmarked").StartsAt(s, 0)) && words("question").In(s) && !words("question.unless").In(s)
	})
}
