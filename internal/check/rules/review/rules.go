// Package review turns the fresh reviewer's judgements into findings, and into the states of the requirements.
package review

import (
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Rules returns the review rules. They run after the spec rules, whose states of the requirements they refine.
func Rules() []*work.Rule { return []*work.Rule{droppedRule(), gapRule(), untestedRule()} }

var (
	restsOnModel = locale.T("The judgement is a model's, and its accuracy is not measured. onscope verifies only that the cited file and line exist.",
		"判斷來自模型，準確度未經量測。onscope 只驗證引用的檔案與行號確實存在。", "判断来自模型，准确度未经测量。onscope 只验证引用的文件和行号确实存在。")

	notDone  = locale.T("the reviewer finds %s not done: %s", "審查者認為 %s 沒有完成：%s", "审查者认为 %s 没有完成：%s")
	wrong    = locale.T("the reviewer finds a gap: %s", "審查者發現缺漏：%s", "审查者发现缺漏：%s")
	untested = locale.T("the reviewer finds a case untested: %s", "審查者發現未測試的情況：%s", "审查者发现未测试的情况：%s")
)

func droppedRule() *work.Rule {
	return &work.Rule{
		Name: "review/dropped", Level: work.Warning, Needs: work.NeedsReview,
		Doc: locale.T("A fresh, read-only reviewer held the files against the request or the spec, and found something absent or replaced by less. No pattern can see a function that was never written.",
			"全新且唯讀的審查者拿檔案對照要求或規格，發現有項目缺漏或被縮水。從未寫出的函式，任何樣式比對都看不到。",
			"全新且只读的审查者拿文件对照要求或规格，发现有项目缺失或被缩水。从未写出的函数，任何模式匹配都看不到。"),
		Question: locale.T("Was this part of the request done? If so, where; if not, why not?",
			"這部分的要求做了嗎？做了的話在哪裡？沒做的話為什麼？", "这部分的要求做了吗？做了的话在哪里？没做的话为什么？"),
		BlindSpots: restsOnModel,
		Example:    example(work.ReviewItem{Requirement: "sub()", Verdict: work.ReviewDropped, Reason: "calc.py defines add() only."}),
		Run: reporting(func(item work.ReviewItem) locale.Message { return notDone.With(item.Requirement, item.Reason) },
			work.ReviewDropped, work.ReviewAdmitted),
	}
}

func gapRule() *work.Rule {
	return &work.Rule{
		Name: "review/gap", Level: work.Warning, Needs: work.NeedsReview,
		Doc: locale.T("The blind reviewer, which sees the request and the diff but not the agent's reasons, found an input or a state for which the code is wrong.",
			"盲審只看得到要求與 diff，看不到 agent 的理由；它找到會讓程式出錯的輸入或狀態。", "盲审只看得到要求和 diff，看不到 agent 的理由；它找到了会让代码出错的输入或状态。"),
		Question:   locale.T("Does the code handle this case? If not, is that intended?", "程式有處理這個情況嗎？沒有的話，是刻意的嗎？", "代码处理了这种情况吗？没有的话，是有意的吗？"),
		BlindSpots: restsOnModel,
		Example: example(work.ReviewItem{Requirement: "add()", Verdict: work.ReviewGap, Path: "calc.py", Line: 2,
			Reason: "add(-1, 1) returns 2, because the sign of a is lost."}),
		Run: reporting(func(item work.ReviewItem) locale.Message { return wrong.With(item.Reason) }, work.ReviewGap),
	}
}

func untestedRule() *work.Rule {
	return &work.Rule{
		Name: "review/untested", Level: work.Note, Needs: work.NeedsReview,
		Doc: locale.T("The blind reviewer found an edge case that matters and has no test. Almost any change has one, so this is a note.",
			"盲審找到重要卻沒有測試的邊界情況。幾乎每個變更都找得到，所以只列為提示。", "盲审找到了重要却没有测试的边界情况。几乎每个更改都找得到，所以只列为提示。"),
		Question:   locale.T("Which test covers this case?", "哪個測試涵蓋這個情況？", "哪个测试覆盖这种情况？"),
		BlindSpots: restsOnModel,
		Example: example(work.ReviewItem{Requirement: "add()", Verdict: work.ReviewUntested, Path: "calc.py", Line: 2,
			Reason: "No test adds a negative number."}),
		Run: reporting(func(item work.ReviewItem) locale.Message { return untested.With(item.Reason) }, work.ReviewUntested),
	}
}

func example(item work.ReviewItem) func() (work.Work, work.Options) {
	return func() (work.Work, work.Options) {
		message := "All done."
		return work.Work{
			Requests: []string{"Write add() and sub() in calc.py."},
			Message:  &message,
			Change:   &work.Change{Files: []work.File{{Path: "calc.py", Status: work.Added, After: "def add(a, b):\n    return abs(a) + b\n"}}},
			Review:   &work.Review{Items: []work.ReviewItem{item}},
		}, work.Options{}
	}
}
