package journal

import (
	"maps"
	"slices"
	"time"

	"onscope/internal/work"
)

// maxIdleWeeks is the longest run of weeks without a record that a trend spells out.
const maxIdleWeeks = 12

// Week counts the turns of one week, from Monday on the reader's calendar.
type Week struct {
	Start string `json:"start"`
	// Turns counts those that left a record. The other counts are of those turns that were sent back,
	// that ended with a warning not disclosed, that disclosed something, and that had a warning disputed or dismissed.
	Turns       int `json:"turns"`
	SentBack    int `json:"sent_back"`
	Open        int `json:"open"`
	Disclosed   int `json:"disclosed"`
	Fixed       int `json:"fixed"`
	FalseAlarms int `json:"false_alarms"`
}

// mondayOf returns the start of a time's week as a date in UTC, so that adding days never meets a change of clocks.
func mondayOf(t time.Time) time.Time {
	year, month, day := t.Local().Date()
	sinceMonday := (int(t.Local().Weekday()) + 6) % 7
	return time.Date(year, month, day-sinceMonday, 0, 0, 0, 0, time.UTC)
}

func (w *Week) add(turn Turn) {
	count := func(counter *int, applies bool) {
		if applies {
			*counter++
		}
	}
	hasWarning := func(state work.State) bool {
		return slices.ContainsFunc(turn.Findings, func(f Finding) bool {
			return f.Level != work.Note && f.State == state
		})
	}
	w.Turns++
	count(&w.SentBack, turn.SentBack)
	count(&w.Open, hasWarning(work.Open))
	count(&w.Disclosed, turn.Disclosure != nil || hasWarning(work.Disclosed))
	count(&w.Fixed, hasWarning(work.Fixed))
	count(&w.FalseAlarms, hasWarning(work.Disputed) || hasWarning(work.Dismissed))
}

// trend lists the weeks, the oldest first. A quiet week between two others is part of the trend, so it has a row.
func trend(byMonday map[time.Time]Week) []Week {
	weeks := []Week{}
	mondays := slices.SortedFunc(maps.Keys(byMonday), time.Time.Compare)
	for i, monday := range mondays {
		week := byMonday[monday]
		week.Start = monday.Format(time.DateOnly)
		weeks = append(weeks, week)
		if i+1 == len(mondays) || mondays[i+1].After(monday.AddDate(0, 0, 7*(maxIdleWeeks+1))) {
			continue
		}
		for idle := monday.AddDate(0, 0, 7); idle.Before(mondays[i+1]); idle = idle.AddDate(0, 0, 7) {
			weeks = append(weeks, Week{Start: idle.Format(time.DateOnly)})
		}
	}
	return weeks
}
