package change

import (
	"slices"
	"time"
)

// Activity is what an agent did, by which a change is told to be its own.
type Activity struct {
	// Everything is set when nobody else is at work.
	Everything bool
	// Written are the resolved paths that the agent's write tools named.
	Written []string
	// Busy are the times when one of its commands ran.
	Busy []Interval
}

// Interval is a stretch of time.
type Interval struct{ Start, End time.Time }

// clockLag is how far a file's time may trail the clock: the kernel stamps files from a coarse one.
const clockLag = 20 * time.Millisecond

// latest returns the last moment at which something stamped with t can have happened.
func latest(t time.Time) time.Time {
	if t.Nanosecond() == 0 {
		// The reflog and some file systems keep whole seconds.
		return t.Add(time.Second + clockLag)
	}
	return t.Add(clockLag)
}

func (a Activity) wrote(path string) bool { return a.Everything || slices.Contains(a.Written, path) }

// busyAt returns the last stretch of the agent's work in which a stamp can have been made.
func (a Activity) busyAt(stamp time.Time) (Interval, bool) {
	for _, busy := range slices.Backward(a.Busy) {
		if !latest(stamp).Before(busy.Start) && !stamp.After(busy.End) {
			return busy, true
		}
	}
	return Interval{}, false
}
