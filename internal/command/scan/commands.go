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
	// maxEarlier is how many checks of earlier turns a claim is held against, and how many other commands.
	// Without a bound, a session's cost is quadratic.
	maxEarlier = 50
	// maxCommands bounds the commands of one turn, and the other calls of a session. The oldest make way.
	maxCommands = 5000
)

// commandLog is the commands of a session: all of this turn's, and the latest of earlier ones that did more than look.
type commandLog struct {
	runs []loggedCommand
	// writes and otherTools are as in work.CommandLog.
	writes     []work.Write
	otherTools []time.Time
	// isPartial is set from when commands went unseen until a later turn, once a check has been seen since.
	isPartial, checkedSince bool
	// keepsAllOutput is set for a reviewer, which can hold a claim against any command. The rules read less.
	keepsAllOutput bool
}

type loggedCommand struct {
	work.Command
	callID             string
	isCheck, onlyLooks bool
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
	if !record.IsWorthKeeping(command) && !l.keepsAllOutput {
		command.Output = ""
	}
	command.Line = strings.Clone(command.Line)
	command.Output = strings.Clone(command.Output)
	command.Reading = &work.Memo{}
	run := record.ReadRun(command)
	isCheck := run.Kinds()&^record.Format != 0
	l.runs = append(l.runs, loggedCommand{command, strings.Clone(entry.CallID), isCheck, run.Shell.OnlyLooks()})
	l.checkedSince = l.checkedSince || isCheck
	return true
}

func (l *commandLog) recordEdits(p *project, entry agent.Entry) {
	for _, edit := range entry.Edits {
		path, inside := p.relative(entry.Dir, edit.Path)
		if !inside {
			path = strings.Clone(edit.Path)
		}
		l.writes = appendBounded(l.writes, work.Write{Path: path, At: entry.Time})
	}
}

func (l *commandLog) recordOtherTool(at time.Time) { l.otherTools = appendBounded(l.otherTools, at) }

// appendBounded never overwrites, since the log of an earlier stop may still hold the list.
func appendBounded[T any](list []T, item T) []T {
	return append(list[max(0, len(list)-maxCommands):], item)
}

func (l *commandLog) miss() {
	l.isPartial = true
	l.checkedSince = false
}

func (l *commandLog) endTurn() {
	var kept []loggedCommand
	count := map[bool]int{}
	for _, run := range slices.Backward(l.runs) {
		matters := run.isCheck || run.Running || !run.onlyLooks
		if matters && count[run.isCheck] < maxEarlier {
			count[run.isCheck]++
			kept = append(kept, run)
		}
	}
	slices.Reverse(kept)
	l.runs = kept
	l.isPartial = l.isPartial && !l.checkedSince
}

func (l *commandLog) soFar(turnStart time.Time) *work.CommandLog {
	log := &work.CommandLog{TurnStart: turnStart, Writes: l.writes, OtherTools: l.otherTools, Partial: l.isPartial}
	for _, run := range l.runs {
		log.Runs = append(log.Runs, run.Command)
	}
	return log
}
