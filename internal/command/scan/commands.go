package scan

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"onscope/internal/agent"
	"onscope/internal/check/facts/record"
	"onscope/internal/work"
)

const (
	// maxEarlier is how many checks of earlier turns a claim is held against.
	// Without a bound, a session's cost is quadratic.
	maxEarlier = 50
	// maxCommands bounds the commands of one turn. The oldest make way.
	maxCommands = 5000
)

// commandLog is the commands of a session: all of this turn's, and the test, build and lint runs of earlier ones.
type commandLog struct {
	runs []loggedCommand
	// isPartial is set from when commands went unseen until a later turn, once a check has been seen since.
	isPartial, checkedSince bool
	// keepsAllOutput is set for a reviewer, which can hold a claim against any command. The rules read only checks.
	keepsAllOutput bool
}

type loggedCommand struct {
	work.Command
	callID  string
	isCheck bool
}

// record adds a command, or the end of an earlier one, and reports whether it is new.
func (l *commandLog) record(entry agent.Entry) bool {
	command := entry.Command
	for i := len(l.runs) - 1; i >= 0 && entry.CallID != ""; i-- {
		if known := &l.runs[i]; known.callID == entry.CallID {
			// A command that ran in the background reports its end, and later its output.
			bringsOutput := known.Output == "" && command.Outcome == known.Outcome
			if known.Outcome == work.Unknown || bringsOutput {
				known.Outcome = command.Outcome
				known.Running = command.Running
				known.Output = strings.Clone(command.Output)
				known.End = cmp.Or(known.End, command.End)
				known.Reading = &work.Memo{}
			}
			return false
		}
	}
	if command.Line == "" {
		return false
	}
	if len(l.runs) >= maxCommands {
		l.runs = slices.Delete(l.runs, 0, maxCommands/2)
		l.miss()
	}
	isCheck := record.HasResult(command.Line, command.Output)
	if !isCheck && !l.keepsAllOutput {
		command.Output = ""
	}
	command.Line = strings.Clone(command.Line)
	command.Output = strings.Clone(command.Output)
	command.Reading = &work.Memo{}
	l.runs = append(l.runs, loggedCommand{command, strings.Clone(entry.CallID), isCheck})
	l.checkedSince = l.checkedSince || isCheck
	return true
}

func (l *commandLog) miss() {
	l.isPartial = true
	l.checkedSince = false
}

func (l *commandLog) endTurn() {
	// A stash tells which runs were of the old code.
	l.runs = slices.DeleteFunc(l.runs, func(c loggedCommand) bool {
		return !c.isCheck && !c.Running && !strings.Contains(c.Line, "stash")
	})
	l.runs = slices.Delete(l.runs, 0, max(0, len(l.runs)-maxEarlier))
	l.isPartial = l.isPartial && !l.checkedSince
}

func (l *commandLog) soFar(turnStart time.Time) *work.CommandLog {
	log := &work.CommandLog{Runs: make([]work.Command, len(l.runs)), TurnStart: turnStart, Partial: l.isPartial}
	for i, run := range l.runs {
		log.Runs[i] = run.Command
	}
	return log
}
