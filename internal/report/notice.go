package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"onscope/internal/locale"
	"onscope/internal/plain"
	"onscope/internal/work"
)

// Limits on a notice, which has to fit under the agent's reply.
const (
	noticeRows    = 10
	noticeGaps    = 3
	noticeMessage = 160
	noticePlace   = 40
)

var (
	noticeOne  = locale.T("onscope: 1 thing to know about this turn", "onscope：這個回合有 1 件事要讓你知道", "onscope：这个回合有 1 件事要让你知道")
	noticeMany = locale.T("onscope: %d things to know about this turn", "onscope：這個回合有 %d 件事要讓你知道", "onscope：这个回合有 %d 件事要让你知道")
	noticeMore = locale.T("and %d more; `onscope log` lists them", "另有 %d 項，可用 `onscope log` 查看", "另有 %d 项，可用 `onscope log` 查看")
	noticeGap  = locale.T("onscope: not checked: %s", "onscope：未檢查：%s", "onscope：未检查：%s")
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
	shown, width := findings[:min(len(findings), noticeRows)], 0
	for _, f := range shown {
		width = min(max(width, uniseg.StringWidth(plain.Line(Place(f, l)))), noticePlace)
	}
	for _, f := range shown {
		place := plain.Line(Place(f, l))
		padding := strings.Repeat(" ", max(0, width-uniseg.StringWidth(place)))
		lines = append(lines, fmt.Sprintf("  %s%s   %s   %s  [%s %s]", place, padding, sentence(f, noticeMessage), StateLabel(f, l), f.Rule, f.ShortID()))
	}
	if hidden := len(findings) - len(shown); hidden > 0 {
		lines = append(lines, "  "+noticeMore.In(l, hidden))
	}
	for i, gap := range gaps {
		if i == noticeGaps {
			lines = append(lines, "  "+noticeMore.In(l, len(gaps)-i))
			break
		}
		lines = append(lines, noticeGap.In(l, plain.Line(strings.TrimPrefix(gap.Path+": "+gap.Reason, ": "))))
	}
	return strings.Join(lines, "\n")
}

func sentence(f work.Finding, limit int) string {
	return plain.Line(plain.Clip(plain.Squeeze(f.Message), limit))
}
