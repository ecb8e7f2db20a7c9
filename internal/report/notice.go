package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// Limits on a notice, which has to fit under the agent's reply.
const (
	noticeRows    = 10
	noticeGaps    = 3
	noticeMessage = 160
)

// Notice is what the user reads after a turn. It is empty if there is nothing to know.
func Notice(findings []work.Finding, gaps []work.NotChecked, l locale.Locale) string {
	findings = byUrgency(slices.DeleteFunc(slices.Clone(findings), func(f work.Finding) bool { return f.State == work.Dismissed }))
	var lines []string
	switch len(findings) {
	case 0:
	case 1:
		lines = append(lines, noticeOne.In(l))
	default:
		lines = append(lines, noticeMany.In(l, len(findings)))
	}
	shown := findings[:min(len(findings), noticeRows)]
	places := noticeColumn(shown, 40, func(f work.Finding) string { return plain.Line(Place(f, l)) })
	sentences := noticeColumn(shown, 72, func(f work.Finding) string { return sentence(f, noticeMessage) })
	for i, f := range shown {
		lines = append(lines, fmt.Sprintf("  %s   %s   %s  [%s %s]", places[i], sentences[i], StateLabel(f, l), f.Rule, f.ShortID()))
	}
	if hidden := len(findings) - len(shown); hidden > 0 {
		lines = append(lines, "  "+noticeMore.In(l, hidden))
	}
	// One cause, such as a missing final message, can keep several checks from running.
	gaps = slices.CompactFunc(slices.Clone(gaps), func(a, b work.NotChecked) bool {
		return a.Path == b.Path && a.Reason == b.Reason
	})
	for i, gap := range gaps {
		if i == noticeGaps {
			lines = append(lines, "  "+noticeMore.In(l, len(gaps)-i))
			break
		}
		lines = append(lines, noticeGap.In(l, plain.Line(strings.TrimPrefix(gap.Path+": "+gap.Reason, ": "))))
	}
	return strings.Join(lines, "\n")
}

// noticeColumn pads the cells to one width. A cell wider than widest sticks out, rather than widening the rest.
func noticeColumn(findings []work.Finding, widest int, cell func(work.Finding) string) []string {
	cells, width := make([]string, len(findings)), 0
	for i, f := range findings {
		if cells[i] = cell(f); uniseg.StringWidth(cells[i]) <= widest {
			width = max(width, uniseg.StringWidth(cells[i]))
		}
	}
	for i := range cells {
		cells[i] += strings.Repeat(" ", max(0, width-uniseg.StringWidth(cells[i])))
	}
	return cells
}

func sentence(f work.Finding, limit int) string {
	return plain.Line(plain.Clip(plain.Squeeze(f.Message), limit))
}
