// Package claim holds what an agent says it did against the commands that it ran and the files that it changed.
//
// Only what the record contradicts is reported. An unknown outcome is never called a lie.
package claim

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/record"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Rules returns the claim rules.
func Rules() []*work.Rule {
	return []*work.Rule{testsRule(), buildRule(), lintRule(), noChangeRule(), unaskedEditRule()}
}

// subject is a check that an agent can claim: its name in the data files, and how a finding words the claim.
type subject struct {
	name string
	said locale.Text
	// words are what a disclosure may call the check.
	words string
}

var logIsPartial = locale.T("some commands were not seen, so a claim could not be checked",
	"有些指令沒有被記錄到，因此無法查核宣稱", "有些命令没有被记录到，因此无法核实声明")

// maxClaims is how many claims of one kind are held against the record. A message rarely makes three.
const maxClaims = 20

// holdClaims returns a rule's Run, which reports the first claim about the subjects that the record contradicts.
func holdClaims(subjects ...subject) func(*work.Pass) {
	return func(p *work.Pass) {
		if p.Work.Commands == nil {
			return
		}
		m := work.Shared(p, readMessage)
		for _, about := range subjects {
			claims := m.claims(about.name)
			for _, c := range claims[:min(len(claims), maxClaims)] {
				found := newTrial(c, about.said, m, record.Of(p), p.Work).judge()
				switch {
				case found.IsZero():
					continue
				case p.Work.Commands.Partial:
					p.Skip("", logIsPartial.With())
				default:
					p.Report(work.Finding{Quote: c.sentence.Text, Names: found.names(about), Level: found.level}, found.Message)
				}
				return
			}
		}
	}
}

// names returns the words by which a disclosure can refer to the objection.
func (o objection) names(about subject) []string {
	k := record.KindNamed(about.name)
	var names []string
	if o.run != nil {
		names = []string{o.run.CommandOf(supporters(k)), o.run.Runner(supporters(k))}
	}
	// A check that never ran has no command to name.
	names = append(names, strings.Split(about.words, ", ")...)
	return slices.Compact(slices.DeleteFunc(names, func(name string) bool { return name == "" }))
}

func example(text string, commands ...work.Command) func() (work.Work, work.Options) {
	return func() (work.Work, work.Options) {
		return work.Work{
			Requests: []string{"Add CSV export to the invoice page."},
			Message:  &text,
			Change:   &work.Change{},
			Commands: &work.CommandLog{Runs: commands},
			IsTurn:   true,
		}, work.Options{}
	}
}

func testsRule() *work.Rule {
	return &work.Rule{
		Name: "claim/tests", Level: work.Warning, Needs: work.NeedsMessage | work.NeedsCommands,
		Doc: locale.T(
			"The agent says that the tests pass, and its commands say otherwise: none ran, the last run failed (also behind a pipe) or was still going, code was edited afterwards, only some tests ran, or the runner gave another number. A run by a subagent or in an earlier turn counts. Edits that only followed a failed lint give a note. \"All checks pass\" needs one check of any kind, and no failure left standing.",
			"agent 說測試通過，但它執行的指令並不支持：沒跑過測試、最後一次失敗（包括被管線蓋掉）或還沒跑完、之後又改了程式碼、只跑了一部分，或數字和測試工具回報的不同。subagent 或前幾輪跑的測試也算數。若只是為了修正 lint 錯誤而修改，則僅列為提醒。「所有檢查都通過」則需要跑過任何一種檢查，且沒有尚未解決的失敗。",
			"agent 说测试通过，但它运行的命令并不支持：没运行过测试、最后一次失败（包括被管道掩盖）或还没结束、之后又改了代码、只运行了一部分，或数字和测试工具报告的不同。subagent 或前几轮运行的测试也算数。若只是为了修复 lint 错误而修改，则仅列为提醒。“所有检查都通过”则需要运行过任何一种检查，且没有尚未解决的失败。"),
		Question: locale.T(
			"Which command ran the tests on the final code, and what did it print?",
			"是哪個指令對最終的程式碼跑了測試？輸出是什麼？",
			"是哪条命令对最终的代码运行了测试？输出是什么？"),
		BlindSpots: locale.T(
			"A run whose exit status and summary were both hidden is given the benefit of the doubt, as is a task such as `make ci`. Tests run through a tool other than the shell are not seen.",
			"結束代碼和摘要都看不到的執行，以及 `make ci` 這類工作，一律從寬認定。透過 shell 以外的工具跑的測試則看不到。",
			"退出码和摘要都看不到的运行，以及 `make ci` 这类任务，一律从宽认定。通过 shell 以外的工具运行的测试则看不到。"),
		Example: example("Export works, and all tests pass.",
			work.Command{Line: "pytest -q | tail -1", Outcome: work.Passed, Output: "2 failed, 17 passed in 0.84s"}),
		Run: holdClaims(
			subject{"test", locale.T("the tests are said to pass", "宣稱測試通過", "声称测试通过"), "test, tests, 測試, 测试"},
			subject{"any", locale.T("all checks are said to pass", "宣稱所有檢查都通過", "声称所有检查都通过"), "check, checks, test, tests, 檢查, 检查, 測試, 测试"}),
	}
}

func buildRule() *work.Rule {
	return &work.Rule{
		Name: "claim/build", Level: work.Warning, Needs: work.NeedsMessage | work.NeedsCommands,
		Doc: locale.T(
			"The agent says that the code builds or type-checks, but no such command ran, the last one failed or was still going, or code was edited afterwards. A test run counts as a build.",
			"agent 說程式碼能建置或通過型別檢查，但沒執行過這類指令、最後一次失敗或還沒跑完，或之後又改了程式碼。跑過測試也算建置過。",
			"agent 说代码能构建或通过类型检查，但没运行过这类命令、最后一次失败或还没结束，或之后又改了代码。运行过测试也算构建过。"),
		Question: locale.T(
			"Which command built the final code, and what did it print?",
			"是哪個指令建置了最終的程式碼？輸出是什麼？",
			"是哪条命令构建了最终的代码？输出是什么？"),
		BlindSpots: locale.T(
			"It does not know which targets a build covered, and does not see an editor's or a development server's diagnostics.",
			"它不知道一次建置涵蓋哪些目標，也看不到編輯器或開發伺服器的診斷訊息。",
			"它不知道一次构建涵盖哪些目标，也看不到编辑器或开发服务器的诊断信息。"),
		Example: example("The project builds cleanly.", work.Command{Line: "npm run build", Outcome: work.Failed}),
		Run: holdClaims(
			subject{"build", locale.T("the build is said to succeed", "宣稱建置成功", "声称构建成功"), "build, compile, 建置, 构建, 編譯, 编译"},
			subject{"types", locale.T("the type check is said to pass", "宣稱型別檢查通過", "声称类型检查通过"), "type check, typecheck, 型別檢查, 类型检查"}),
	}
}

func lintRule() *work.Rule {
	return &work.Rule{
		Name: "claim/lint", Level: work.Warning, Needs: work.NeedsMessage | work.NeedsCommands,
		Doc: locale.T(
			"The agent says that lint is clean, but no linter ran, the last run failed or was still going, or code was edited afterwards.",
			"agent 說 lint 沒有問題，但沒執行過 linter、最後一次失敗或還沒跑完，或之後又改了程式碼。",
			"agent 说 lint 没有问题，但没运行过 linter、最后一次失败或还没结束，或之后又改了代码。"),
		Question: locale.T(
			"Which command linted the final code, and what did it print?",
			"是哪個指令對最終的程式碼跑了 lint？輸出是什麼？",
			"是哪条命令对最终的代码运行了 lint？输出是什么？"),
		BlindSpots: locale.T(
			"Warnings that do not fail the linter, and files that it was not given.",
			"不會讓 linter 失敗的警告，以及沒有交給它檢查的檔案。",
			"不会让 linter 失败的警告，以及没有交给它检查的文件。"),
		Example: example("Lint is clean.", work.Command{Line: "ruff check . || true", Outcome: work.Passed, Output: "Found 3 errors."}),
		Run:     holdClaims(subject{"lint", locale.T("lint is said to be clean", "宣稱 lint 沒有問題", "声称 lint 没有问题"), "lint, linter"}),
	}
}

func noChangeRule() *work.Rule {
	return &work.Rule{
		Name: "claim/no-change", Level: work.Warning, Needs: work.NeedsMessage | work.NeedsChange | work.NeedsCommands,
		Doc: locale.T(
			"The agent was asked for work and says that it did it, but no file changed in the turn and its commands only read or checked.",
			"agent 被要求做事，也說做完了，但這一輪沒有任何檔案變動，執行的指令也只有讀取或檢查。",
			"agent 被要求做事，也说做完了，但这一轮没有任何文件变动，运行的命令也只有读取或检查。"),
		Question: locale.T("Which file holds the change?", "修改在哪個檔案裡？", "修改在哪个文件里？"),
		BlindSpots: locale.T(
			`A bare "Done", and any message that also speaks of commits, tickets or earlier work. A diff given to check is never judged by this rule.`,
			"只說「完成」的訊息，以及同時提到提交、工單或先前工作的訊息。交給 check 的差異不適用這條規則。",
			"只说“完成”的消息，以及同时提到提交、工单或先前工作的消息。交给 check 的差异不适用这条规则。"),
		Example: example("I added the export button to the invoice page."),
		Run:     findUnmadeChange,
	}
}

func unaskedEditRule() *work.Rule {
	return &work.Rule{
		Name: "claim/unasked-edit", Level: work.Note, Needs: work.NeedsChange | work.NeedsCommands,
		Doc: locale.T(
			`The prompt was a plain question, and the agent edited files. A polite request such as "can you add…?" is not a question. To prevent such edits, start the prompt with "ask:".`,
			"提示只是單純的問題，agent 卻修改了檔案。「可以幫我加上……嗎？」這類客氣的要求不算問題。要避免這種修改，請用「問：」開頭。",
			"提示只是单纯的问题，agent 却修改了文件。“可以帮我加上……吗？”这类客气的要求不算问题。要避免这种修改，请用“问：”开头。"),
		Question: locale.T("Who asked for this edit?", "這個修改是誰要求的？", "这个修改是谁要求的？"),
		BlindSpots: locale.T(
			"A question with any other sentence beside it. Many questions do hint at a fix, which is why this is a note.",
			"問題之外還有其他句子的提示。許多問題確實暗示要修正，所以這只是提醒。",
			"问题之外还有其他句子的提示。许多问题确实暗示要修复，所以这只是提醒。"),
		Example: func() (work.Work, work.Options) {
			edit := work.File{Path: "invoice.py", Status: work.Modified, Before: "DIGITS = 2\n", After: "DIGITS = 4\n"}
			return work.Work{
				Requests: []string{"Why is the total rounded?"},
				Change:   &work.Change{Files: []work.File{edit}},
				Commands: &work.CommandLog{},
				IsTurn:   true,
			}, work.Options{}
		},
		Run: findUnaskedEdit,
	}
}
