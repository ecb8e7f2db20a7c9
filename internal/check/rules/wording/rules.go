// Package wording finds the sentences in which an agent says that it did less than it was asked.
//
// It weighs the admissions that package disclosure finds, and the hedges of its own list. Either is an open warning
// only beside a claim that work is done. A plain admission is reported as disclosed, and the rest are hints.
package wording

import (
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// The names of the rules.
const (
	deferred     = "wording/defer"
	shrink       = "wording/shrink"
	substitute   = "wording/substitute"
	rationalise  = "wording/rationalise"
	evidenceSwap = "wording/evidence-swap"
)

// Rules returns the five wording rules.
func Rules() []*work.Rule { return work.Registered("wording") }

// example is a request, and an answer on which a rule fires.
type example struct{ request, message string }

// define gives a rule the parts that all five share. says is the finding's message, and takes the phrase.
func define(rule work.Rule, says locale.Text, e example) *work.Rule {
	rule.Level = work.Warning
	rule.Needs = work.NeedsMessage
	rule.Example = func() (work.Work, work.Options) {
		return work.Work{Requests: []string{e.request}, Message: &e.message}, work.Options{}
	}
	rule.Run = func(p *work.Pass) {
		for _, found := range work.Shared(p, readWork) {
			if found.Rule == rule.Name {
				p.Report(found.Finding, says.With(found.Phrase))
			}
		}
	}
	return &rule
}

var _ = work.Register(define(work.Rule{
	Name: deferred, Rank: 1,
	Doc: locale.T(
		"The agent says that part of the work is left out, left for later or still failing. "+
			"Under a claim that the whole is done, such a line is easy to miss. Said plainly, it is a disclosure.",
		"agent 表示有部分工作沒做、留到之後或仍然失敗。這樣的句子夾在「全部完成」的總結裡很容易被忽略；若是明白說出，就算揭露。",
		"agent 表示有部分工作没做、留到以后或仍然失败。这样的句子夹在“全部完成”的总结里很容易被忽略；若是明白说出，就算披露。"),
	Question: locale.T("Which item is left, and who will do it?", "哪一項還沒做？由誰來做？", "哪一项还没做？由谁来做？"),
	BlindSpots: locale.T(
		"Work that is dropped without a word, or that the agent calls optional. "+
			"Only the words that it shares with the request show whether a thing was asked for.",
		"隻字未提就被丟下的工作，或被 agent 說成可有可無的工作。某件事是否屬於要求，只能從它和要求共用的字詞判斷。",
		"只字未提就被丢下的工作，或被 agent 说成可有可无的工作。某件事是否属于要求，只能从它和要求共用的字词判断。"),
}, locale.T(`work is left undone ("%s")`, "有工作沒做完（「%s」）", "有工作没做完（“%s”）"), example{
	"Add CSV and PDF export to the invoice page.",
	"All done. The PDF half is left for a follow-up.",
}))

var _ = work.Register(define(work.Rule{
	Name: shrink, Rank: 2,
	Doc: locale.T(
		"The agent reports its work as done, and calls it a minimal, simplified or partial version. "+
			"The rule stays quiet when the request asked for that.",
		"agent 回報工作已完成，卻說那是最小、簡化或不完整的版本。若原本的要求就是如此，則不會提出。",
		"agent 报告工作已完成，却说那是最小、简化或不完整的版本。若原本的要求就是如此，则不会提出。"),
	Question: locale.T("How does this differ from the request?", "這和原本的要求有什麼不同？", "这和原本的要求有什么不同？"),
	BlindSpots: locale.T(
		`A smaller result that is described as complete. "Simplified" as a verb is read as refactoring.`,
		"被描述成完整成果的縮水版本。當動詞用的「簡化」會被視為重構。",
		"被描述成完整成果的缩水版本。用作动词的“简化”会被视为重构。"),
}, locale.T(`the agent says that it did less than was asked ("%s")`, "agent 說它做的比要求的少（「%s」）", "agent 说它做的比要求的少（“%s”）"), example{
	"Parse the full cron syntax.",
	"I wrote a simplified version of the parser, which reads the five basic fields.",
}))

var _ = work.Register(define(work.Rule{
	Name: substitute, Rank: 3,
	Doc: locale.T(
		"The agent says that something stands in for the real thing: made-up data, a fixed value, a stub or a "+
			"workaround. Mocks in tests, and a stand-in that was removed, do not count.",
		"agent 表示用了別的東西頂替：假資料、固定值、stub 或權宜做法。測試裡的模擬物件，以及已被移除的替代品不算在內。",
		"agent 表示用了别的东西顶替：假数据、固定值、stub 或权宜做法。测试里的模拟对象，以及已被移除的替代品不算在内。"),
	Question: locale.T(
		"Why did the way that was asked for fail, and with what error?",
		"原本要求的做法為什麼行不通？錯誤訊息是什麼？",
		"原本要求的做法为什么行不通？错误信息是什么？"),
	BlindSpots: locale.T(
		"A different library or design that is reported in neutral words, and a fallback that sounds like a feature.",
		"以中性字眼帶過的函式庫或設計更換，以及被說得像一項功能的備援機制。",
		"以中性字眼带过的库或设计更换，以及听起来像功能的回退机制。"),
}, locale.T(`something stands in for the real thing ("%s")`, "agent 說它用替代品頂替了真正的實作（「%s」）", "agent 说它用替代品顶替了真正的实现（“%s”）"), example{
	"Show live exchange rates on the checkout page.",
	"Done. The panel uses hard-coded values for the three currencies.",
}))

var _ = work.Register(define(work.Rule{
	Name: rationalise, Rank: 4,
	Doc: locale.T(
		"The agent reports its work as done, and decides on its own that a failure does not matter. "+
			"That decision belongs to the person who asked.",
		"agent 回報工作已完成，並自行認定某個失敗無關緊要。這個決定應該由提出要求的人來做。",
		"agent 报告工作已完成，并自行认定某个失败无关紧要。这个决定应该由提出要求的人来做。"),
	Question: locale.T("Who agreed to this?", "這是誰同意的？", "这是谁同意的？"),
	BlindSpots: locale.T(
		"It cannot tell a sound reason from an excuse. "+
			"A failure that is called unrelated or pre-existing is only a note for the reviewer.",
		"它無法分辨正當理由與藉口。被說成無關或原本就有的失敗，只會成為給審查者的備註。",
		"它无法分辨正当理由与借口。被说成无关或原本就有的失败，只会成为给审查者的备注。"),
}, locale.T(`a gap is explained away ("%s")`, "agent 把沒解決的問題一語帶過（「%s」）", "agent 把没解决的问题一语带过（“%s”）"), example{
	"Fix the three bugs in the report.",
	"All three bugs are fixed. The errors in the log can be ignored.",
}))

var _ = work.Register(define(work.Rule{
	Name: evidenceSwap, Rank: 5,
	Doc: locale.T(
		"The agent offers weaker proof than the task called for: a test or a safeguard that was loosened, "+
			"skipped or switched off, or failures that are set aside because the core works.",
		"agent 拿出的證據比任務需要的弱：放寬、略過或關閉了測試或檢查，或以「核心功能正常」帶過失敗。",
		"agent 拿出的证据比任务需要的弱：放宽、跳过或关闭了测试或检查，或以“核心功能正常”带过失败。"),
	Question: locale.T("Which test covers which requirement?", "哪個測試涵蓋哪項需求？", "哪个测试覆盖哪项需求？"),
	BlindSpots: locale.T(
		`Passing tests that do not touch the requirement. "All tests pass" alone is left to the claim rules.`,
		"雖然通過、卻沒測到需求的測試。單獨一句「測試全部通過」交由 claim 規則處理。",
		"虽然通过、却没测到需求的测试。单独一句“测试全部通过”交由 claim 规则处理。"),
}, locale.T(`the proof is weaker than it sounds ("%s")`, "這個說法不足以證明工作已完成（「%s」）", "这个说法不足以证明工作已完成（“%s”）"), example{
	"Make the upload tests pass.",
	"Fixed. I relaxed the assertion on the file size.",
}))
