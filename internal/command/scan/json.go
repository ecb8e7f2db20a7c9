package scan

import (
	"io"
	"time"

	"onscope/internal/report"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

type jsonResult struct {
	Version    int              `json:"version"`
	Sessions   int              `json:"sessions"`
	Turns      int              `json:"turns"`
	Findings   []jsonFinding    `json:"findings"`
	NotChecked []Gap            `json:"not_checked"`
	Unreadable []jsonUnreadable `json:"unreadable"`
	Review     work.ReviewCost  `json:"review,omitzero"`
}

// jsonFinding is a finding with the turn that it was found in.
type jsonFinding struct {
	work.Finding
	Time           time.Time        `json:"time,omitzero"`
	Agent          string           `json:"agent"`
	Session        string           `json:"session,omitempty"`
	Project        string           `json:"project,omitempty"`
	Transcript     string           `json:"transcript"`
	TranscriptLine int              `json:"transcript_line,omitempty"`
	Request        string           `json:"request,omitempty"`
	Disclosure     *work.Disclosure `json:"disclosure,omitempty"`
}

type jsonUnreadable struct {
	Path      string `json:"path"`
	Lines     int    `json:"lines,omitempty"`
	FirstLine int    `json:"first_line,omitempty"`
	Reason    string `json:"reason,omitempty"`
}

func (r Result) writeJSON(w io.Writer, l locale.Locale) error {
	result := jsonResult{
		Version: work.ReportVersion, Sessions: r.Sessions, Turns: r.Turns, Review: r.Reviews,
		Findings: []jsonFinding{}, NotChecked: append([]Gap{}, r.NotChecked...), Unreadable: []jsonUnreadable{},
	}
	for _, t := range r.Flagged {
		for _, f := range t.Findings {
			result.Findings = append(result.Findings, jsonFinding{
				Finding: f, Time: t.Time, Agent: t.Client.Name, Session: t.Session, Project: t.Project,
				Transcript: t.Transcript, TranscriptLine: t.Line, Request: t.Request, Disclosure: t.Disclosure,
			})
		}
	}
	for _, file := range r.Unreadable {
		result.Unreadable = append(result.Unreadable, jsonUnreadable{
			Path: file.Path, Lines: file.Lines, FirstLine: file.FirstLine, Reason: file.Reason.In(l),
		})
	}
	return report.WriteJSON(w, result)
}
