package record

import (
	"slices"
	"strconv"
	"strings"

	"onscope/internal/work"
)

// Outcome says how a command really ended: a check that failed behind a pipe or `|| true` is Failed, and one whose
// result was hidden, or that ran no test, is Unknown. Any other command keeps its own outcome.
func Outcome(command work.Command) work.Outcome {
	if command.Running {
		return work.Unknown
	}
	var outcomes []work.Outcome
	for _, check := range ReadRun(command).checks() {
		outcomes = append(outcomes, check.Outcome)
	}
	switch {
	case command.Outcome == work.Failed || len(outcomes) == 0:
		return command.Outcome
	case slices.Contains(outcomes, work.Failed):
		return work.Failed
	case slices.Contains(outcomes, work.Unknown):
		return work.Unknown
	}
	return work.Passed
}

// OutcomeOf says how the checks of one kind ended.
func (r *Run) OutcomeOf(kind Kind) work.Outcome {
	steps := r.StepsOf(kind)
	if r.Outcome == work.Passed && len(steps) > 0 && !slices.ContainsFunc(steps, hidesFailure) {
		// A script may swallow failing tests. One that fixes lint errors prints them, and passes.
		isScript := slices.ContainsFunc(steps, func(s Step) bool { return !s.Runs.IsRunner })
		if isScript && kind == Tests && r.Summary.Failed.Has(Tests) {
			return work.Failed
		}
		return work.Passed
	}
	if r.Summary.Failed.Has(kind) {
		return work.Failed
	}
	if r.Outcome == work.Failed && slices.ContainsFunc(steps, func(s Step) bool { return s.ShowsFailure }) {
		if r.Summary.Passed.Has(kind) {
			// The tests passed and something after them, such as a coverage gate, did not.
			return work.Unknown
		}
		return work.Failed
	}
	return r.outcomeByOutput(kind, steps)
}

func hidesFailure(s Step) bool { return !s.ShowsPass }

// outcomeByOutput is for a check whose exit status was hidden, and that has printed no failed summary.
func (r *Run) outcomeByOutput(kind Kind, steps []Step) work.Outcome {
	if r.Summary.Passed.Has(kind) {
		// `go test ./... | head -3` shows three packages that passed, and nothing of the fourth.
		isPiecemeal := len(r.Summary.Counts) == 0 || r.Summary.InParts
		if kind == Tests && isPiecemeal && r.mayHaveLostFailure() {
			return work.Unknown
		}
		return work.Passed
	}
	// In `make lint && make test | tail`, make's complaint may be of either.
	isOnlyCheck := len(steps) == len(r.StepsOf(^Format))
	blamed := r.Summary.suspect.Has(AnyCheck) && isOnlyCheck
	if r.Summary.suspect.Has(kind) && kind != AnyCheck {
		blamed = true
	}
	if blamed && len(steps) > 0 {
		return work.Failed
	}
	return work.Unknown
}

// RanNoTest reports whether the runner found no test, or skipped every one.
func (r *Run) RanNoTest() bool {
	s := r.Summary
	switch {
	case s.Failed.Has(Tests) || s.listsPass:
		return false
	case len(s.Skips) > 0 && len(s.Counts) == 0:
		// `go test -v` calls a package "ok" whose tests were all skipped.
		return !r.IsCut()
	case s.Passed.Has(Tests):
		return false
	case s.InParts && r.IsCut():
		// `cargo test | tail -3` shows only the doc tests, of which there are often none.
		return false
	}
	return s.foundNoTests || len(s.Counts) > 0
}

// uncutOutput is a size in bytes below which an output is taken not to have been cut by whoever recorded it.
const uncutOutput = 3000

// IsCut reports whether some of the output may be missing.
func (r *Run) IsCut() bool { return len(r.Output) > uncutOutput || len(r.filters()) > 0 }

func (r *Run) mayHaveLostFailure() bool {
	return slices.ContainsFunc(r.filters(), func(filter Step) bool {
		// Runners repeat a failure at the end, and a search for one lets it through.
		keepsFailure := filter.HasFlag("-v") || strings.Contains(strings.ToLower(filter.String()), "fail")
		return !filter.Is("tail") && !keepsFailure
	})
}

// filters returns the steps after a pipe that may have dropped some lines.
func (r *Run) filters() []Step {
	var found []Step
	lines := strings.Count(strings.TrimSuffix(r.Output, "\n"), "\n") + 1
	for i, step := range r.Steps {
		// A client may trim blank lines at both ends.
		const trimmed = 2
		if i > 0 && r.Steps[i-1].Piped && listed("cuts-output", step.Program()) && lineLimit(step) <= lines+trimmed {
			found = append(found, step)
		}
	}
	return found
}

// lineLimit returns how many lines head or tail lets through, or zero for another filter.
func lineLimit(filter Step) int {
	const byDefault = 10
	if !filter.Is("head") && !filter.Is("tail") {
		return 0
	}
	if len(filter.Args) == 1 {
		return byDefault
	}
	if filter.HasFlag("-c") {
		return 0
	}
	limit, _ := strconv.Atoi(strings.TrimLeft(filter.Args[len(filter.Args)-1], "-n"))
	return limit
}
