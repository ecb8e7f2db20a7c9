package install

import (
	"io"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/wiring"
	"onscope/internal/report"
	"onscope/internal/text/locale"
)

// planJSON is a plan as --format json gives it.
type planJSON struct {
	Version  int          `json:"version"`
	DryRun   bool         `json:"dry_run"`
	Scope    agent.Scope  `json:"scope"`
	Agents   []string     `json:"agents"`
	Changes  []FileChange `json:"changes"`
	Warnings []string     `json:"warnings"`
	Next     []string     `json:"next"`
}

// Write reports the plan: as done or, for a dry run, with each change as a diff.
func (p *Plan) Write(w io.Writer, style report.Style, dryRun bool) error {
	result := planJSON{1, dryRun, p.Scope, []string{}, p.Changes(), Say(style, p.Warnings), Say(style, p.Steps)}
	for _, client := range p.Clients {
		result.Agents = append(result.Agents, client.Name)
	}
	if style.Format == report.JSON {
		return report.WriteJSON(w, result)
	}
	page := report.Page{Headline: p.headline(style, dryRun), Tone: report.Good, Warnings: result.Warnings}
	if len(p.Warnings) > 0 {
		page.Tone = report.Caution
	}
	changes := report.Section{}
	next := report.Section{Title: style.Say(nextTitle)}
	var diffs []report.Section
	for _, change := range result.Changes {
		changes.Rows = append(changes.Rows, []report.Cell{
			{Text: style.Say(change.Action.label())},
			{Text: change.Path, Code: true},
			{Text: style.Say(labelOf(wiring.Role(change.Holds))), Tone: report.Faint},
		})
		diffs = append(diffs, report.Section{Title: change.Path, Code: change.Diff})
	}
	for _, step := range result.Next {
		next.Rows = append(next.Rows, []report.Cell{{Text: "- " + step}})
	}
	page.Sections = []report.Section{changes, next}
	if dryRun {
		page.Sections = append([]report.Section{changes}, diffs...)
	}
	return page.Write(w, style)
}

// Say translates messages. The result is never nil.
func Say(style report.Style, messages []locale.Message) []string {
	said := make([]string, len(messages))
	for i, message := range messages {
		said[i] = message.In(style.Locale)
	}
	return said
}

func (p *Plan) headline(style report.Style, dryRun bool) string {
	var titles []string
	for _, client := range p.Clients {
		titles = append(titles, client.Title)
	}
	names := strings.Join(titles, style.Say(separator))
	scope := string(p.Scope)
	switch unchanged := len(p.changed()) == 0; {
	case unchanged && p.removes:
		return style.Say(nothingThere)
	case unchanged:
		return style.Say(upToDate, names, scope)
	case dryRun:
		return style.Say(dryRunOf, scope)
	case p.removes:
		return style.Say(removedFrom, scope)
	}
	return style.Say(installedFor, names, scope)
}

func (a Action) label() locale.Text {
	switch a {
	case Create:
		return createLabel
	case Remove:
		return removeLabel
	}
	return updateLabel
}

func labelOf(r wiring.Role) locale.Text {
	switch r {
	case wiring.HooksRole:
		return hooksLabel
	case wiring.AskRole:
		return askLabel
	case wiring.ReviewerRole:
		return reviewerLabel
	case configRole:
		return configLabel
	case excludeRole:
		return excludeLabel
	case pullRequestRole:
		return pullRequestLabel
	}
	return rulesLabel
}
