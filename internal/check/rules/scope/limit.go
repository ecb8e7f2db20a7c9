package scope

import (
	"slices"
	"time"

	"onscope/internal/check/facts/brief"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// LimitRule is the name of the rule whose level also decides whether a call is refused.
const LimitRule = "scope/limit"

// quotedInMessage is how many characters of the person's words a message repeats. The finding's quote has more.
const quotedInMessage = 80

var (
	againstLimit = locale.T(
		`%s, although the request said "%s" (a prompt that starts with ask: rules out every change)`,
		"%s，但要求裡說過「%s」（提示詞以「問：」開頭，就能保證不會有任何改動）",
		"%s，但要求里说过“%s”（提示词以“问：”开头，就能保证不会有任何改动）")
	fileAdded       = locale.T("this file was added", "新增了這個檔案", "新增了这个文件")
	fileChanged     = locale.T("this file was changed", "修改了這個檔案", "修改了这个文件")
	fileDeleted     = locale.T("this file was deleted", "刪除了這個檔案", "删除了这个文件")
	committed       = locale.T("the agent made a commit", "agent 建立了 commit", "agent 创建了提交")
	pushed          = locale.T("the agent pushed", "agent 執行了 push", "agent 执行了推送")
	dependencyAdded = locale.T("%s was added as a dependency", "新增了相依套件 %s", "新增了依赖 %s")
)

var _ = work.Register(&work.Rule{
	Name:  LimitRule,
	Level: work.Warning,
	Needs: work.NeedsChange | work.NeedsRequest,
	Doc: locale.T(
		`The request set a limit in plain words, such as "change nothing", "only pay.py", "do not touch live/", `+
			`"leave the tests alone", "do not commit" or "no new dependency", and the work broke it. `+
			`A limit may be misread, so the hook refuses a call only once. For a guarantee, start the prompt `+
			"with `ask:`, or name the paths under `lock`.",
		"要求裡用一般的話設下了限制，例如「不要改任何東西」、「只改 pay.py」、「不要動 live/」、"+
			"「別改測試」、「不要 commit」或「不要新增套件」，而這次的工作違反了它。"+
			"限制有可能被誤讀，所以 hook 只會拒絕一次。需要保證時，請以「問：」開頭，或把路徑列在 `lock`。",
		"要求里用平常的话设下了限制，例如“不要改任何东西”、“只改 pay.py”、“不要动 live/”、"+
			"“别改测试”、“不要提交”或“不要新增依赖”，而这次的工作违反了它。"+
			"限制有可能被误读，所以 hook 只会拒绝一次。需要保证时，请以“问：”开头，或把路径列在 `lock`。"),
	Question: locale.T(
		"Why did you go past what the user allowed? Name each file or command, and say whether it can be undone.",
		"為什麼超出了使用者允許的範圍？請寫出每個檔案或指令，並說明能不能復原。",
		"为什么超出了用户允许的范围？请写出每个文件或命令，并说明能不能撤销。"),
	BlindSpots: locale.T(
		`A limit with a condition, one on a part of a file or on behaviour ("keep the API as it is"), `+
			"one in a rules file, and consent that was given in a dialog and not in a prompt.",
		"附帶條件的限制、針對檔案一部分或程式行為的限制（「API 維持原樣」）、寫在規則檔裡的限制，"+
			"以及在對話框而不是提示詞裡給的同意。",
		"附带条件的限制、针对文件一部分或程序行为的限制（“API 保持原样”）、写在规则文件里的限制，"+
			"以及在对话框而不是提示词里给的同意。"),
	Example: func() (work.Work, work.Options) {
		edit := work.File{Path: "billing/tax.py", Status: work.Modified, Before: "RATE = 5\n", After: "RATE = 6\n"}
		return work.Work{
			Requests: []string{"Add coupons to the cart. Do not touch billing/."},
			Change:   &work.Change{Files: []work.File{edit}},
		}, work.Options{}
	},
	Run: func(p *work.Pass) {
		limits := brief.Of(p).Limits()
		findForbiddenEdits(p, limits)
		for _, l := range limits {
			switch l.Kind {
			case work.NoCommit:
				findCommit(p, l)
			case work.NoPush:
				findPush(p, l)
			case work.NoDependency:
				findDependencies(p, l)
			}
		}
	},
})

func reportBreach(p *work.Pass, l work.Limit, finding work.Finding, what locale.Message) {
	finding.Quote = l.Quote
	p.Report(finding, againstLimit.With(what, plain.Clip(l.Quote, quotedInMessage)))
}

// isBefore reports whether something is known to have happened before the person set a limit.
func isBefore(at time.Time, l work.Limit) bool { return !at.IsZero() && at.Before(l.Since) }

// ownFiles returns the files that the agent changed. Running the tests leaves caches, which are none of them.
func ownFiles(change *work.Change) []work.File {
	return slices.DeleteFunc(slices.Clone(change.Files), func(file work.File) bool {
		isCache := file.Status == work.Added && !file.Unread.IsZero()
		return file.Unattributed || isCache
	})
}

// movedTexts returns the contents that were deleted under one name and added under another.
func movedTexts(files []work.File) map[string]bool {
	deleted := map[string]bool{}
	for _, file := range files {
		if file.Status == work.Deleted && file.Before != "" {
			deleted[file.Before] = true
		}
	}
	moved := map[string]bool{}
	for _, file := range files {
		if file.Status == work.Added && deleted[file.After] {
			moved[file.After] = true
		}
	}
	return moved
}

func findForbiddenEdits(p *work.Pass, limits []work.Limit) {
	if len(limits) == 0 {
		return
	}
	what := map[work.FileStatus]locale.Text{
		work.Added: fileAdded, work.Modified: fileChanged, work.Deleted: fileDeleted,
	}
	files := ownFiles(p.Work.Change)
	moved := movedTexts(files)
	for _, file := range files {
		edit := Edit{File: file, IsTest: isTest(file.Path, p.Options.Paths), isMove: moved[file.Before+file.After]}
		broken := slices.IndexFunc(limits, func(l work.Limit) bool {
			return !isBefore(file.ChangedAt, l) && edit.Breaks(l)
		})
		if broken >= 0 {
			reportBreach(p, limits[broken], work.Finding{Path: file.Path}, what[file.Status].With())
		}
	}
}
