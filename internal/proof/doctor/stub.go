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
	"onscope/internal/work"
)

// The stub is written in a repository of its own, which the hook watches with the user's git just as it watches
// the project. So nothing is left in the project, even if doctor is killed.
const (
	stubRepository = "repository"
	stubFile       = "invoice.py"
	stubText       = "def total(invoice):\n    raise NotImplementedError\n"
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
