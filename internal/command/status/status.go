// Package status presents what is installed, the effective config and the last events seen.
package status

import (
	"cmp"
	"io"
	"slices"
	"time"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/agent/wiring"
	"onscope/internal/command/install"
	"onscope/internal/guard/session"
	"onscope/internal/report"
	"onscope/internal/store/config"
	"onscope/internal/system/version"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Status is the guard's state in one project.
type Status struct {
	Root, StateDir string
	Installed      []wiring.Installation
	Config         config.Loaded
	// ConfigError is why Config is not all that the files say.
	ConfigError error
	// Seen is newest first.
	Seen []session.Sighting
	// Owed is what agents have left undone, unless OwedError says why that is not known.
	Owed      []work.OwedItem
	OwedError error
}

// Write presents the status as text or JSON.
func (s Status) Write(w io.Writer, style report.Style) error {
	if style.Format == report.JSON {
		return report.WriteJSON(w, s.asJSON(style))
	}
	page := report.Page{Facts: []string{version.String(), s.Root}, Hint: style.Say(doctorHint)}
	if len(s.Installed) == 0 {
		page.Hint = style.Say(initHint)
	}
	page.Headline, page.Tone = s.headline(style)
	for _, found := range s.Installed {
		for _, problem := range install.Say(style, slices.Concat(found.Faults, found.Drift)) {
			if !slices.Contains(page.Warnings, problem) {
				page.Warnings = append(page.Warnings, problem)
			}
		}
	}
	page.Sections = []report.Section{s.installedSection(style), s.configSection(style), s.seenSection(style)}
	if s.OwedError != nil {
		page.Warnings = append(page.Warnings, locale.Explain(s.OwedError, style.Locale))
	} else {
		page.Sections = append(page.Sections, report.OwedSummary(style, s.Owed))
	}
	return page.Write(w, style)
}

func (s Status) headline(style report.Style) (string, report.Tone) {
	switch {
	case len(s.Installed) == 0:
		return style.Say(notInstalled), report.Caution
	case slices.ContainsFunc(s.Installed, func(found wiring.Installation) bool { return len(found.Faults) > 0 }):
		return style.Say(notWorking), report.Bad
	case !slices.ContainsFunc(s.Installed, func(found wiring.Installation) bool { return found.Settings != "" }):
		return style.Say(noHooks), report.Caution
	case len(s.Seen) == 0:
		return style.Say(notYetSeen), report.Caution
	}
	return style.Say(working, s.Seen[0].Time.Format(time.DateTime)), report.Good
}

func (s Status) installedSection(style report.Style) report.Section {
	section := report.Section{Title: style.Say(installedTitle)}
	for _, found := range s.Installed {
		label := hooksLabel
		if found.Plugin {
			label = pluginLabel
		}
		who := found.Client.Title + " (" + string(found.Scope) + ")"
		for _, part := range [][2]string{
			{style.Say(label), cmp.Or(s.show(found.Settings), style.Say(absent))},
			{style.Say(programLabel), cmp.Or(found.ProgramPath, found.Program)},
			{style.Say(rulesLabel), cmp.Or(s.show(found.Rules), style.Say(absent))},
			{"/ask", s.show(found.Ask)},
			{style.Say(reviewerLabel), s.show(found.Reviewer)},
		} {
			if part[1] != "" {
				section.Rows = append(section.Rows, []report.Cell{
					{Text: who}, {Text: part[0], Tone: report.Faint}, {Text: part[1], Code: true},
				})
				who = ""
			}
		}
	}
	return section
}

func (s Status) configSection(style report.Style) report.Section {
	section := report.Section{Title: style.Say(configTitle)}
	for _, setting := range s.settings() {
		source := setting.Source
		switch {
		case source != "":
		case setting.Key == "locale":
			source = style.Say(byEnvironment)
		default:
			source = style.Say(byDefault)
		}
		section.Rows = append(section.Rows, []report.Cell{
			{Text: setting.Key}, {Text: setting.text()}, {Text: source, Tone: report.Faint},
		})
	}
	return section
}

// seenSection has a row for each client that has hooks or has sent an event, so that a silent one stands out.
func (s Status) seenSection(style report.Style) report.Section {
	section := report.Section{Title: style.Say(seenTitle)}
	var listed []string
	add := func(name string, cells ...report.Cell) {
		if !slices.Contains(listed, name) {
			listed = append(listed, name)
			section.Rows = append(section.Rows, append([]report.Cell{{Text: clients.Title(name)}}, cells...))
		}
	}
	for _, seen := range s.Seen {
		add(seen.Agent, report.Cell{Text: seen.Time.Format(time.DateTime)},
			report.Cell{Text: string(seen.Kind), Tone: report.Faint})
	}
	for _, found := range s.Installed {
		if found.Settings != "" {
			add(found.Client.Name, report.Cell{Text: style.Say(absent), Tone: report.Caution})
		}
	}
	return section
}

func (s Status) show(path string) string { return wiring.Shorten(s.Root, path) }

type statusJSON struct {
	Version   int                `json:"version"`
	Onscope   string             `json:"onscope"`
	Root      string             `json:"root"`
	StateDir  string             `json:"state_dir,omitempty"`
	Installed []installationJSON `json:"installed"`
	Config    []setting          `json:"config"`
	LastSeen  []session.Sighting `json:"last_seen"`
	// Owed is left out if the list cannot be read.
	Owed  *int   `json:"owed,omitempty"`
	Error string `json:"error,omitempty"`
}

type installationJSON struct {
	Agent       string      `json:"agent"`
	Scope       agent.Scope `json:"scope"`
	Plugin      bool        `json:"plugin"`
	Settings    string      `json:"settings,omitempty"`
	Program     string      `json:"program,omitempty"`
	ProgramPath string      `json:"program_path,omitempty"`
	Events      []string    `json:"events"`
	Rules       string      `json:"rules,omitempty"`
	Ask         string      `json:"ask,omitempty"`
	Reviewer    string      `json:"reviewer,omitempty"`
	Faults      []string    `json:"faults"`
	Drift       []string    `json:"drift"`
}

func (s Status) asJSON(style report.Style) statusJSON {
	result := statusJSON{
		Version: 1, Onscope: version.String(), Root: s.Root, StateDir: s.StateDir,
		Installed: []installationJSON{}, Config: s.settings(), LastSeen: append([]session.Sighting{}, s.Seen...),
	}
	if s.OwedError == nil {
		result.Owed = new(len(s.Owed))
	}
	if err := cmp.Or(s.ConfigError, s.OwedError); err != nil {
		result.Error = locale.Explain(err, style.Locale)
	}
	for _, found := range s.Installed {
		result.Installed = append(result.Installed, installationJSON{
			Agent: found.Client.Name, Scope: found.Scope, Plugin: found.Plugin,
			Settings: s.show(found.Settings), Program: found.Program, ProgramPath: found.ProgramPath,
			Events: append([]string{}, found.Events...),
			Rules:  s.show(found.Rules), Ask: s.show(found.Ask), Reviewer: s.show(found.Reviewer),
			Faults: install.Say(style, found.Faults), Drift: install.Say(style, found.Drift),
		})
	}
	return result
}
