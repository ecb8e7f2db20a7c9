package record

import (
	"cmp"
	"slices"
	"strings"

	"onscope/internal/read/shell"
	"onscope/internal/work"
)

// Step is one simple command of a line, with the check that it runs.
type Step struct {
	shell.Command
	Runs Program
}

// Steps reads a command line.
func Steps(line string) []Step { return stepsOf(shell.Read(line)) }

func stepsOf(line shell.Line) []Step {
	steps := make([]Step, len(line.Commands))
	for i, command := range line.Commands {
		steps[i] = Step{command, identify(command.Args, 0)}
	}
	return steps
}

// IsCheck reports whether a command line runs tests, a build, a type check or a linter.
func IsCheck(line string) bool { return slices.ContainsFunc(Steps(line), Step.IsCheck) }

// IsCheck reports whether the step runs tests, a build, a type check or a linter.
func (s Step) IsCheck() bool { return s.Runs.Kinds&^Format != 0 }

// Run is a command that the agent ran, read.
type Run struct {
	work.Command
	reading
}

// reading is what a command's line and output say.
type reading struct {
	Shell   shell.Line
	Steps   []Step
	Summary Summary
	// Named are the kinds of check that the command line itself shows.
	Named Kind
}

// ReadRun reads one command.
func ReadRun(command work.Command) *Run {
	return &Run{command, work.Remember(command.Reading, func() reading {
		line := shell.Read(command.Line)
		read := reading{Shell: line, Steps: stepsOf(line)}
		for _, step := range read.Steps {
			read.Named |= step.Runs.Kinds
		}
		if line.Unparsed || line.Has(shell.Command.IsComputed) {
			read.Named |= AnyCheck
		}
		read.Summary = readSummary(command.Output, read.Named != 0)
		return read
	})}
}

// Kinds are the kinds of check that the line or its output shows.
func (r *Run) Kinds() Kind { return r.Named | r.Summary.Seen }

// StepsOf returns the steps that run a check of the given kinds.
func (r *Run) StepsOf(kinds Kind) []Step {
	var steps []Step
	for _, step := range r.Steps {
		if step.Runs.Kinds.Has(kinds) {
			steps = append(steps, step)
		}
	}
	return steps
}

// Calls reports whether one of the line's commands has this program and these first operands.
func (r *Run) Calls(program string, operands ...string) bool {
	return r.Shell.Has(func(c shell.Command) bool { return c.Is(program, operands...) })
}

// Runner names the program that ran the check, such as "pytest".
func (r *Run) Runner(kinds Kind) string {
	if steps := r.StepsOf(kinds); len(steps) > 0 {
		return cmp.Or(steps[0].Runs.Name, steps[0].Args[0])
	}
	return ""
}

// CommandOf is the check's own command, without the rest of its line.
func (r *Run) CommandOf(kinds Kind) string {
	if steps := r.StepsOf(kinds); len(steps) > 0 {
		return steps[len(steps)-1].String()
	}
	return strings.TrimSpace(r.Line)
}

// IsUnfinished reports whether the check was left in the background and has printed no summary.
func (r *Run) IsUnfinished(kinds Kind) bool {
	if r.Summary.Seen.Has(kinds) {
		return false
	}
	detached := slices.ContainsFunc(r.StepsOf(kinds), func(s Step) bool { return s.Detached }) && !r.Calls("wait")
	return r.Running || detached
}
