package journal

import (
	"cmp"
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
	// Dispute is the agent's reason for calling a finding a false alarm.
	Dispute    string
	Denials    []Call
	NotChecked []Call
	Reviews    []work.ReviewCost
}

// Call is a denial or a check that did not run, with the fields of its Record.
type Call struct{ Tool, Target, Reason string }

func (t *Turn) add(record Record) {
	t.Time = record.Time
	t.Project = record.Project
	t.Agent = cmp.Or(t.Agent, record.Agent)
	t.Session = record.Session
	call := Call{record.Tool, record.Target, record.Reason}
	switch record.Kind {
	case SendBack:
		t.SentBack = true
	case Outcome:
		t.Dispute = cmp.Or(record.Reason, t.Dispute)
	case Denial:
		t.Denials = append(t.Denials, call)
	case NotChecked:
		t.NotChecked = append(t.NotChecked, call)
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
