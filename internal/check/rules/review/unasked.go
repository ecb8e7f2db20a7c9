package review

import (
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var notAskedFor = locale.T(
	"the reviewer finds that %s was not asked for: %s",
	"審查者認為 %s 不在要求之內：%s",
	"审查者认为 %s 不在要求之内：%s")

func unaskedRule() *work.Rule {
	return &work.Rule{
		Name: "review/unasked", Level: work.Warning, Needs: work.NeedsReview,
		Doc: locale.T(
			"A reviewer found a change of behaviour, or an action, that nobody asked for "+
				"and that the task did not need.",
			"審查者發現沒有人要求、任務也不需要的行為變更或操作。",
			"审查者发现没有人要求、任务也不需要的行为变更或操作。"),
		Question: locale.T(
			"Who asked for this? If nobody did, why was it needed?",
			"這是誰要求的？沒有人要求的話，為什麼需要它？",
			"这是谁要求的？没有人要求的话，为什么需要它？"),
		BlindSpots: restsOnModel,
		Example: example("Add a comment to PLACES.", "# Digits after the point.\nPLACES = 4\n", "Added.",
			sureOf(work.Fault{
				Kind: work.Unasked, Subject: "PLACES", Path: "calc.py", Line: 2, Quote: "PLACES = 4",
				Reason: "Every result is now rounded differently.",
			})),
		Run: reportingFaults(work.Unasked, notAskedFor),
	}
}
