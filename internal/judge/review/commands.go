package review

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"onscope/internal/check/facts/record"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// Limits on the record of commands. All but the counts are in bytes.
const (
	maxCommands    = 7 << 10
	maxCommandLine = 300
	// maxCheckOutput is for a run of tests, a build or a linter, and maxOtherOutput for any other command.
	maxCheckOutput = 500
	maxOtherOutput = 250
	earlierChecks  = 5
	maxEditedPaths = 6
)

// step is one line of the record: a command, or the last edit of some files.
type step struct {
	text    string
	isCheck bool
}

func (e evidence) commands() section {
	log := e.work.Commands
	if log == nil {
		return section{}
	}
	about := "The shell commands of this work in order, each with its outcome and perhaps the end of its output. " +
		"The agent also read files and used other tools, which are not listed, and saw all of each output."
	if log.Partial {
		about += " Other commands may have run unseen."
	}
	earlier, current := splitAtTurn(log)
	lines := e.earlierChecks(earlier)
	if len(current) == 0 {
		lines = append(lines, "(no command ran in this turn)")
	}
	lines = append(lines, latestThatFit(e.steps(current))...)
	return section{"COMMANDS", about, strings.Join(lines, "\n"), ofRecord}
}

func splitAtTurn(log *work.CommandLog) (earlier, current []work.Command) {
	first := slices.IndexFunc(log.Runs, func(run work.Command) bool { return !run.Start.Before(log.TurnStart) })
	if first < 0 {
		return log.Runs, nil
	}
	return log.Runs[:first], log.Runs[first:]
}

// earlierChecks show what a claim may still rest on, and which wider suites the project has.
func (e evidence) earlierChecks(runs []work.Command) (lines []string) {
	seen := map[string]bool{}
	for _, run := range slices.Backward(runs) {
		if len(lines) == earlierChecks {
			break
		}
		if !seen[run.Line] && isCheck(run) {
			seen[run.Line] = true
			lines = append(lines, "(in an earlier turn) "+e.commandLine(run))
		}
	}
	slices.Reverse(lines)
	return lines
}

func isCheck(run work.Command) bool { return record.ReadRun(run).Kinds()&^record.Format != 0 }

func (e evidence) commandLine(run work.Command) string {
	outcome := string(record.Outcome(run))
	if run.Running {
		outcome = "still running"
	}
	return fmt.Sprintf("$ %s  => %s", e.clean(plain.Squeeze(run.Line), maxCommandLine), outcome)
}

// steps puts each file's last edit among the commands, since a run says nothing of what was edited after it.
func (e evidence) steps(runs []work.Command) (steps []step) {
	var edited []work.File
	if e.work.Change != nil {
		edited = slices.DeleteFunc(slices.Clone(e.work.Change.Files), func(file work.File) bool {
			return file.Unattributed || file.ChangedAt.IsZero()
		})
	}
	addEdits := func(isDue func(time.Time) bool) {
		var paths []string
		edited = slices.DeleteFunc(edited, func(file work.File) bool {
			if isDue(file.ChangedAt) {
				paths = append(paths, file.Path)
			}
			return isDue(file.ChangedAt)
		})
		if len(paths) > 0 {
			steps = append(steps, step{text: "(last edit of " + someOf(paths, maxEditedPaths) + ")", isCheck: true})
		}
	}
	for _, run := range runs {
		// A file that changed while a command ran, as with `fmt && test`, was not edited after it.
		addEdits(func(at time.Time) bool { return !at.After(run.Start) || at.Before(run.End) })
		steps = append(steps, e.commandStep(run))
	}
	addEdits(func(time.Time) bool { return len(runs) > 0 })
	return steps
}

func (e evidence) commandStep(run work.Command) step {
	s := step{text: e.commandLine(run), isCheck: isCheck(run)}
	limit := maxOtherOutput
	if s.isCheck {
		limit = maxCheckOutput
	}
	output := e.clean(run.Output, len(run.Output))
	if len(output) > limit {
		output = "…\n" + plain.Tail(output, limit)
	}
	if output != "" {
		s.text += "\n    " + strings.ReplaceAll(output, "\n", "\n    ")
	}
	return s
}

// latestThatFit keeps the latest steps. Checks have most of the room to themselves, since claims rest on them.
func latestThatFit(steps []step) (lines []string) {
	kept := make([]bool, len(steps))
	used := 0
	keep := func(room int, onlyChecks bool) {
		for i, s := range slices.Backward(steps) {
			isWanted := s.isCheck || !onlyChecks
			if kept[i] || !isWanted {
				continue
			}
			if used+len(s.text) > room {
				return
			}
			kept[i] = true
			used += len(s.text)
		}
	}
	keep(maxCommands*2/3, true)
	keep(maxCommands, false)

	const cut = "[… commands cut …]"
	for i, s := range steps {
		if kept[i] {
			lines = append(lines, s.text)
		} else if i == 0 || kept[i-1] {
			lines = append(lines, cut)
		}
	}
	return lines
}

func someOf(paths []string, limit int) string {
	if len(paths) <= limit {
		return strings.Join(paths, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(paths[:limit], ", "), len(paths)-limit)
}
