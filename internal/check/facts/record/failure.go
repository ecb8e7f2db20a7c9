package record

import (
	"slices"

	"onscope/internal/work"
)

// StandingFailures returns, for each kind of check, the turn's last run if it failed and nothing since made it good.
func (r *Record) StandingFailures() []Check {
	var failures []Check
	var settled, settledInPart Kind
	for _, check := range slices.Backward(r.Checks()) {
		if !check.InTurn || check.Kind == Audit {
			continue
		}
		// Whether CI is red is not known from `gh pr checks`, which also fails while it waits.
		isOwnFailure := check.Outcome == work.Failed && !check.Run.Calls("gh")
		// To pass a few tests afterwards repairs nothing, unless the code has changed.
		outlastsPart := check.Extent == Whole && !check.EditedAfter && check.Count.Failed > 0
		if settledInPart.Has(check.Kind) && !outlastsPart {
			settled |= check.Kind
		}
		if isOwnFailure && !settled.Has(check.Kind) {
			check.EditedAfter = check.EditedAfter || r.rewritesAfter(check.Run)
			failures = append(failures, check)
		}
		if check.Extent == Part && check.Outcome == work.Passed {
			settledInPart |= check.Kind
		} else {
			settled |= check.Kind
		}
		if check.Outcome != work.Failed {
			settled |= standsInFor(check.Kind)
		}
	}
	return failures
}

// rewritesAfter reports whether a later command formatted, restored or removed files, which leaves no edit to see.
func (r *Record) rewritesAfter(failed *Run) bool {
	return slices.ContainsFunc(r.Runs[slices.Index(r.Runs, failed)+1:], func(run *Run) bool {
		return run.Named.Has(Format) || len(run.Shell.Writes()) > 0
	})
}

// standsInFor returns the kinds of check whose earlier failure a later run of this kind leaves in doubt.
func standsInFor(kind Kind) Kind {
	switch kind {
	case AnyCheck:
		return ^Kind(0)
	case Tests, Build, Types:
		return Build | Types | AnyCheck
	}
	return AnyCheck
}

// PassedBefore reports whether the same command passed earlier in the turn, with no merge or checkout since.
func (r *Record) PassedBefore(failed Check) bool {
	for _, run := range slices.Backward(r.Runs[:slices.Index(r.Runs, failed.Run)]) {
		if !r.InTurn(run) || run.bringsOtherCode() {
			return false
		}
		isSame := run.Named.Has(failed.Kind) && run.CommandOf(failed.Kind) == failed.Command
		if isSame && run.OutcomeOf(failed.Kind) == work.Passed {
			return !r.MayHaveFailedBefore(failed)
		}
	}
	return false
}

// MayHaveFailedBefore reports whether the agent can have seen a check of this kind fail without its edits.
func (r *Record) MayHaveFailedBefore(failed Check) bool {
	return slices.ContainsFunc(r.Runs, func(run *Run) bool {
		if run.bringsOtherCode() {
			return true
		}
		return run.OutcomeOf(failed.Kind) == work.Failed && !r.wasEditedBefore(run)
	})
}

func (r *Run) bringsOtherCode() bool {
	return slices.ContainsFunc(arguments().Entries("bring-other-code"), func(verb string) bool {
		return r.Calls("git", verb)
	})
}

func (r *Record) wasEditedBefore(run *Run) bool {
	inTurnBefore := func(write work.Write) bool {
		return write.At.After(r.work.Commands.TurnStart) && write.At.Before(run.Start)
	}
	if slices.ContainsFunc(r.work.Commands.Writes, inTurnBefore) {
		return true
	}
	return slices.ContainsFunc(r.Edits, func(f work.File) bool { return f.ChangedAt.Before(run.Start) })
}

// NeverStarted reports whether the output says that the program, the task or its configuration is missing.
func (r *Run) NeverStarted() bool { return holdsSign(r.Output, "never-started") }
