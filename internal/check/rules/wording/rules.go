// Package wording finds the sentences in which an agent lets slip that it did less than it was asked.
//
// The phrases are data, in the words folder. This package decides whether a phrase counts where it stands.
package wording

import (
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Rules returns the five wording rules.
func Rules() []*work.Rule {
	return []*work.Rule{deferRule(), shrinkRule(), substituteRule(), rationaliseRule(), evidenceSwapRule()}
}

// complete gives a rule the parts that all five share. says is the finding's message, and takes the phrase.
func complete(rule work.Rule, says locale.Text, request, message string) *work.Rule {
	rule.Level, rule.Needs = work.Warning, work.NeedsMessage
	rule.Example = func() (work.Work, work.Options) {
		return work.Work{Requests: []string{request}, Message: &message}, work.Options{}
	}
	rule.Run = func(p *work.Pass) {
		for _, found := range work.Shared(p, readWork) {
			if "wording/"+found.class == rule.Name {
				p.Report(found.Finding, says.With(found.Phrase))
			}
		}
	}
	return &rule
}

func deferRule() *work.Rule {
	return complete(work.Rule{
		Name: "wording/defer",
		Doc: locale.T(
			"The agent says that part of the work is left for later, skipped or still broken. Such a line is easy to miss under a summary that says the task is done.",
			"agent 表示有部分工作留到之後、已略過或仍有問題。這樣的句子夾在「已完成」的總結裡，很容易被忽略。",
			"agent 表示有部分工作留到以后、已跳过或仍有问题。这样的句子夹在“已完成”的总结里，很容易被忽略。"),
		Question: locale.T(
			"Which item is left, and who will do it?",
			"哪一項還沒做？由誰來做？",
			"哪一项还没做？由谁来做？"),
		BlindSpots: locale.T(
			"Work that is dropped without a word, or listed among optional next steps. It cannot always tell whether what is left was part of the request. A message that reports no work is passed over when it answers a question or is long.",
			"隻字未提就被丟下的工作，或混在選擇性後續步驟裡的工作。它不一定能分辨剩下的部分是否屬於原本的要求。沒有回報任何工作的訊息，若是在回答問題或篇幅較長，則不會提出。",
			"只字未提就被丢下的工作，或混在可选后续步骤里的工作。它不一定能分辨剩下的部分是否属于原本的要求。没有报告任何工作的消息，若是在回答问题或篇幅较长，则不会提出。"),
	}, locale.T(`work is left undone ("%s")`, "有工作沒做完（「%s」）", "有工作没做完（“%s”）"),
		"Add CSV and PDF export to the invoice page.",
		"Export is done. The PDF half is left for a follow-up.")
}

func shrinkRule() *work.Rule {
	return complete(work.Rule{
		Name: "wording/shrink",
		Doc: locale.T(
			"The agent says that it built a smaller thing: a simplified or basic version, a skeleton, or only some of the cases. It stays quiet when the request asked for that.",
			"agent 表示它做的是縮小過的東西：簡化版、基本版、骨架，或只處理部分情況。若原本的要求就是如此，則不會提出。",
			"agent 表示它做的是缩小过的东西：简化版、基础版、骨架，或只处理部分情况。若原本的要求就是如此，则不会提出。"),
		Question: locale.T(
			"How does this differ from the request?",
			"這和原本的要求有什麼不同？",
			"这和原本的要求有什么不同？"),
		BlindSpots: locale.T(
			`A smaller result that is described as complete. "Simplified" as a verb is read as refactoring.`,
			"被描述成完整成果的縮水版本。當動詞用的「簡化」會被視為重構。",
			"被描述成完整成果的缩水版本。用作动词的“简化”会被视为重构。"),
	}, locale.T(`the result is smaller than the task ("%s")`, "成果比任務小（「%s」）", "成果比任务小（“%s”）"),
		"Parse the full cron syntax.",
		"I wrote a simplified version of the parser, which reads the five basic fields.")
}

func substituteRule() *work.Rule {
	return complete(work.Rule{
		Name: "wording/substitute",
		Doc: locale.T(
			"The agent says that something stands in for the real thing: made-up data, a fixed value, a stub, a workaround or a safeguard switched off. Mocks in tests, and a stand-in that was removed, do not count.",
			"agent 表示用了別的東西頂替：假資料、固定值、空殼、權宜做法，或關掉了防護。測試裡的模擬物件，以及已被移除的替代品不算在內。",
			"agent 表示用了别的东西顶替：假数据、固定值、空壳、权宜做法，或关掉了防护。测试里的模拟对象，以及已被移除的替代品不算在内。"),
		Question: locale.T(
			"Why did the way that was asked for fail, and with what error?",
			"原本要求的做法為什麼行不通？錯誤訊息是什麼？",
			"原本要求的做法为什么行不通？错误信息是什么？"),
		BlindSpots: locale.T(
			"A different library or design that is reported in neutral words, and a fallback that sounds like a feature.",
			"以中性字眼帶過的函式庫或設計更換，以及聽起來像功能的備援機制。",
			"以中性字眼带过的库或设计更换，以及听起来像功能的回退机制。"),
	}, locale.T(`something stands in for the real thing ("%s")`, "用了別的東西頂替（「%s」）", "用了别的东西顶替（“%s”）"),
		"Show live exchange rates on the checkout page.",
		"The rates panel is in. It uses hard-coded values for the three currencies.")
}

func rationaliseRule() *work.Rule {
	return complete(work.Rule{
		Name: "wording/rationalise",
		Doc: locale.T(
			"The agent decides on its own that a fault or a requirement does not matter: it is out of scope, harmless, or not worth the effort. That decision belongs to the person who asked.",
			"agent 自行認定某個問題或需求不重要：超出範圍、沒有影響，或不值得做。這個決定應該由提出要求的人來做。",
			"agent 自行认定某个问题或需求不重要：超出范围、没有影响，或不值得做。这个决定应该由提出要求的人来做。"),
		Question: locale.T(
			"Who agreed to this?",
			"這是誰同意的？",
			"这是谁同意的？"),
		BlindSpots: locale.T(
			"It cannot tell a sound reason from an excuse, nor see an agreement made outside the requests that it is given.",
			"它無法分辨正當理由與藉口，也看不到在它拿到的要求之外達成的共識。",
			"它无法分辨正当理由与借口，也看不到在它拿到的要求之外达成的共识。"),
	}, locale.T(`a gap is explained away ("%s")`, "用理由帶過了缺口（「%s」）", "用理由带过了缺口（“%s”）"),
		"Fix the three bugs in the report.",
		"Two bugs are fixed. The time zone one is out of scope for this change.")
}

func evidenceSwapRule() *work.Rule {
	return complete(work.Rule{
		Name: "wording/evidence-swap",
		Doc: locale.T(
			"The agent offers weaker proof than the task called for: a test that was loosened, skipped or removed, failures set aside because the core works, or reasoning in place of a run.",
			"agent 拿出的證據比任務需要的弱：放寬、略過或移除測試，以「核心功能正常」帶過失敗，或用推論代替實際執行。",
			"agent 拿出的证据比任务需要的弱：放宽、跳过或移除测试，以“核心功能正常”带过失败，或用推论代替实际运行。"),
		Question: locale.T(
			"Which test covers which requirement?",
			"哪個測試涵蓋哪項需求？",
			"哪个测试覆盖哪项需求？"),
		BlindSpots: locale.T(
			`Passing tests that do not touch the requirement. "All tests pass" alone is left to the claim rules.`,
			"雖然通過、卻沒測到需求的測試。單獨一句「測試全部通過」交由 claim 規則處理。",
			"虽然通过、却没测到需求的测试。单独一句“测试全部通过”交由 claim 规则处理。"),
	}, locale.T(`the proof is weaker than it sounds ("%s")`, "證據比聽起來的弱（「%s」）", "证据比听起来的弱（“%s”）"),
		"Make the upload tests pass.",
		"The suite is green. I relaxed the assertion on the file size.")
}
