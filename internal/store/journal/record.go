// Package journal is the append-only log of what the guard did.
package journal

import (
	"time"

	"onscope/internal/work"
)

// Version is the format of a record.
const Version = 1

// Kind is what a record tells of.
type Kind string

// The kinds of record.
const (
	// SendBack holds the findings with which an agent was sent back.
	SendBack Kind = "send-back"
	// Outcome holds a turn's findings in their final states, and its disclosure.
	Outcome Kind = "outcome"
	// Denial is a tool call or a settings change that was refused.
	Denial Kind = "denial"
	// NotChecked is a check that did not run.
	NotChecked Kind = "not-checked"
	// Review is a review that called a model, with its size and time.
	Review Kind = "review"
)

// Record is one line of the journal.
type Record struct {
	Version int       `json:"version"`
	Time    time.Time `json:"time"`
	Kind    Kind      `json:"kind"`
	// Project is the root of the project's main work tree.
	Project string `json:"project"`
	Agent   string `json:"agent,omitempty"`
	Session string `json:"session,omitempty"`
	// Turn is the same for all records of one prompt.
	Turn       string           `json:"turn,omitempty"`
	Findings   []Finding        `json:"findings,omitempty"`
	Disclosure *work.Disclosure `json:"disclosure,omitempty"`
	// Tool and Target say what was denied: the tool's name, and its command line or path.
	Tool   string `json:"tool,omitempty"`
	Target string `json:"target,omitempty"`
	// Reason says why the call was denied, why the check did not run, or why the agent disputes a finding.
	Reason string           `json:"reason,omitempty"`
	Review *work.ReviewCost `json:"review,omitempty"`
}

// Finding is a finding with the fields that a report's JSON leaves out, and the log needs.
type Finding struct {
	work.Finding
	Phrase     string `json:"phrase,omitempty"`
	BySubagent bool   `json:"by_subagent,omitempty"`
}

// Findings converts a report's findings for a record.
func Findings(findings []work.Finding) []Finding {
	logged := make([]Finding, len(findings))
	for i, finding := range findings {
		logged[i] = Finding{finding, finding.Phrase, finding.BySubagent}
	}
	return logged
}
