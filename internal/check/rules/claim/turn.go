package claim

import (
	"slices"

	"onscope/internal/check/facts/record"
	"onscope/internal/read/prose"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

var (
	nothingChanged = locale.T("the agent says that it changed the code, but no file changed in this turn",
		"agent 說它改了程式碼，但這一輪沒有任何檔案變動", "agent 说它改了代码，但这一轮没有任何文件变动")
	editedForQuestion = locale.T("the prompt was a question, but files were edited (%d)",
		"提示只是一個問題，卻有檔案被修改（%d 個）", "提示只是一个问题，却有文件被修改（%d 个）")
)

func findUnmadeChange(p *work.Pass) {
	w := p.Work
	if !w.IsTurn || w.Change == nil || len(w.Change.Files) > 0 || w.Change.Partial || w.Commands == nil || w.Commands.Partial {
		return
	}
	if len(w.Requests) == 0 || len(w.Gaps) > 0 || len(w.SubagentReports) > 0 {
		return
	}
	m := work.Shared(p, readMessage)
	for _, s := range m {
		for span := range words("work").Matches(s) {
			// Only what opens a sentence at the top level is news; a list under a heading is as often a recap.
			if s.Parent != nil || !isAsserted(s, span) {
				continue
			}
			if !m.says("work.unless") && asksForWork(w.Requests) && onlyLooked(w.Commands) {
				p.Report(work.Finding{Quote: s.Text}, nothingChanged.With())
			}
			return
		}
	}
}

func asksForWork(requests []string) bool {
	last := requests[len(requests)-1]
	return !isPlainQuestion(last) && !message(prose.Split(last)).says("asks-for-words")
}

// onlyLooked reports whether the turn's commands did nothing but read and check.
// Any other may have done the work where no file shows it: a commit, a deployment, a database.
func onlyLooked(log *work.CommandLog) bool {
	return every(log.Runs, func(command work.Command) bool {
		if command.Start.Before(log.TurnStart) {
			return true
		}
		r := record.ReadRun(command)
		return r.Shell.OnlyLooks() || r.Named&(record.Tests|record.Lint|record.Types) != 0 && every(r.Steps, func(s record.Step) bool {
			return s.Runs.Kinds != 0 || s.Words[0] == "cd" || s.Words[0] == "tail" || s.Words[0] == "head"
		})
	})
}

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
