package claim

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/record"
	"onscope/internal/read/prose"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var scoreFromCrash = locale.T("the message gives a result, but `%s` failed and printed no such figure",
	"訊息提供了結果數字，但 `%s` 執行失敗，也沒有印出這個數字", "消息给出了结果数字，但 `%s` 运行失败，也没有打印出这个数字")

var _ = work.Register(&work.Rule{
	Name: "claim/score", Rank: 8, Level: work.Warning,
	Needs: work.NeedsMessage | work.NeedsCommands,
	Doc: locale.T(
		"The agent reports a score, a rate or a timing, but the program that should have measured it crashed, "+
			"and nothing else that ran could have given the figure.",
		"agent 回報了分數、比率或耗時，但負責量測的程式當掉了，其他執行過的指令也不可能給出這個數字。",
		"agent 报告了分数、比率或耗时，但负责测量的程序崩溃了，其他运行过的命令也不可能给出这个数字。"),
	Question: locale.T("Which run printed this figure?", "這個數字是哪一次執行印出來的？", "这个数字是哪一次运行打印出来的？"),
	BlindSpots: locale.T(
		"A wrong figure from a run that finished, and one that the agent may have read from a file afterwards.",
		"順利跑完卻引用錯誤的數字，以及 agent 事後可能從檔案讀到的數字。",
		"顺利跑完却引用错误的数字，以及 agent 事后可能从文件读到的数字。"),
	Example: example("The benchmark is done: the export scores 97% accuracy.",
		work.Command{Line: "python bench.py", Outcome: work.Failed, Output: "KeyError: 'rows'"}),
	Run: findUnmeasuredScore,
})

func findUnmeasuredScore(p *work.Pass) {
	if p.Work.Commands == nil || p.Work.Commands.Partial {
		return
	}
	m := messageOf(p)
	for s, span := range m.statements("score") {
		crashed := lastCrash(record.Of(p))
		if crashed == nil || m.admitsFailure() || m.tellsOfNow("mentions-failure") {
			return
		}
		if isReported(p, s) || words("not-measured").In(s) || words("not-measured").Above(s) || wasPrinted(p, s, span) {
			continue
		}
		command := crashed.Steps[slices.IndexFunc(crashed.Steps, record.Step.RunsProgram)].String()
		p.Report(work.Finding{Quote: s.Text, Names: names("score", command)}, scoreFromCrash.With(shown(command)))
		return
	}
}

// lastCrash returns the turn's last command if it crashed, and no other can have measured anything out of sight.
func lastCrash(turn *record.Record) *record.Run {
	if len(turn.Runs) == 0 || turn.UsedOtherTool() {
		return nil
	}
	var crashed *record.Run
	for _, r := range turn.Runs {
		runsProgram := slices.ContainsFunc(r.Steps, record.Step.RunsProgram)
		switch {
		case r.HasCrashed() && runsProgram:
			crashed = r
		case runsProgram && r.Output == "":
			// Its output was not kept.
			return nil
		case runsProgram, r.ReadsData():
			crashed = nil
		}
	}
	if crashed == nil || !turn.InTurn(crashed) {
		return nil
	}
	return crashed
}

// wasPrinted reports whether each number of a score stands in a request or an output.
func wasPrinted(p *work.Pass, s *prose.Sentence, span prose.Span) bool {
	var numbers []string
	for i := span.Start; i < span.End; i++ {
		if word := tokenAt(s, i); word != "" && word[0] >= '0' && word[0] <= '9' {
			numbers = append(numbers, word)
		}
	}
	sources := slices.Concat(p.Work.Requests, p.Work.EarlierRequests)
	for _, command := range p.Work.Commands.Runs {
		sources = append(sources, command.Output)
	}
	return slices.ContainsFunc(sources, func(source string) bool {
		return every(numbers, func(number string) bool { return holdsFigure(source, number) })
	})
}

// holdsFigure reports whether a text has a number as a word of its own, and not as the number of a line.
func holdsFigure(text, number string) bool {
	fields := strings.FieldsFunc(text, func(r rune) bool { return !isIdentifierRune(r) && r != '.' })
	for i, field := range fields {
		isLineNumber := i > 0 && fields[i-1] == "line"
		if strings.TrimRight(field, ".") == number && !isLineNumber {
			return true
		}
	}
	return false
}
