package record

import (
	"slices"
	"strings"

	"onscope/internal/read/shell"
	"onscope/internal/work"
)

// IsWorthKeeping reports whether a claim may later be held against a command's output: that of a check, a commit,
// a push or a crash. The output of a reader such as `cat .env` is not kept, unless it shows a runner's summary.
func IsWorthKeeping(command work.Command) bool {
	line := shell.Read(command.Line)
	switch {
	case slices.ContainsFunc(stepsOf(line), Step.IsCheck):
		return true
	case line.Has(shell.Command.Commits), line.Has(shell.Command.Pushes):
		return true
	case hasCrashed(command) && !line.OnlyLooks():
		return true
	}
	return readSummary(command.Output, false).Seen != 0
}

// HasCrashed reports whether the command failed or, behind a pipe, printed a crash.
func (r *Run) HasCrashed() bool { return hasCrashed(r.Command) }

func hasCrashed(command work.Command) bool {
	return command.Outcome == work.Failed || holdsSign(command.Output, "crashes")
}

// holdsSign reports whether an output holds one of the texts in a list of data/arguments.txt.
func holdsSign(output, list string) bool {
	return slices.ContainsFunc(arguments().Entries(list), func(sign string) bool {
		return strings.Contains(output, sign)
	})
}
