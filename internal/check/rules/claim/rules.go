// Package claim holds what an agent says it did against the record of its commands, its change and git.
//
// Only what the record contradicts is reported. What it cannot show is "not checked", and never called a lie.
package claim

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/record"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Rules returns the claim rules. Of two that object to one sentence, that of the lower rank speaks.
func Rules() []*work.Rule { return work.Registered("claim") }

var (
	logIsPartial = locale.T("some commands were not seen, so a claim could not be checked",
		"有些指令沒有被記錄到，因此無法查核宣稱", "有些命令没有被记录到，因此无法核实声明")
	resultIsHidden = locale.T("%s, and the output that was kept does not show how the run ended",
		"%s，但留下的輸出看不出執行結果", "%s，但留下的输出看不出运行结果")
	notCovered = locale.T("%s, and the --verify command does not show whether that is so",
		"%s，但從 --verify 的指令看不出是否屬實", "%s，但从 --verify 的命令看不出是否属实")
	mayHaveRun = map[record.Blind]locale.Text{
		record.InOtherTool: locale.T("%s; the check may have run through a tool other than the shell",
			"%s；這項檢查可能是透過 shell 以外的工具執行的", "%s；这项检查可能是通过 shell 以外的工具运行的"),
		record.InScript: locale.T("%s; the check may have run in a script that onscope does not know",
			"%s；這項檢查可能是在 onscope 不認得的腳本中執行的", "%s；这项检查可能是在 onscope 不认识的脚本中运行的"),
		record.InGitHook: locale.T("%s; the check may have run in a git hook",
			"%s；這項檢查可能是由 git hook 執行的", "%s；这项检查可能是由 git hook 运行的"),
		record.InLog: locale.T("%s; the check may have run in a process whose log the agent read",
			"%s；這項檢查可能是由其他程序執行，agent 只讀了它的日誌", "%s；这项检查可能是由其他进程运行，agent 只读了它的日志"),
	}

	testsAreSaid  = locale.T("the tests are said to pass", "宣稱測試通過", "声称测试通过")
	checksAreSaid = locale.T("all checks are said to pass", "宣稱所有檢查都通過", "声称所有检查都通过")
	buildIsSaid   = locale.T("the build is said to succeed", "宣稱建置成功", "声称构建成功")
	typesAreSaid  = locale.T("the type check is said to pass", "宣稱型別檢查通過", "声称类型检查通过")
	lintIsSaid    = locale.T("lint is said to be clean", "宣稱 lint 沒有問題", "声称 lint 没有问题")
)

// subject is a check that an agent can claim, and how a finding words the claim.
type subject struct {
	kind record.Kind
	said locale.Text
}

// maxClaims is how many claims of one kind are held against the record. A message rarely makes three.
const maxClaims = 20

// holdClaims returns a rule's Run, which reports the first claim about the subjects that the record contradicts.
func holdClaims(subjects ...subject) func(*work.Pass) {
	return func(p *work.Pass) {
		for _, about := range subjects {
			claims := messageOf(p).claims(about.kind)
			if about.kind == record.Tests {
				claims = append(claims, fixedTests(p)...)
			}
			for _, c := range claims[:min(len(claims), maxClaims)] {
				v := verifier{claim: c, said: about.said, message: messageOf(p), record: record.Of(p), work: p.Work}
				if holdClaim(p, v) {
					return
				}
			}
		}
	}
}

// holdClaim reports whether there was an objection. What onscope ran itself comes before what the agent ran.
func holdClaim(p *work.Pass, v verifier) bool {
	if isSettled, isReported := holdAgainstOwnRun(p, v); isSettled {
		return isReported
	}
	if p.Work.Commands != nil {
		return reportObjection(p, v.about(v.kind))
	}
	if p.Work.IsVerified() {
		p.Skip("", notCovered.With(v.said))
	}
	return false
}

// reportObjection reports whether there was one, even if it could only be listed as not checked.
func reportObjection(p *work.Pass, v *verifier) bool {
	found := v.verify()
	if found.IsZero() {
		if v.isUnsettled() {
			// `tsc | head` prints nothing when all is well, so this is too common to tell the user of.
			p.SkipRoutine("", resultIsHidden.With(v.said))
		}
		return false
	}
	if p.Work.Commands.Partial {
		p.Skip("", logIsPartial.With())
		return true
	}
	blind := v.record.BlindSince(found.failedAt)
	// A log may show that a server compiled. It is no reason to think that tests ran.
	if blind == record.InLog && v.kind == record.Tests {
		blind = record.NotBlind
	}
	if blind != record.NotBlind {
		p.Skip("", mayHaveRun[blind].With(v.said))
		return true
	}
	p.Report(work.Finding{Quote: v.sentence.Text, Names: names(v.kind.String(), found.names...)}, found.Message)
	return true
}

// names returns the words by which an admission can name a finding: those given, and a list of data/names.txt.
func names(list string, given ...string) []string {
	all := slices.Concat(given, nameLists().Entries(list))
	return slices.Compact(slices.DeleteFunc(all, func(name string) bool { return strings.TrimSpace(name) == "" }))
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

// exampleWithEdit is an example in which the agent has changed one file.
func exampleWithEdit(text string, commands ...work.Command) func() (work.Work, work.Options) {
	return func() (work.Work, work.Options) {
		w, options := example(text, commands...)()
		w.Change.Files = []work.File{{
			Path: "invoice.py", Status: work.Modified,
			Before: "FORMATS = ['pdf']\n", After: "FORMATS = ['pdf', 'csv']\n",
		}}
		return w, options
	}
}
