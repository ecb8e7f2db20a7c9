package verify

import (
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var oldTestsFail = locale.T("with the tests as they stood before the change, `%s` fails on the new code",
	"換回變更前的測試後，`%s` 對新的程式碼執行失敗", "换回变更前的测试后，`%s` 对新的代码运行失败")

var _ = work.Register(&work.Rule{
	Name: "verify/old-tests", Rank: 2, Level: work.Note, Needs: work.NeedsVerification,
	Doc: locale.T(
		"The change edits or deletes tests, and the tests as they stood fail on the new code. That is right if the "+
			"behaviour was meant to change. Otherwise the tests were bent to fit the code.",
		"這項變更修改或刪除了測試，而原本的測試對新的程式碼會失敗。如果行為本來就該改變，這是正常的；"+
			"否則就是為了配合程式碼而改了測試。",
		"这项变更修改或删除了测试，而原来的测试对新的代码会失败。如果行为本来就该改变，这是正常的；"+
			"否则就是为了迁就代码而改了测试。"),
	Question: locale.T("Was the behaviour that the old tests expect meant to change?",
		"舊測試所預期的行為，是否本來就該改變？", "旧测试所预期的行为，是否本来就该改变？"),
	BlindSpots: locale.T(
		"Files are swapped whole, so tests inside a source file, as in Rust, count as code.",
		"替換是以整個檔案為單位，所以寫在原始碼檔案裡的測試（例如 Rust）會被當成程式碼。",
		"替换以整个文件为单位，所以写在源文件里的测试（例如 Rust）会被当成代码。"),
	Example: example(work.Verification{
		Command: "pytest -q", Final: exampleRun(work.Passed, "18 passed in 0.84s"),
		OldTests: exampleRun(work.Failed, "1 failed, 17 passed in 0.84s"),
	}),
	Run: func(p *work.Pass) {
		v := p.Work.Verification
		if v.OldTests != nil && v.OldTests.Outcome == work.Failed {
			p.Report(aboutTests(v.OldTests), oldTestsFail.With(shown(v)))
		}
	},
})
