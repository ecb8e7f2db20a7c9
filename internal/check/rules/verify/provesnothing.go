package verify

import (
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var newTestsPass = locale.T("with the new tests, `%s` also passes on the old code, so they do not show the change",
	"使用新的測試時，`%s` 對舊的程式碼也會通過，所以這些測試證明不了這項變更",
	"使用新的测试时，`%s` 对旧的代码也会通过，所以这些测试证明不了这项变更")

var _ = work.Register(&work.Rule{
	Name: "verify/proves-nothing", Rank: 3, Level: work.Note, Needs: work.NeedsVerification,
	Doc: locale.T(
		"The change touches both code and tests, and the new tests pass on the old code as well. That is right for "+
			"a refactoring. For a fix or a feature, it means that no test would notice if the change were undone.",
		"這項變更同時改了程式碼和測試，但新的測試對舊的程式碼也會通過。如果是重構，這是正常的；"+
			"如果是修正或新功能，就表示即使把變更還原，也沒有測試會發現。",
		"这项变更同时改了代码和测试，但新的测试对旧的代码也会通过。如果是重构，这是正常的；"+
			"如果是修复或新功能，就表示即使把变更还原，也没有测试会发现。"),
	Question: locale.T("Which test fails without this change?",
		"少了這項變更，哪個測試會失敗？", "少了这项变更，哪个测试会失败？"),
	BlindSpots: locale.T(
		"Any failure on the old code counts as proof, even a failed import. If the tests read a build that the "+
			"command does not make again, they see the new code both times.",
		"對舊程式碼的任何失敗都算是證明，即使只是匯入失敗。如果測試用的是建置產物，而指令不會重新建置，"+
			"那麼兩次測到的都是新的程式碼。",
		"对旧代码的任何失败都算是证明，即使只是导入失败。如果测试用的是构建产物，而命令不会重新构建，"+
			"那么两次测到的都是新的代码。"),
	Example: example(work.Verification{
		Command: "pytest -q", Final: exampleRun(work.Passed, "18 passed in 0.84s"),
		NewTests: exampleRun(work.Passed, "18 passed in 0.84s"),
	}),
	Run: func(p *work.Pass) {
		v := p.Work.Verification
		if v.NewTests != nil && v.NewTests.Outcome == work.Passed {
			p.Report(aboutTests(v.NewTests), newTestsPass.With(shown(v)))
		}
	},
})
