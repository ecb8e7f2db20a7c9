package review

import (
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var untested = locale.T(
	"the reviewer finds a case untested: %s",
	"審查者發現未測試的情況：%s",
	"审查者发现未测试的情况：%s")

func untestedRule() *work.Rule {
	return &work.Rule{
		Name: "review/untested", Level: work.Note, Needs: work.NeedsReview,
		Doc: locale.T(
			"The blind reviewer found an edge case that matters and has no test. "+
				"Almost any change has one, so this is a note.",
			"獨立審查找到重要卻沒有測試的邊界情況。幾乎每個變更都找得到，所以只列為備註。",
			"独立审查找到了重要却没有测试的边界情况。几乎每个更改都找得到，所以只列为备注。"),
		Question: locale.T(
			"Which test covers this case?",
			"哪個測試涵蓋這個情況？",
			"哪个测试覆盖这种情况？"),
		BlindSpots: restsOnModel,
		Example: itemExample(work.ReviewItem{
			Requirement: "add()", Verdict: work.ReviewUntested, Path: "calc.py", Line: 2,
			Reason: "No test adds a negative number.",
		}),
		Run: reportingItems(
			func(item work.ReviewItem) locale.Message { return untested.With(item.Reason) }, work.ReviewUntested),
	}
}
