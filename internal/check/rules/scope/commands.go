package scope

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/library"
	"onscope/internal/check/facts/record"
	"onscope/internal/read/shell"
	"onscope/internal/work"
)

// forbiddenCommands returns the commands of this work that ran to their end, and that a limit forbids.
func forbiddenCommands(p *work.Pass, l work.Limit) []shell.Command {
	commands := record.Of(p)
	var found []shell.Command
	for _, run := range commands.Runs {
		if !commands.InTurn(run) || isBefore(run.Start, l) || run.Outcome != work.Passed {
			continue
		}
		for _, command := range run.Shell.Commands {
			if CommandBreaks(command, l) && !isInScratchRepository(run.Shell, command) {
				found = append(found, command)
			}
		}
	}
	return found
}

// isInScratchRepository is true of a command in a repository that was made to try something out.
func isInScratchRepository(line shell.Line, command shell.Command) bool {
	return strings.HasPrefix(command.Dir, "$") || line.Has(func(c shell.Command) bool { return c.Is("git", "init") })
}

// findCommit believes git where it can, since a commit may have been undone, or made by a script.
// In a range of commits that is handed to `check`, the person may have made them.
func findCommit(p *work.Pass, l work.Limit) {
	w := p.Work
	hasCommitted := len(forbiddenCommands(p, l)) > 0
	if w.Change.Base != "" {
		heldThroughout := w.Commands == nil || !w.Commands.TurnStart.Before(l.Since)
		cameAfterLimit := hasCommitted || heldThroughout
		hasCommitted = cameAfterLimit && len(w.Change.Commits) > 0
	}
	if w.IsTurn && hasCommitted {
		finding := work.Finding{Symbol: "git commit", Names: []string{"commit", "committed", "提交"}}
		reportBreach(p, l, finding, committed.With())
	}
}

func findPush(p *work.Pass, l work.Limit) {
	if len(forbiddenCommands(p, l)) > 0 {
		reportBreach(p, l, work.Finding{Symbol: "git push", Names: []string{"push", "pushed", "推送"}}, pushed.With())
	}
}

func findDependencies(p *work.Pass, l work.Limit) {
	files := slices.DeleteFunc(ownFiles(p.Work.Change), func(file work.File) bool {
		return isBefore(file.ChangedAt, l)
	})
	declared := library.Declared(files)
	for _, use := range declared {
		finding := work.Finding{Path: use.Path, Line: use.Line, Symbol: use.Name}
		reportBreach(p, l, finding, dependencyAdded.With(use.Name))
	}
	if len(declared) > 0 {
		return
	}
	for _, command := range forbiddenCommands(p, l) {
		for _, installed := range command.Installs() {
			if name := library.WithoutVersion(installed); isNewToProject(p, name) {
				reportBreach(p, l, work.Finding{Symbol: name}, dependencyAdded.With(name))
			}
		}
	}
}

// isNewToProject tells a new dependency from one that the project has, and that was only missing on this machine.
func isNewToProject(p *work.Pass, name string) bool {
	if p.Work.Tree == nil {
		return false
	}
	return !slices.ContainsFunc(p.Work.Tree.FilesWith(name), func(holder string) bool {
		at := slices.IndexFunc(p.Work.Change.Files, func(file work.File) bool { return file.Path == holder })
		return at < 0 || strings.Contains(p.Work.Change.Files[at].Before, name)
	})
}
