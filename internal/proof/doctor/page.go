package doctor

import (
	"io"
	"slices"
	"strings"

	"onscope/internal/report"
	"onscope/internal/text/locale"
)

// Write presents the report.
func (r Report) Write(w io.Writer, style report.Style) error {
	if style.Format == report.JSON {
		return report.WriteJSON(w, r)
	}
	page := report.Page{
		Facts: []string{style.Say(method)}, Warnings: slices.Concat(r.Problems, r.Warnings),
	}
	var named []string
	var setups []report.Section
	for _, checkup := range r.Clients {
		if checkup.Verdict == r.Verdict || len(r.Problems) > 0 {
			named = append(named, checkup.Client)
		}
		page.Sections = append(page.Sections, checkup.results(style))
		setups = append(setups, checkup.setup(style))
	}
	headline := holdsHeadline
	tone := report.Good
	switch r.Verdict {
	case Fails:
		headline = failsHeadline
		tone = report.Bad
	case Unproven:
		headline = unprovenHeadline
		tone = report.Caution
	}
	page.Headline = style.Say(headline, strings.Join(named, ", "))
	page.Tone = tone
	own := report.Section{Title: style.Say(setupTitle, "onscope"), Fields: []report.Field{
		field(style, presetLabel, string(r.Preset)), field(style, configLabel, r.ConfigFiles...),
		field(style, sandboxLabel, string(r.Sandbox)),
	}}
	page.Sections = slices.Concat(page.Sections, setups, []report.Section{own})
	return page.Write(w, style)
}

func (c Checkup) results(style report.Style) report.Section {
	section := report.Section{Title: strings.TrimSpace(c.Client + " " + c.ClientVersion)}
	add := func(label locale.Text, tone report.Tone, text string) {
		section.Rows = append(section.Rows, []report.Cell{{Text: style.Say(label), Tone: tone}, {Text: text}})
	}
	for _, proof := range c.Proofs {
		if proof.Passed {
			add(passedLabel, report.Good, proof.Text)
		} else {
			add(failedLabel, report.Bad, proof.Text)
		}
	}
	for _, problem := range c.Problems {
		add(problemLabel, report.Bad, problem)
	}
	for _, warning := range c.Warnings {
		add(warningLabel, report.Caution, warning)
	}
	return section
}

func (c Checkup) setup(style report.Style) report.Section {
	fields := []report.Field{field(style, hookLabel, c.HookFiles...), field(style, settingsLabel, c.SettingsFiles...)}
	for _, hook := range c.OtherHooks {
		fields = append(fields, field(style, otherLabel, hook.Event+": "+hook.Command+" ("+hook.File+")"))
	}
	return report.Section{Title: style.Say(setupTitle, c.Client), Fields: fields}
}

func field(style report.Style, label locale.Text, values ...string) report.Field {
	text := strings.Join(values, ", ")
	if text == "" {
		text = style.Say(nothing)
	}
	return report.Field{Label: style.Say(label), Text: text}
}
