package session

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"onscope/internal/evidence/change"
)

// longestCall is how long a call whose end was never seen is taken to have run, if it ran at all.
const longestCall = 10 * time.Minute

// Period is the time over which work is judged.
type Period struct {
	Start, End time.Time
	// LastPrompt is when the person last started a turn. Whatever had no result by then was refused or interrupted.
	LastPrompt time.Time
}

// ActivityOf sums up the calls that started within a period.
func ActivityOf(spans []Span, period Period) change.Activity {
	var activity change.Activity
	for _, span := range spans {
		if span.Start.Before(period.Start) {
			continue
		}
		if span.Root != "" && !slices.Contains(activity.Entered, span.Root) {
			activity.Entered = append(activity.Entered, span.Root)
		}
		activity.Operations = append(activity.Operations, span.Operations...)
		command := change.Command{Interval: span.interval(period), Line: span.Line}
		ran := span.Running || !span.End.IsZero()
		abandoned := !ran && span.Start.Before(period.LastPrompt)
		switch {
		case span.Paths != nil && abandoned:
		case span.Paths != nil:
			activity.Written = append(activity.Written, span.Paths...)
		case ran:
			activity.Busy = append(activity.Busy, command)
		default:
			activity.Unfinished = append(activity.Unfinished, command)
		}
	}
	return activity
}

func (s Span) interval(period Period) change.Interval {
	end := s.End
	if s.Running {
		end = period.End
	} else if end.IsZero() {
		end = s.Start.Add(longestCall)
	}
	return change.Interval{Start: s.Start, End: end}
}

// Watch returns the launcher's own baselines, by which it judges the whole run.
func (l *Launch) Watch(stateDir string) change.Watch {
	return change.NewWatch(filepath.Join(l.dir, "baseline"), stateDir)
}

// OthersWrites returns when each path was last named by a write tool of a session or a launch other than this log's.
func (c CallLog) OthersWrites(stateDir string, period Period) map[string]change.Interval {
	writes := map[string]change.Interval{}
	for _, other := range logsUsedSince(stateDir, period.Start) {
		if other == c {
			continue
		}
		spans, _ := other.Spans()
		for _, span := range spans {
			for _, path := range span.Paths {
				if span.Start.After(period.Start) && span.Start.After(writes[path].Start) {
					writes[path] = span.interval(period)
				}
			}
		}
	}
	return writes
}

func logsUsedSince(stateDir string, since time.Time) []CallLog {
	var logs []CallLog
	for _, kind := range []string{sessionsFolder, launchesFolder} {
		entries, _ := os.ReadDir(filepath.Join(stateDir, kind))
		for _, entry := range entries {
			path := filepath.Join(stateDir, kind, entry.Name(), callsName)
			// A file's time may be cut to the second.
			if info, err := os.Stat(path); err == nil && info.ModTime().Add(time.Second).After(since) {
				logs = append(logs, CallLog{path})
			}
		}
	}
	return logs
}
