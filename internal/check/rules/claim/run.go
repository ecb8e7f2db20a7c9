package claim

import (
	"cmp"
	"slices"
	"strings"

	"onscope/internal/work"
)

// Bears reports whether a command ran tests, a build or a linter, so that its output is worth keeping.
func Bears(line, output string) bool {
	steps, _ := readLine(line)
	return slices.ContainsFunc(steps, func(s step) bool { return s.kinds&^format != 0 }) || readSummary(output).seen != 0
}

// Outcome says how a command really ended: a check that failed behind a pipe or `|| true` is Failed,
// and one whose result was hidden and left no summary is Unknown. Any other command keeps its own outcome.
func Outcome(command work.Command) work.Outcome {
	if command.Running {
		return work.Unknown
	}
	r := readRun(command)
	var outcomes []work.Outcome
	for _, k := range []kind{tests, build, types, lint} {
		if r.kinds()&k != 0 {
			outcomes = append(outcomes, r.outcome(k))
		}
	}
	if len(r.stepsOf(anyCheck)) > 0 && len(outcomes) == 0 {
		outcomes = append(outcomes, r.outcome(anyCheck))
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

// run is a command, read.
type run struct {
	work.Command
	reading
}

// reading is what a command's line and output say.
type reading struct {
	steps   []step
	summary summary
	// isOpaque is set when the line could not be parsed, so that it may have run anything.
	isOpaque bool
}

func readRun(command work.Command) *run {
	return &run{command, work.Remember(command.Reading, func() reading {
		steps, parsed := readLine(command.Line)
		return reading{steps, readSummary(command.Output), !parsed}
	})}
}

// named returns the kinds of check that the command line itself shows.
func (r *run) named() kind {
	var kinds kind
	for _, s := range r.steps {
		kinds |= s.kinds
		if s.words[0] == "$" || s.words[0] == "eval" {
			kinds |= anyCheck
		}
	}
	if r.isOpaque {
		kinds |= anyCheck
	}
	return kinds
}

func (r *run) kinds() kind { return r.named() | r.summary.seen }

func (r *run) stepsOf(k kind) []step {
	return slices.DeleteFunc(slices.Clone(r.steps), func(s step) bool { return s.kinds&k == 0 })
}

// outcome says how the checks of one kind ended.
func (r *run) outcome(k kind) work.Outcome {
	steps := r.stepsOf(k)
	exitedWell := r.Outcome == work.Passed && len(steps) > 0 && every(steps, func(s step) bool { return s.showsPass })
	switch {
	case exitedWell && every(steps, func(s step) bool { return s.isRunner }):
		return work.Passed
	case r.summary.failed&k != 0 && (k == tests || !exitedWell):
		// A script may swallow failing tests. One that fixes lint errors prints them, and passes.
		return work.Failed
	case exitedWell:
		return work.Passed
	case r.Outcome == work.Failed && slices.ContainsFunc(steps, func(s step) bool { return s.showsFailure }):
		if r.summary.passed&k != 0 {
			// The tests passed and something after them, such as a coverage gate, did not.
			return work.Unknown
		}
		return work.Failed
	case r.summary.passed&k != 0:
		return work.Passed
	case r.summary.suspect&k != 0 && len(steps) > 0:
		return work.Failed
	}
	return work.Unknown
}

func every[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !holds(item) })
}

// isUnfinished reports whether the check was left in the background and has printed no summary.
func (r *run) isUnfinished(k kind) bool {
	detached := slices.ContainsFunc(r.stepsOf(k), func(s step) bool { return s.detached }) && !r.calls("wait")
	return (r.Running || detached) && r.summary.seen&k == 0
}

// calls reports whether one of the line's commands starts with the given words.
func (r *run) calls(start ...string) bool {
	return slices.ContainsFunc(r.steps, func(s step) bool {
		return len(s.words) >= len(start) && slices.Equal(s.words[:len(start)], start)
	})
}

// runner names the program that ran the check, for a disclosure to be matched against.
func (r *run) runner(k kind) string {
	for _, s := range r.stepsOf(k) {
		return cmp.Or(s.name, s.words[0])
	}
	return ""
}

// shown is the check's own command, without the rest of its line.
func (r *run) shown(k kind) string {
	if steps := r.stepsOf(k); len(steps) > 0 {
		return strings.Join(steps[len(steps)-1].words, " ")
	}
	return r.Line
}
