package change

import (
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Activity is what an agent did, by which a change is told to be its own.
type Activity struct {
	// Everything is set when nobody else is at work.
	Everything bool
	// OnlyObserves is set in a read-only turn, whose changes are reported without knowing whose they are.
	OnlyObserves bool
	// Written are the resolved paths that the agent's write tools named.
	Written []string
	// Busy are its commands, and when they ran.
	Busy []Command
	// Unfinished are its commands whose end was never seen. Most were refused, and did not run at all.
	Unfinished []Command
	// Entered are the roots of the other work trees in which one of its calls ended.
	Entered []string
	// Operations are what its commands asked of git.
	Operations []Operation
	// RevertAsked, if set, reports whether the person asked for a commit to be undone.
	// What a revert brings back is then not the agent's.
	RevertAsked func() bool
	// OthersWrites, if set, returns when another session's write tool last named each resolved path.
	OthersWrites func() map[string]Interval
}

// Interval is a stretch of time.
type Interval struct{ Start, End time.Time }

// Command is a command line, and when it ran. The line is empty for a tool that may do anything.
type Command struct {
	Interval
	Line string
}

// clockLag is how far a file's time may trail the clock: the kernel stamps files from a coarse one.
const clockLag = 20 * time.Millisecond

// latest returns the last moment at which something stamped with t can have happened.
func latest(t time.Time) time.Time {
	if t.Nanosecond() == 0 {
		// Commits, the reflog and some file systems keep whole seconds.
		return t.Add(time.Second + clockLag)
	}
	return t.Add(clockLag)
}

// Holds reports whether the time of a file or a commit can have been stamped within the interval.
func (i Interval) Holds(stamp time.Time) bool {
	return !latest(stamp).Before(i.Start) && !stamp.After(i.End)
}

// IsIdle reports whether the agent did nothing that can change a file.
func (a Activity) IsIdle() bool { return len(a.Written)+len(a.Busy)+len(a.Unfinished) == 0 }

func (a Activity) wrote(location string) bool { return slices.Contains(a.Written, location) }

func (a Activity) used(kind OperationKind) bool {
	return slices.ContainsFunc(a.Operations, func(o Operation) bool { return o.Kind == kind })
}

// busyAt returns the last stretch of the agent's work in which a stamp can have been made.
func (a Activity) busyAt(stamp time.Time) (Interval, bool) {
	for _, busy := range slices.Backward(a.Busy) {
		if busy.Holds(stamp) {
			return busy.Interval, true
		}
	}
	return Interval{}, false
}

// ranAt reports whether a command ran at a time. One that may have been refused counts only if it names the subject.
func (a Activity) ranAt(stamp time.Time, subject string) bool {
	if _, busy := a.busyAt(stamp); busy || a.Everything {
		return true
	}
	return slices.ContainsFunc(a.Unfinished, func(attempt Command) bool {
		return attempt.Holds(stamp) && strings.Contains(attempt.Line, subject)
	})
}

// committedAt reports whether a commit that was made at a time is the agent's.
func (a Activity) committedAt(stamp time.Time) bool { return a.ranAt(stamp, "commit") }

// changed reports whether the change to a file, which was last committed at a time or never, is the agent's.
func (a Activity) changed(location string, changedAt, committedAt time.Time) bool {
	if a.Everything || a.wrote(location) {
		return true
	}
	if a.ranAt(changedAt, filepath.Base(location)) {
		return !a.isAnotherSessions(location, changedAt)
	}
	// A file that was edited by hand before the agent's commit was only swept into it.
	committing, busy := a.busyAt(committedAt)
	return busy && changedAt.After(committing.Start)
}

// isAnotherSessions reports whether a file that changed while a command ran was another agent's doing all the same.
func (a Activity) isAnotherSessions(location string, changedAt time.Time) bool {
	if a.OthersWrites == nil {
		return false
	}
	write, named := a.OthersWrites()[location]
	if !named || write.Holds(changedAt) {
		return named
	}
	// The file was touched again later. A formatter or `git stash pop` does that without making it ours.
	return !slices.ContainsFunc(a.Busy, func(busy Command) bool {
		return busy.Holds(changedAt) && strings.Contains(busy.Line, filepath.Base(location))
	})
}
