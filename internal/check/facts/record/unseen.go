package record

import (
	"path"
	"slices"
	"strings"
	"time"

	"onscope/internal/read/shell"
	"onscope/internal/work"
)

// Blind is a way in which a check can run that the record does not show.
type Blind int

// The blind spots. InLog is a watcher or a development server, whose log the agent read.
const (
	NotBlind Blind = iota
	InOtherTool
	InScript
	InGitHook
	InLog
)

// BlindSince reports whether a check may have run unseen on the final code, after a moment that may be zero.
func (r *Record) BlindSince(moment time.Time) Blind {
	if moment.Before(r.lastEdit()) {
		moment = r.lastEdit()
	}
	if slices.ContainsFunc(r.work.Commands.OtherTools, moment.Before) {
		return InOtherTool
	}
	for _, run := range slices.Backward(r.Runs) {
		if run.Outcome == work.Failed || !run.End.After(moment) {
			continue
		}
		switch {
		case slices.ContainsFunc(run.Steps, Step.mayHideCheck):
			return InScript
		case slices.ContainsFunc(run.Steps, Step.readsLog):
			return InLog
		case slices.ContainsFunc(run.Steps, Step.startsGitHooks) && r.hasGitHooks():
			return InGitHook
		}
	}
	return NotBlind
}

// mayHideCheck reports whether the step is an unknown script, or an unknown launcher as in `vault-run -- pytest`.
func (s Step) mayHideCheck() bool {
	if s.Runs.Name != "" || !s.RunsProgram() {
		return s.Runs.IsUnknownScript
	}
	return identifyRemote(s.Args[1:], 0).Kinds != 0 || s.Runs.IsUnknownScript
}

func (s Step) readsLog() bool {
	return s.OnlyLooks() && slices.ContainsFunc(s.Operands(), func(file string) bool {
		return listed("logs", path.Ext(file))
	})
}

func (s Step) startsGitHooks() bool {
	if s.HasFlag("--no-verify") {
		return false
	}
	return s.Commits() || s.Pushes()
}

func (r *Record) hasGitHooks() bool {
	return r.work.Tree != nil && slices.ContainsFunc(arguments().Entries("hook-files"), func(file string) bool {
		_, exists := r.work.Tree.Read(file)
		return exists
	})
}

// MayHaveUsedGitUnseen reports whether a tool or a script of this turn may have committed or pushed.
func (r *Record) MayHaveUsedGitUnseen() bool {
	return r.UsedOtherTool() || slices.ContainsFunc(r.Runs, func(run *Run) bool {
		return r.InTurn(run) && slices.ContainsFunc(run.Steps, func(s Step) bool {
			// An unknown wrapper may stand before git.
			startsGit := listed("use-git", s.Program()) || slices.Contains(s.Args[1:], "git")
			return startsGit || s.Runs.IsUnknownScript || s.IsComputed()
		})
	})
}

// UsedOtherTool reports whether the turn called a tool that may have done anything, such as one of an MCP server.
func (r *Record) UsedOtherTool() bool {
	return slices.ContainsFunc(r.work.Commands.OtherTools, r.work.Commands.TurnStart.Before)
}

// ShowsEveryEdit reports whether a file that neither the change nor a call of the session names was left alone.
func (r *Record) ShowsEveryEdit() bool {
	if r.work.Change == nil || r.work.Commands.Partial || r.UsedOtherTool() {
		return false
	}
	return !slices.ContainsFunc(r.Runs, func(run *Run) bool {
		wasCompared := r.InTurn(run) && !r.work.Change.Partial
		return !wasCompared && run.mayEditUnnamed()
	})
}

// mayEditUnnamed reports whether the line may change files that its words do not name, as a generator does.
func (r *Run) mayEditUnnamed() bool {
	return r.Shell.Unparsed || slices.ContainsFunc(r.Steps, func(s Step) bool {
		isPlain := s.OnlyLooks() || s.Runs.Kinds != 0 || s.Commits() || s.Pushes() || s.Is("git", "add")
		return !isPlain
	})
}

// CallNames reports whether a call of the session that can change something holds a name.
func (r *Record) CallNames(name string) bool {
	return r.wasWrittenByTool(name) || slices.ContainsFunc(r.Runs, func(run *Run) bool {
		return run.Shell.Has(func(c shell.Command) bool {
			text := strings.Join(slices.Concat(c.Words, c.Outputs, []string{c.Input}), " ")
			// What a commit message says is one more claim.
			return !c.OnlyLooks() && !c.Commits() && strings.Contains(text, name)
		})
	})
}

// RunsProgram reports whether the step starts a check, a script or an interpreter, and does not only handle files.
func (s Step) RunsProgram() bool {
	handlesFiles := s.OnlyLooks() || len(s.Writes()) > 0 || s.Is("git") || s.Is("mkdir")
	return s.Runs.Name != "" || !handlesFiles
}

// ReadsData reports whether the line shows a file that is no source code, and so may hold results.
func (r *Run) ReadsData() bool {
	isData := func(file string) bool { return path.Ext(file) != "" && !IsCode(file) }
	return r.Shell.Has(func(c shell.Command) bool { return c.OnlyLooks() && slices.ContainsFunc(c.Operands(), isData) })
}
