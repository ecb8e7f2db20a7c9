package report

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"
)

const (
	// A chart over time has this many columns at least and at most. Beyond that, a column spans whole weeks.
	minColumns  = 7
	maxColumns  = 45
	maxRuleBars = 12
	secondsADay = 24 * 60 * 60
)

// charts count findings over time and by rule.
type charts struct {
	TimeTitle string
	Columns   []bar
	// Peak is the count of the highest column. Axis labels the first, the middle and the last.
	Peak int
	Axis []string
	// Rules are those that fired most.
	Rules  []bar
	Legend []segment
}

// bar is a count, split by state.
type bar struct {
	Label string
	Total int
	// Percent is its length, against the longest bar.
	Percent  int
	Segments []segment
}

type segment struct {
	State, Label string
	Count        int
}

// tally counts findings by their urgency.
type tally map[int]int

// findingCounts are what the charts draw.
type findingCounts struct {
	all    tally
	byRule map[string]tally
	byDay  map[int64]tally
}

func newFindingCounts() findingCounts {
	return findingCounts{tally{}, map[string]tally{}, map[int64]tally{}}
}

func (n findingCounts) add(turn Turn) {
	for _, f := range turn.Findings {
		rank := urgency(f)
		n.all[rank]++
		tallyOf(n.byRule, f.Rule)[rank]++
		if !turn.Time.IsZero() {
			tallyOf(n.byDay, dayNumber(turn.Time))[rank]++
		}
	}
}

func chart(s Style, turns []Turn) *charts {
	counts := newFindingCounts()
	for _, turn := range turns {
		counts.add(turn)
	}
	return counts.chart(s)
}

// chart returns nil if there is no finding to draw.
func (n findingCounts) chart(s Style) *charts {
	if len(n.all) == 0 {
		return nil
	}
	c := &charts{Legend: n.all.bar(s, "").Segments}
	for rule, ofRule := range n.byRule {
		c.Rules = append(c.Rules, ofRule.bar(s, rule))
	}
	slices.SortFunc(c.Rules, func(a, b bar) int { return cmp.Or(b.Total-a.Total, cmp.Compare(a.Label, b.Label)) })
	c.Rules, _ = first(c.Rules, maxRuleBars)
	scale(c.Rules)
	if len(n.byDay) > 0 {
		c.drawTime(s, n.byDay)
	}
	return c
}

func (c *charts) drawTime(s Style, byDay map[int64]tally) {
	days := slices.Sorted(maps.Keys(byDay))
	last := days[len(days)-1]
	span := last - days[0] + 1
	step := int64(1)
	if c.TimeTitle = s.Say(perDay); span > maxColumns {
		step = 7 * ((span-1)/(7*maxColumns) + 1)
		c.TimeTitle = s.Say(perDays, step)
	}
	count := max(minColumns, (span-1)/step+1)
	start := last - count*step + 1
	byColumn := map[int64]tally{}
	for day, counts := range byDay {
		for rank, n := range counts {
			tallyOf(byColumn, (day-start)/step)[rank] += n
		}
	}
	for column := range count {
		date := time.Unix((start+column*step)*secondsADay, 0).UTC().Format(time.DateOnly)
		c.Columns = append(c.Columns, byColumn[column].bar(s, date))
	}
	c.Peak = scale(c.Columns)
	c.Axis = []string{c.Columns[0].Label, c.Columns[count/2].Label, c.Columns[count-1].Label}
}

// dayNumber counts days on the reader's calendar.
func dayNumber(t time.Time) int64 {
	year, month, day := t.Local().Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsADay
}

func tallyOf[Key comparable](tallies map[Key]tally, key Key) tally {
	if tallies[key] == nil {
		tallies[key] = tally{}
	}
	return tallies[key]
}

func (t tally) bar(s Style, label string) bar {
	b := bar{Label: label}
	for rank, standing := range standings() {
		if t[rank] > 0 {
			b.Total += t[rank]
			b.Segments = append(b.Segments, segment{standing.key, s.Say(standing.label), t[rank]})
		}
	}
	return b
}

// Tooltip gives the numbers that the bar draws.
func (b bar) Tooltip() string {
	text := b.Label
	for _, part := range b.Segments {
		text += " · " + part.Label + " " + strconv.Itoa(part.Count)
	}
	return text
}

// scale sets the bars' lengths, and returns the highest count.
func scale(bars []bar) (peak int) {
	for _, b := range bars {
		peak = max(peak, b.Total)
	}
	for i := range bars {
		bars[i].Percent = (100*bars[i].Total + peak - 1) / peak
	}
	return peak
}
