package launch

import (
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"

	"onscope/internal/evidence/snapshot"
	"onscope/internal/report"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// maxListed keeps the text short. JSON lists everything.
const maxListed = 20

// Write presents the receipt, as text or JSON.
func (r Receipt) Write(w io.Writer, style report.Style) error {
	if style.Format == report.JSON {
		return r.writeJSON(w, style.Locale)
	}
	head := headUnchanged
	tone := report.Good
	if r.Evidence.Changed() {
		head = headChanged
		tone = report.Bad
	} else if r.NoEvidence != nil || r.Evidence.Incomplete() {
		head = headUnknown
		tone = report.Caution
	}
	var text strings.Builder
	text.WriteString(style.Paint(tone, style.Say(headline, r.Client.Title, r.Profile.Name, head)) + "\n")
	width := uniseg.StringWidth(style.Say(labelUsed))
	for _, row := range r.rows(style.Locale) {
		label := style.Say(row.label)
		if more := len(row.lines) - maxListed; more > 0 {
			row.lines = append(row.lines[:maxListed], style.Say(andMore, more))
		}
		for _, line := range row.lines {
			for _, part := range fold(plain.Line(line), r.Columns-width-4) {
				padding := strings.Repeat(" ", max(width-uniseg.StringWidth(label), 0))
				fmt.Fprintf(&text, "  %s%s  %s\n", style.Paint(report.Faint, label), padding, part)
				label = ""
			}
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// fold breaks a line where its language allows, into parts of at most so many columns.
// With no room to speak of, it does not.
func fold(line string, columns int) []string {
	const narrowest = 30
	if columns < narrowest {
		return []string{line}
	}
	parts := []string{""}
	for state := -1; line != ""; {
		var word string
		word, line, _, state = uniseg.FirstLineSegmentInString(line, state)
		last := &parts[len(parts)-1]
		if *last == "" || uniseg.StringWidth(strings.TrimRight(*last+word, " ")) <= columns {
			*last += word
		} else {
			*last = strings.TrimRight(*last, " ")
			parts = append(parts, word)
		}
	}
	return parts
}

// row is one heading of the text, which is left out if it has no lines.
type row struct {
	label locale.Text
	lines []string
}

func (r Receipt) rows(l locale.Locale) []row {
	requested := policyAlone.In(l)
	hook := noHookEvent.In(l)
	confined := sandboxNone.In(l, r.NoSandbox)
	if r.Sandbox != "" {
		confined = sandboxHeld.In(l, r.Sandbox, r.Sandbox.Unprotected())
	}
	seen := r.activity()
	var used, denied, changed []string
	if len(r.Trace) > 0 {
		requested = policyAndContract.In(l)
		hook = hookEvents.In(l, len(r.Trace))
		used, denied = seen.summary(l)
	}
	for _, change := range r.Evidence.Changes {
		changed = append(changed, change.Message().In(l))
	}
	return []row{
		{labelRequested, []string{requested}}, {labelClient, []string{r.Limits.In(l)}},
		{labelHook, []string{hook}}, {labelSandbox, []string{confined}},
		{labelUsed, used}, {labelDenied, denied}, {labelPlan, seen.planFiles}, {labelChanged, changed},
		{labelNote, r.notes(l)}, {labelEvidence, []string{r.scope(l)}},
	}
}

func (a activity) summary(l locale.Locale) (used, denied []string) {
	for _, use := range a.used {
		used = append(used, fmt.Sprintf("%s ×%d", use.Tool, use.Calls))
	}
	for _, call := range a.denied {
		denied = append(denied, strings.TrimSpace(call.Tool+" "+plain.Clip(plain.Squeeze(call.Target), 100)))
	}
	if len(used) == 0 {
		used = []string{none.In(l)}
	}
	if len(denied) == 0 {
		denied = []string{none.In(l)}
	}
	return []string{strings.Join(used, ", ")}, denied
}

func (r Receipt) notes(l locale.Locale) []string {
	notes := []string{}
	if r.ExitCode != 0 {
		notes = append(notes, clientFailed.In(l, r.Client.Title, r.ExitCode))
	}
	for _, caveat := range r.Caveats {
		notes = append(notes, caveat.In(l))
	}
	for _, gap := range r.Evidence.NotCovered {
		notes = append(notes, gap.Message().In(l))
	}
	if r.Interactive && len(r.Trace) > 0 {
		notes = append(notes, toResume.In(l, r.Client.Name))
	}
	return notes
}

func (r Receipt) scope(l locale.Locale) string {
	if r.NoEvidence != nil {
		return sandboxNone.In(l, r.NoEvidence)
	}
	return r.Evidence.Scope.Message().In(l)
}

func (r Receipt) writeJSON(w io.Writer, l locale.Locale) error {
	type layers struct {
		Client     string `json:"client"`
		HookEvents int    `json:"hook_events"`
		Sandbox    string `json:"sandbox,omitempty"`
	}
	seen := r.activity()
	notes := r.notes(l)
	if len(r.Trace) == 0 {
		notes = append(notes, noHookEvent.In(l))
	}
	if r.NoSandbox != nil {
		notes = append(notes, goesWithoutSandbox.In(l, r.NoSandbox))
	}
	return report.WriteJSON(w, struct {
		Version   int                    `json:"version"`
		Verdict   Outcome                `json:"verdict"`
		Agent     string                 `json:"agent"`
		Profile   string                 `json:"profile"`
		Layers    layers                 `json:"layers"`
		Tools     []toolUse              `json:"tools"`
		Denied    []denial               `json:"denied"`
		PlanFiles []string               `json:"plan_files"`
		Changes   []snapshot.EntryChange `json:"changes"`
		Notes     []string               `json:"notes"`
		Scope     string                 `json:"scope"`
		Command   map[string]int         `json:"command"`
	}{
		1, r.Outcome(), r.Client.Name, r.Profile.Name, layers{r.Limits.In(l), len(r.Trace), string(r.Sandbox)},
		seen.used, seen.denied, seen.planFiles,
		append([]snapshot.EntryChange{}, r.Evidence.Changes...), notes, r.scope(l),
		map[string]int{"exit_code": r.ExitCode},
	})
}
