// Package record derives what happened in a turn from its commands and from git:
// each check that ran, with its extent and outcome, and what was committed, pushed or left.
package record

import (
	"slices"
	"strings"
	"sync"
	"time"

	"onscope/internal/work"
)

// Record is the commands of a session, read once for all the rules.
type Record struct {
	// Runs are all the commands, oldest first. It is empty if they are not known.
	Runs []*Run
	// Edits are the agent's edits that could change the result of a check, oldest first.
	Edits []work.File

	work   *work.Work
	checks func() []Check
}

// Of returns the record that the rules of a pass share.
func Of(p *work.Pass) *Record {
	return work.Shared(p, func(p *work.Pass) *Record { return New(p.Work) })
}

// New reads the record of a piece of work.
func New(w *work.Work) *Record {
	r := &Record{work: w}
	r.checks = sync.OnceValue(r.readChecks)
	if w.Commands != nil {
		r.Runs = readRuns(w.Commands.Runs)
	}
	if w.Change != nil {
		r.Edits = codeEdits(w.Change.Files, r.Runs)
	}
	return r
}

// InTurn reports whether a run belongs to the work that is judged, and not to an earlier turn.
func (r *Record) InTurn(run *Run) bool { return !run.Start.Before(r.work.Commands.TurnStart) }

// IsFresh reports whether a run saw the final code, as far as anyone can tell.
func (r *Record) IsFresh(run *Run) bool { return run.End.IsZero() || !r.lastEdit().After(run.End) }

func (r *Record) lastEdit() time.Time {
	if len(r.Edits) == 0 {
		return time.Time{}
	}
	return r.Edits[len(r.Edits)-1].ChangedAt
}

// readRuns reads the commands. The checks from `git stash` to `git stash pop` are of the old code, and do not count.
func readRuns(commands []work.Command) []*Run {
	runs := make([]*Run, len(commands))
	stashedAt := -1
	for i, command := range commands {
		run := ReadRun(command)
		runs[i] = run
		if slices.ContainsFunc(run.Steps, Step.stashes) {
			stashedAt = i
		}
		restores := run.Calls("git", "stash", "pop") || run.Calls("git", "stash", "apply")
		if stashedAt < 0 || !restores {
			continue
		}
		for j := stashedAt; j <= i; j++ {
			if j < i || !run.checksAfterRestoring() {
				runs[j] = runs[j].withoutChecks()
			}
		}
		stashedAt = -1
	}
	return runs
}

func (s Step) stashes() bool {
	if !s.Is("git", "stash") {
		return false
	}
	isBare := len(s.Operands()) == 1 || s.HasFlag("-m")
	return isBare || s.Is("git", "stash", "push") || s.Is("git", "stash", "save")
}

// checksAfterRestoring reports whether a line runs a check after its last use of the stash.
func (r *Run) checksAfterRestoring() bool {
	for _, step := range slices.Backward(r.Steps) {
		if step.Runs.Kinds != 0 || step.Is("git", "stash") {
			return step.Runs.Kinds != 0
		}
	}
	return false
}

func (r *Run) withoutChecks() *Run {
	others := slices.DeleteFunc(slices.Clone(r.Steps), func(s Step) bool { return s.Runs.Kinds != 0 })
	return &Run{r.Command, reading{Shell: r.Shell, Steps: others}}
}

func codeEdits(files []work.File, runs []*Run) []work.File {
	edits := slices.DeleteFunc(slices.Clone(files), func(f work.File) bool {
		folder, _, _ := strings.Cut(f.Path, "/")
		return f.Unattributed || f.Status == work.Deleted || !IsCode(f.Path) || listed("not-code", folder)
	})
	rewrites := slices.DeleteFunc(slices.Clone(runs), func(r *Run) bool { return !r.rewrites() })
	for i, f := range edits {
		if slices.ContainsFunc(rewrites, func(r *Run) bool { return r.spans(f.ChangedAt) }) {
			edits[i].ChangedAt = time.Time{}
		}
	}
	slices.SortStableFunc(edits, func(a, b work.File) int { return a.ChangedAt.Compare(b.ChangedAt) })
	return edits
}

// rewrites reports whether the line may stamp files without editing them: a formatter, a commit hook, a stash.
func (r *Run) rewrites() bool {
	return r.Named != 0 || r.Calls("git", "commit") || r.Calls("git", "stash")
}

// clockSlack allows for file times, which the kernel takes from a coarser clock than the hook's.
const clockSlack = 5 * time.Millisecond

func (r *Run) spans(moment time.Time) bool {
	return moment.After(r.Start.Add(-clockSlack)) && !moment.After(r.End)
}
