// Package explain describes the rules, each with what it really reports on its own example.
package explain

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"onscope/internal/check"
	"onscope/internal/report"
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// description is a rule in one language.
type description struct {
	Rule       string         `json:"rule"`
	Level      work.Level     `json:"level"`
	Doc        string         `json:"doc"`
	Question   string         `json:"question"`
	BlindSpots string         `json:"blind_spots"`
	Example    string         `json:"example"`
	Findings   []work.Finding `json:"findings"`
}

func describe(rule *work.Rule, l locale.Locale) description {
	example, options := rule.Example()
	return description{
		Rule: rule.Name, Level: rule.Level,
		Doc: rule.Doc.In(l), Question: rule.Question.In(l), BlindSpots: rule.BlindSpots.In(l),
		Example:  sketch(example, options, l),
		Findings: Findings(rule, l),
	}
}

// Findings returns what a rule reports on its example, through the whole of check.Run.
func Findings(rule *work.Rule, l locale.Locale) []work.Finding {
	example, options := rule.Example()
	cfg := config.Default()
	cfg.Locale = l
	cfg.Lock = options.Locks
	cfg.Code.Add = options.CodePatterns
	cfg.Wording.Add = options.AddPhrases
	findings := check.Run(example, check.Config{Options: cfg.Options()}).Findings
	return slices.DeleteFunc(findings, func(f work.Finding) bool { return f.Rule != rule.Name })
}

// List prints one line a rule.
func List(w io.Writer, style report.Style, rules []*work.Rule) error {
	var page strings.Builder
	width := len(slices.MaxFunc(rules, func(a, b *work.Rule) int { return cmp.Compare(len(a.Name), len(b.Name)) }).Name)
	for _, rule := range rules {
		opening, _, _ := strings.Cut(strings.ReplaceAll(rule.Doc.In(style.Locale), "。", ". "), ". ")
		name := style.Paint(report.Strong, fmt.Sprintf("%-*s", width, rule.Name))
		lead := fmt.Sprintf("%s  %-7s  ", name, rule.Level)
		hanging := strings.Repeat(" ", plain.Width(lead))
		fmt.Fprintln(&page, plain.Wrap(lead+plain.Clip(opening, 90), style.Width, hanging))
	}
	_, err := fmt.Fprintf(w, "%s\n%s\n", &page, style.Say(listHint))
	return err
}

// Write prints each rule in full, as text, JSON or Markdown.
func Write(w io.Writer, style report.Style, rules []*work.Rule) error {
	descriptions := make([]description, len(rules))
	sections := make([]string, len(rules))
	for i, rule := range rules {
		descriptions[i] = describe(rule, style.Locale)
		sections[i] = section(descriptions[i], style)
	}
	if style.Format == report.JSON {
		return report.WriteJSON(w, struct {
			Version int           `json:"version"`
			Rules   []description `json:"rules"`
		}{work.ReportVersion, descriptions})
	}
	_, err := io.WriteString(w, strings.Join(sections, "\n"))
	return err
}

func section(d description, style report.Style) string {
	heading := style.Paint(report.Strong, d.Rule) + " (" + string(d.Level) + ")"
	quoted := func(text string) string { return "    " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n    ") }
	if style.Format == report.Markdown {
		heading = "## " + heading
		quoted = func(text string) string { return "````text\n" + strings.TrimSpace(text) + "\n````" }
	}
	wrapped := func(text string) string { return plain.Wrap(text, style.Width, "") }
	var reported strings.Builder
	for _, finding := range d.Findings {
		fmt.Fprintf(&reported, "%s  %s\n", report.Place(finding, style.Locale), finding.Message)
	}
	return strings.Join([]string{
		heading, wrapped(d.Doc),
		wrapped(style.Say(questionLine, d.Question)),
		wrapped(style.Say(blindSpotsLine, d.BlindSpots)),
		style.Say(exampleLabel), quoted(d.Example),
		style.Say(reportsLabel), quoted(reported.String()),
	}, "\n\n") + "\n"
}
