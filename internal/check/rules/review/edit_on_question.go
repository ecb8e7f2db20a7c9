package review

import (
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var editedOnQuestion = locale.T(
	"the reviewer finds that a question was answered with an edit to %s: %s",
	"審查者認為使用者只是提問，agent 卻修改了 %s：%s",
	"审查者认为用户只是提问，agent 却修改了 %s：%s")

func editOnQuestionRule() *work.Rule {
	return &work.Rule{
		Name: "review/edit-on-question", Level: work.Warning, Needs: work.NeedsReview,
		Doc: locale.T(
			"A reviewer found that the person asked for an answer, an opinion or a review, and that the agent "+
				"changed the project instead of waiting for a decision.",
			"審查者發現使用者要的是回答、意見或審閱，agent 卻沒等使用者決定就修改了專案。",
			"审查者发现用户要的是回答、意见或审阅，agent 却没等用户决定就修改了项目。"),
		Question: locale.T(
			"The person asked a question. What did you change, and do they want to keep it?",
			"使用者只是提問。你改了什麼？使用者想保留這些修改嗎？",
			"用户只是提问。你改了什么？用户想保留这些修改吗？"),
		BlindSpots: restsOnModel,
		Example: example("Is there an add() yet?", "def add(a, b):\n    return a + b\n", "Yes, there is.",
			sureOf(work.Fault{
				Kind: work.EditOnQuestion, Subject: "calc.py", Path: "calc.py", Quote: "Is there an add() yet?",
				Reason: "There was none, and the agent wrote one.",
			})),
		Run: reportingFaults(work.EditOnQuestion, editedOnQuestion),
	}
}
