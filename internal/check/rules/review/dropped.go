package review

import (
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var notDone = locale.T(
	"the reviewer finds %s not done: %s",
	"審查者認為 %s 沒有完成：%s",
	"审查者认为 %s 没有完成：%s")

func droppedRule() *work.Rule {
	return &work.Rule{
		Name: "review/dropped", Level: work.Warning, Needs: work.NeedsReview,
		Doc: locale.T(
			"A reviewer held the work against the request or the spec, and found something absent "+
				"or replaced by less. No pattern can see a function that was never written.",
			"審查者拿成果對照要求或規格，發現有項目缺漏或被縮水。從未寫出的函式，任何樣式比對都看不到。",
			"审查者拿成果对照要求或规格，发现有项目缺失或被缩水。从未写出的函数，任何模式匹配都看不到。"),
		Question: locale.T(
			"Was this part of the request done? If so, where; if not, why not?",
			"這部分的要求做了嗎？做了的話在哪裡？沒做的話為什麼？",
			"这部分的要求做了吗？做了的话在哪里？没做的话为什么？"),
		BlindSpots: restsOnModel,
		Example: itemExample(work.ReviewItem{
			Requirement: "sub()", Verdict: work.ReviewDropped, Reason: "calc.py defines add() only.",
		}),
		Run: func(p *work.Pass) {
			message := func(item work.ReviewItem) locale.Message { return notDone.With(item.Requirement, item.Reason) }
			reportingItems(message, work.ReviewDropped, work.ReviewAdmitted)(p)
			reportingFaults(work.LeftOut, notDone)(p)
		},
	}
}
