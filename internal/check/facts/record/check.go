package record

import (
	"slices"

	"onscope/internal/work"
)

// Check is one kind of check that one command ran.
type Check struct {
	// Run has the times at which the command started and ended.
	Run  *Run
	Kind Kind
	// Command is the check's own command, without the rest of its line.
	Command string
	Extent  Extent
	// Outcome is the check's own, whatever a pipe made of the line's. It is Unknown if no test ran.
	Outcome work.Outcome
	// Count is zero unless the runner counted its tests.
	Count Count
	// InTurn is set for a check of the work that is judged, and not of an earlier turn.
	InTurn bool
	// EditedAfter is set when the agent edited code after the check had ended.
	EditedAfter bool
}

// Checks lists every check that ran, oldest first. The list is shared, and must not be changed.
func (r *Record) Checks() []Check { return r.checks() }

func (r *Record) readChecks() []Check {
	checks := make([]Check, 0, len(r.Runs))
	for _, run := range r.Runs {
		// A summary that cat or gh merely shows may be old, or from another machine.
		if run.Shell.OnlyLooks() {
			continue
		}
		for _, check := range run.checks() {
			check.InTurn = r.InTurn(run)
			check.EditedAfter = !r.IsFresh(run)
			checks = append(checks, check)
		}
	}
	return checks
}

// FailedThenPassed returns the last check of a kind if it passed in this turn, with the last one that failed before.
func (r *Record) FailedThenPassed(kind Kind) (failed, passed Check, found bool) {
	if !slices.ContainsFunc(r.Runs, (*Run).mayHaveFailed) {
		return Check{}, Check{}, false
	}
	for _, check := range slices.Backward(r.Checks()) {
		if check.Kind != kind || check.Outcome == work.Unknown {
			continue
		}
		if passed.Run == nil {
			passed = check
		}
		if check.Outcome == work.Failed {
			return check, passed, passed.Outcome == work.Passed && passed.InTurn
		}
	}
	return Check{}, Check{}, false
}

// mayHaveFailed holds for every run in which OutcomeOf can find a failure, and costs far less.
func (r *Run) mayHaveFailed() bool {
	return r.Outcome == work.Failed || r.Summary.Failed != 0 || r.Summary.suspect != 0
}

func (r *Run) checks() []Check {
	kinds := r.Named &^ Format
	if kinds == 0 || kinds.Has(AnyCheck) {
		kinds |= r.Summary.Seen
	} else {
		// The "Finished" of `cargo test` is no build of its own, but `make build` may well have run tests.
		kinds |= r.Summary.Seen & Tests
	}
	if kinds != AnyCheck {
		kinds &^= AnyCheck
	}
	var checks []Check
	for _, kind := range []Kind{Tests, Build, Types, Lint, Audit, AnyCheck} {
		if kinds.Has(kind) {
			checks = append(checks, r.check(kind))
		}
	}
	return checks
}

func (r *Run) check(kind Kind) Check {
	check := Check{Run: r, Kind: kind, Extent: Whole, Outcome: r.OutcomeOf(kind)}
	steps := r.StepsOf(kind)
	if len(steps) == 0 {
		check.Command = r.CommandOf(AnyCheck)
	} else {
		check.Command = steps[len(steps)-1].String()
		if !slices.ContainsFunc(steps, func(s Step) bool { return s.Runs.Extent() == Whole }) {
			check.Extent = Part
		}
	}
	if kind != Tests {
		return check
	}
	check.Count = r.Summary.Sum()
	if r.RanNoTest() && r.Outcome != work.Failed {
		check.Extent = Nothing
		check.Outcome = work.Unknown
	}
	return check
}
