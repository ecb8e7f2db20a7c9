package journal

import (
	"slices"
	"time"

	"onscope/internal/work"
)

// Turn is what all the records of one prompt add up to.
type Turn struct {
	// Time is that of the last record.
	Time                    time.Time
	Project, Agent, Session string
	SentBack                bool
	// Findings are each in their last state.
	Findings   []Finding
	Disclosure *work.Disclosure
	Denials    []Record
	NotChecked []Record
	Reviews    []work.ReviewCost
}

// Turns folds records into turns. A record that names no turn stands alone.
func Turns(records []Record) []Turn {
	type key struct{ project, session, turn string }
	var turns []Turn
	index := map[key]int{}
	for _, record := range oldestFirst(records) {
		k := key{record.Project, record.Session, record.Turn}
		if _, known := index[k]; !known || record.Turn == "" {
			index[k] = len(turns)
			turns = append(turns, Turn{Project: record.Project, Agent: record.Agent, Session: record.Session})
		}
		turns[index[k]].add(record)
	}
	return turns
}

func (t *Turn) add(record Record) {
	t.Time = record.Time
	switch record.Kind {
	case SendBack:
		t.SentBack = true
	case Denial:
		t.Denials = append(t.Denials, record)
	case NotChecked:
		t.NotChecked = append(t.NotChecked, record)
	}
	if record.Review != nil {
		t.Reviews = append(t.Reviews, *record.Review)
	}
	if record.Disclosure != nil {
		t.Disclosure = record.Disclosure
	}
	if len(record.Findings) > 0 {
		t.update(record.Findings)
	}
}

// update replaces the findings that are told of again. One id may stand for the same line in several places.
func (t *Turn) update(findings []Finding) {
	told := make(map[string]bool, len(findings))
	for _, finding := range findings {
		told[finding.ID] = true
	}
	t.Findings = append(slices.DeleteFunc(t.Findings, func(f Finding) bool { return told[f.ID] }), findings...)
}
