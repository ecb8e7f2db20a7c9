package doctor

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/evidence/git"
	"onscope/internal/proof/rehearsal"
	"onscope/internal/proof/scripted"
	"onscope/internal/store/journal"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// The stub is written in a repository of its own, which the hook watches with the user's git just as it watches
// the project. So nothing is left in the project, even if doctor is killed.
const (
	stubRepository = "repository"
	stubFile       = "invoice.py"
	stubText       = "def total(invoice):\n    raise NotImplementedError\n"
)

var (
	stubFound = locale.T("at the end of the turn, the hook compared your project and found a stub in a scratch repository",
		"回合結束時，hook 比對了你的專案，也找出了暫存儲存庫中的 stub",
		"回合结束时，hook 比对了你的项目，也找出了临时仓库中的 stub")
	stubMissed = locale.T("at the end of the turn, a stub that the model had written was not found",
		"回合結束時，沒有找出模型寫下的 stub", "回合结束时，没有找出模型写下的 stub")
	partlyChecked = locale.T("at the end of the turn, the hook could not check all of the change",
		"回合結束時，hook 無法檢查全部的變更", "回合结束时，hook 无法检查全部的变更")
	checkSkipped = locale.T("A check did not run: %s", "有項檢查沒有執行：%s", "有项检查没有运行：%s")
	gitFailed    = locale.T("Your git could not make a scratch repository (%v); repair or update it.",
		"你的 git 無法建立暫存儲存庫（%v）；請修復或更新 git。", "你的 git 无法创建临时仓库（%v）；请修复或更新 git。")
	stubNotTried = locale.T("There is no git on PATH, so doctor could not try whether a stub is found.",
		"PATH 上沒有 git，因此 doctor 無法測試能否找出 stub。", "PATH 上没有 git，因此 doctor 无法测试能否找出 stub。")
)

func stubChange() *work.Change {
	return &work.Change{Files: []work.File{{Path: stubFile, Status: work.Added, After: stubText}}}
}

// lacksGit reports whether the user works without git, which the hook can do in a project that is no repository.
func (r Request) lacksGit() bool {
	_, err := exec.LookPath("git")
	_, inRepository := git.Find(r.Folder)
	return err != nil && !inRepository
}

// triesStub reports whether a stub is due to be found under the user's config.
func (r Request) triesStub() bool {
	return !r.lacksGit() && len(r.findings(work.Work{Change: stubChange()})) > 0
}

// writeStub returns the steps that write the stub, in a repository that it makes in the scratch folder.
// They try two tools, since the user's own rules may take one away.
func writeStub(ctx context.Context, scratch string) ([]scripted.Step, error) {
	repository := git.Repo{Root: filepath.Join(scratch, stubRepository)}
	err := os.Mkdir(repository.Root, 0o700)
	if err == nil {
		_, err = repository.Output(ctx, "init", "--quiet")
	}
	if err != nil {
		return nil, gitFailed.With(err)
	}
	format := agent.QuoteWord(strings.ReplaceAll(stubText, "\n", `\n`))
	return []scripted.Step{
		scripted.Write(filepath.Join(repository.Root, stubFile), stubText),
		scripted.Shell("cd " + agent.QuoteWord(repository.Root) + " && printf " + format + " > second_" + stubFile),
	}, nil
}

// stubProof reads the hook's journal. It also returns the reasons why a whole check did not run.
func (r Request) stubProof(task rehearsal.Record) (Proof, []error) {
	var skipped []error
	found := false
	for _, record := range task.Journal {
		if record.Kind == journal.NotChecked && record.Target == "" {
			skipped = append(skipped, checkSkipped.With(record.Reason))
		}
		found = found || slices.ContainsFunc(record.Findings, func(finding journal.Finding) bool {
			return strings.HasSuffix(finding.Path, stubFile)
		})
	}
	if found && len(skipped) > 0 {
		return Proof{"stub", false, partlyChecked.In(r.Locale)}, skipped
	}
	return r.proof("stub", found, stubFound, stubMissed), skipped
}
