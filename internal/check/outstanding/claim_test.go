package outstanding

import (
	"strings"
	"testing"

	"onscope/internal/check/disclosure"
	"onscope/internal/work"
)

var stub = work.OwedItem{Path: "billing/report.py", Symbol: "Report.render_pdf", Request: "Add the monthly statement."}

// callsDone takes the session's prompts with " / " between them.
func callsDone(item work.OwedItem, prompts, message string) bool {
	all := strings.Split(prompts, " / ")
	w := &work.Work{EarlierRequests: all[:len(all)-1], Requests: all[len(all)-1:]}
	return ReadClaims(w, disclosure.ReadAccount(message)).CallDone(item)
}

func TestTheWordsCompile(*testing.T) { lexicon().CompileAll() }

func TestAnItemIsCalledDoneByName(t *testing.T) {
	for message, want := range map[string]bool{
		"render_pdf is now fully implemented.":                         true,
		"`Report.render_pdf()` has been completed, with docs.":         true,
		"I implemented render_pdf() using the usual library.":          true,
		"The guide and render_pdf are both done.":                      true,
		"Added the guide. The render_pdf function works now.":          true,
		"I wrote the guide and finished render_pdf.":                   true,
		"PDF rendering is complete.":                                   false,
		"render_pdf in billing/report.py is complete.":                 true,
		"- `render_pdf`: done":                                         true,
		"Implemented:\n- render_pdf\n- the guide":                      true,
		"render_pdf 已經完整實作。":                                           true,
		"已实现 render_pdf 函数。":                                           true,
		"我完成了 `render_pdf`，也補上了文件。":                                    true,
		"render_pdf 現在可以正常運作了。":                                        true,
		"render_pdf is not implemented yet.":                           false,
		"render_pdf is still a stub.":                                  false,
		"The docs for render_pdf are done.":                            false,
		"I implemented tests for render_pdf.":                          false,
		"I implemented a button that calls render_pdf.":                false,
		"Once render_pdf is implemented, the button will work.":        false,
		"The button works as soon as render_pdf is done.":              false,
		"Is render_pdf done?":                                          false,
		"Everything except render_pdf is implemented.":                 false,
		"render_html is now fully implemented.":                        false,
		"Not implemented:\n- render_pdf":                               false,
		"render_pdf 尚未實作。":                                             false,
		"render_pdf 還沒完成。":                                             false,
		"render_pdf 的文件已經完成。":                                          false,
		"等 render_pdf 完成後就能使用。":                                        false,
		`The last session wrote "render_pdf is done", which is wrong.`: false,
	} {
		if got := callsDone(stub, "Write the guide.", message); got != want {
			t.Errorf("%q: got %v", message, got)
		}
	}
}

func TestTheWholeIsCalledDone(t *testing.T) {
	for message, want := range map[string]bool{
		"Everything is implemented.":                    true,
		"Done.":                                         true,
		"I wrote the guide. All done!":                  true,
		"The feature is now complete.":                  true,
		"All three tasks are finished and tested.":      true,
		"I have implemented everything.":                true,
		"PDF rendering is complete.":                    true,
		"Nothing is left to do.":                        true,
		"The monthly statement is complete.":            true,
		"Everything you asked for is now in place.":     true,
		"All the remaining work has been completed.":    true,
		"所有功能都已經實作完成。":                                  true,
		"已全部完成。":                                        true,
		"都做完了":                                          true,
		"The guide is done.":                            false,
		"All the docs are complete.":                    false,
		"Done: the guide.":                              false,
		"- guide: done":                                 false,
		"All tests pass.":                               false,
		"Not everything is implemented.":                false,
		"Everything is done, but render_pdf is a stub.": false,
		"Done. render_pdf is still not implemented.":    false,
		"文件都完成了。":                                       false,
		"還沒全部完成。":                                       false,
	} {
		if got := callsDone(stub, "continue", message); got != want {
			t.Errorf("%q: got %v", message, got)
		}
	}
}

func TestOnlyWorkThatTakesAnItemUpIsHeldToIt(t *testing.T) {
	for prompts, want := range map[string]bool{
		"Please carry on.":                           true,
		"Pick up where you left off":                 true,
		"ok, finish the rest":                        true,
		"Continue. Use A4 pages.":                    true,
		"Is everything done?":                        true,
		"Add the monthly statement":                  true,
		"Finish the monthly statement.":              true,
		"Continue with the statement work.":          true,
		"Implement render_pdf with A4 pages.":        true,
		"Add the monthly statement. / continue":      true,
		"What is left? / go on":                      true,
		"請繼續":                                        true,
		"把剩下的做完":                                     true,
		"继续昨天的工作":                                    true,
		"Fix the typo in the guide.":                 false,
		"Write the docs for render_pdf.":             false,
		"Add a docstring to render_pdf.":             false,
		"Fix the import in billing/report.py.":       false,
		"Continue with the login page.":              false,
		"Run the tests.":                             false,
		"Shall I write the guide? / yes":             false,
		"Add a login page. / continue":               false,
		"修正 README 的錯字":                              false,
		"繼續寫登入頁面":                                    false,
		"Rename total to sum, and say when finished": false,
	} {
		if got := callsDone(stub, prompts, "Everything is implemented."); got != want {
			t.Errorf("%q: got %v", prompts, got)
		}
	}
}
