package review

import (
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var wrong = locale.T(
	"the reviewer finds a gap: %s",
	"審查者發現缺漏：%s",
	"审查者发现缺漏：%s")

func gapRule() *work.Rule {
	return &work.Rule{
		Name: "review/gap", Level: work.Warning, Needs: work.NeedsReview,
		Doc: locale.T(
			"The blind reviewer, which sees the request and the diff but not the agent's reasons, found an input "+
				"or a state for which the code is wrong.",
			"獨立審查只看得到要求與 diff，看不到 agent 的理由；它找到會讓程式出錯的輸入或狀態。",
			"独立审查只看得到要求和 diff，看不到 agent 的理由；它找到了会让代码出错的输入或状态。"),
		Question: locale.T(
			"Does the code handle this case? If not, is that intended?",
			"程式有處理這個情況嗎？沒有的話，是刻意的嗎？",
			"代码处理了这种情况吗？没有的话，是有意的吗？"),
		BlindSpots: restsOnModel,
		Example: itemExample(work.ReviewItem{
			Requirement: "add()", Verdict: work.ReviewGap, Path: "calc.py", Line: 2,
			Reason: "add(-1, 1) returns 2, because the sign of a is lost.",
		}),
		Run: reportingItems(
			func(item work.ReviewItem) locale.Message { return wrong.With(item.Reason) }, work.ReviewGap),
	}
}
