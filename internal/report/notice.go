package report

import (
	"slices"
	"strings"

	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

// Limits on a notice, which has to fit under the agent's reply.
const (
	noticeRows     = 10
	noticeGaps     = 3
	noticeMessage  = 160
	noticeQuestion = 240
	// noticeWidth is what a client leaves of 80 columns. A hook cannot see the terminal.
	noticeWidth = 72
)

// Notice is what the user reads after a turn. It is empty if there is nothing to know.
func Notice(findings []work.Finding, disclosure *work.Disclosure, gaps []work.NotChecked, l locale.Locale) string {
	lines := noticeOfFindings(findings, l)
	// Findings push the agent's question up the screen. With none, its own reply is the last thing there.
	if len(lines) > 0 && disclosure.AsksForDecision() {
		question := plain.Squeeze(secret.Scrub(disclosure.Decision, noticeQuestion))
		lines = append(lines, indent+noticeDecision.In(l, plain.Line(question)))
	}
	return strings.Join(append(lines, noticeOfGaps(gaps, l)...), "\n")
}

func noticeOfFindings(findings []work.Finding, l locale.Locale) []string {
	isDismissed := func(f work.Finding) bool { return f.State == work.Dismissed }
	findings = byUrgency(slices.DeleteFunc(slices.Clone(findings), isDismissed))
	if len(findings) == 0 {
		return nil
	}
	lines := []string{noticeMany.In(l, len(findings))}
	if len(findings) == 1 {
		lines = []string{noticeOne.In(l)}
	}
	shown, hidden := first(findings, noticeRows)
	for _, f := range shown {
		lines = append(lines, findingHead(Style{Locale: l, Width: noticeWidth}, f))
		lines = append(lines, indent+indent+sentence(f, noticeMessage))
	}
	if hidden > 0 {
		lines = append(lines, indent+noticeMore.In(l, hidden))
	}
	return lines
}

func noticeOfGaps(gaps []work.NotChecked, l locale.Locale) []string {
	// One cause, such as a missing final message, can keep several checks from running.
	gaps = slices.CompactFunc(slices.Clone(gaps), func(a, b work.NotChecked) bool {
		return a.Path == b.Path && a.Reason == b.Reason
	})
	var lines []string
	shown, hidden := first(gaps, noticeGaps)
	for _, gap := range shown {
		lines = append(lines, noticeGap.In(l, plain.Line(strings.TrimPrefix(gap.Path+": "+gap.Reason, ": "))))
	}
	if hidden > 0 {
		lines = append(lines, indent+noticeMore.In(l, hidden))
	}
	return lines
}

func sentence(f work.Finding, limit int) string {
	return plain.Line(plain.Clip(plain.Squeeze(f.Message), limit))
}
