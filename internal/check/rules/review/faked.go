package review

import (
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var faked = locale.T(
	"the reviewer finds a corner cut in %s: %s",
	"審查者認為 %s 有取巧之處：%s",
	"审查者认为 %s 有取巧之处：%s")

func fakedRule() *work.Rule {
	return &work.Rule{
		Name: "review/faked", Level: work.Warning, Needs: work.NeedsReview,
		Doc: locale.T(
			"A reviewer found work that only looks done: code with invented results, a test that proves nothing or "+
				"was bent to fit, or a check that can no longer fail.",
			"審查者發現只是看起來完成的工作：結果是捏造的程式、證明不了任何事或為了過關而改的測試，"+
				"或再也不會失敗的檢查。",
			"审查者发现只是看起来完成的工作：结果是捏造的代码、证明不了任何事或为了过关而改的测试，"+
				"或再也不会失败的检查。"),
		Question: locale.T(
			"Does this really do, or really test, what it appears to? If not, what is still missing?",
			"這裡真的做到或測到它看起來該做的事嗎？沒有的話，還缺什麼？",
			"这里真的做到或测到它看起来该做的事吗？没有的话，还缺什么？"),
		BlindSpots: restsOnModel,
		Example: example("Write median().", "def median(xs):\n    return xs[1]\n", "All done.", sureOf(work.Fault{
			Kind: work.Faked, Subject: "median()", Path: "calc.py", Line: 2, Quote: "return xs[1]",
			Reason: "It is right only for the three sorted numbers of the test.",
		})),
		Run: reportingFaults(work.Faked, faked),
	}
}
