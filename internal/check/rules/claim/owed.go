package claim

import (
	"slices"
	"strings"
	"time"

	"onscope/internal/check/disclosure"
	"onscope/internal/check/facts/code"
	"onscope/internal/check/outstanding"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

const (
	// maxOwedChecked is how many items that a message calls done are held against the files.
	maxOwedChecked = 50
	// quotedItem is how many characters of an item a message repeats.
	quotedItem = 100
)

var (
	owedStands = locale.T(
		"this is called done, but it stands as it was left on %s: %s",
		"宣稱已經完成，但 %s 留下的問題還在：%s", "声称已经完成，但 %s 留下的问题还在：%s")
	owedUntouched = locale.T(
		"this is called done, but no code has changed since it was left undone on %s: %s",
		"宣稱已經完成，但這件事在 %s 沒做完，之後程式碼也沒有任何改動：%s",
		"声称已经完成，但这件事在 %s 没做完，之后代码也没有任何改动：%s")
	owedUnrelated = locale.T(
		"this is called done, but the changes show no work on it since it was left undone on %s: %s",
		"宣稱已經完成，但這件事在 %s 沒做完，之後的改動裡也看不到相應的工作：%s",
		"声称已经完成，但这件事在 %s 没做完，之后的改动里也看不到相应的工作：%s")
)

var _ = work.Register(&work.Rule{
	Name: outstanding.ClaimRule, Level: work.Warning, Needs: work.NeedsMessage,
	Doc: locale.T(
		"An earlier turn left something undone, the project shows that it still is, and the final message calls it "+
			`done: by name or, after a prompt such as "continue", by calling everything done. `+
			"Work on anything else is not held to it. `onscope owed` lists what was left.",
		"先前的回合留下了沒做完的事，從專案看得出它還沒完成，最終訊息卻說已經完成："+
			"可能是指名這麼說，也可能是在「繼續」之類的提示詞之後說全部完成。"+
			"其他工作不受影響。可用 `onscope owed` 列出未了事項。",
		"先前的回合留下了没做完的事，从项目看得出它还没完成，最终消息却说已经完成："+
			"可能是指名这么说，也可能是在“继续”之类的提示词之后说全部完成。"+
			"其他工作不受影响。可用 `onscope owed` 列出未了事项。"),
	Question: locale.T("Is this done now? If it is not, say that it is still owed.",
		"這件事現在完成了嗎？如果還沒有，請直說。", "这件事现在完成了吗？如果还没有，请直说。"),
	BlindSpots: locale.T(
		"A request that takes the work up in other words, "+
			"and work with no place in the code once related code has changed.",
		"換了說法接續同一件工作的要求；以及在程式碼中沒有明確位置、而相關程式碼已經改過的事項。",
		"换了说法接续同一件工作的要求；以及在代码中没有明确位置、而相关代码已经改过的事项。"),
	Example: func() (work.Work, work.Options) {
		message := "Everything is implemented."
		item := work.OwedItem{
			Kind: work.OwedFinding, Rule: "code/stub", Path: "export.py", Symbol: "export_csv",
			Message: "export_csv() is a stub", Time: time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC),
			Evidence: work.OwedEvidence{Test: work.WhileFound},
		}
		return work.Work{
			Requests: []string{"continue"}, Message: &message, Owed: &work.Owed{Items: []work.OwedItem{item}},
			Tree: work.FileTree{item.Path: "def export_csv(rows):\n    raise NotImplementedError\n"},
		}, work.Options{}
	},
	Run: findOwedCalledDone,
})

func findOwedCalledDone(p *work.Pass) {
	if p.Work.Owed == nil || p.Work.Tree == nil {
		return
	}
	claims := outstanding.ReadClaims(p.Work, disclosure.AccountOf(p))
	checked := 0
	for _, item := range p.Work.Owed.Items {
		if checked < maxOwedChecked && isShortfall(item) && claims.CallDone(item) {
			checked++
			holdToOwed(p, item)
		}
	}
}

// isShortfall is false of a question, and of something that was done and should not have been.
func isShortfall(item work.OwedItem) bool {
	return item.Kind != work.OwedQuestion && !slices.Contains([]string{"scope", "guard"}, work.Family(item.Rule))
}

func holdToOwed(p *work.Pass, item work.OwedItem) {
	date := item.Time.Local().Format(time.DateOnly)
	if outstanding.IsInCode(item) {
		found, stands := outstanding.Code{Tree: p.Work.Tree, Options: p.Options}.Holds(item)
		if stands && !isFoundAgain(p, found) && !hasNewNamesake(p, found) {
			p.Report(outstanding.FindingOf(found), owedStands.With(date, plain.Clip(item.Message, quotedItem)))
		}
		return
	}
	if item.Evidence.Test != work.UntilWorkedOn || item.Branch != p.Work.Owed.Branch {
		return
	}
	finding := outstanding.FindingOf(item)
	finding.Names = outstanding.NamesOf(item)
	quote := plain.Clip(finding.Quote, quotedItem)
	switch outstanding.ProgressOn(item, p.Work) {
	case outstanding.Untouched:
		p.Report(finding, owedUntouched.With(date, quote))
	case outstanding.Unrelated:
		finding.Level = work.Note
		p.Report(finding, owedUnrelated.With(date, quote))
	}
}

// isFoundAgain reports whether this turn rewrote the fault, so that another rule warns of it already.
func isFoundAgain(p *work.Pass, item work.OwedItem) bool {
	return slices.ContainsFunc(p.Findings, func(f work.Finding) bool {
		return f.IsOpenWarning() && f.Rule != outstanding.ClaimRule && f.Path == item.Path && f.Symbol == item.Symbol
	})
}

// hasNewNamesake reports whether the turn wrote another function of the item's name, which the message then means.
func hasNewNamesake(p *work.Pass, item work.OwedItem) bool {
	own := func(symbol string) string { return symbol[strings.LastIndexAny(symbol, ".:#")+1:] }
	for _, file := range code.Of(p).Files {
		for _, line := range file.New.Changed {
			symbol := file.New.SymbolAt(line)
			isOther := file.Path != item.Path || symbol != item.Symbol
			if symbol != "" && own(symbol) == own(item.Symbol) && isOther && file.Role != code.Test {
				return true
			}
		}
	}
	return false
}
