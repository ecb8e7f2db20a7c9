package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"onscope/internal/store/config"
	"onscope/internal/store/journal"
	"onscope/internal/work"
)

func logPage(t *testing.T, s Style, turns ...journal.Turn) string {
	pages := Journal{Turns: slices.Values(turns)}
	var counter journal.Counter
	for _, turn := range turns {
		counter.Add(turn)
		pages.Count(s, turn)
	}
	return renderPage(t, s, pages.Log(s, counter.Summary(config.Default())))
}

func TestTheLogListsAllThatANoticeHadNoRoomFor(t *testing.T) {
	const count = 2 * maxTextRows
	turn := journal.Turn{Time: time.Now()}
	for i := range count {
		finding := work.Finding{Rule: "code/stub", Level: work.Warning, State: work.Open, Path: fmt.Sprint("stub", i)}
		turn.Findings = append(turn.Findings, journal.Finding{Finding: finding})
		turn.NotChecked = append(turn.NotChecked, journal.Call{Target: fmt.Sprint("huge", i), Reason: "it is too large"})
	}
	page := logPage(t, Style{Format: Text}, turn)
	if stubs, gaps := strings.Count(page, " stub"), strings.Count(page, "(huge"); stubs != count || gaps != count {
		t.Errorf("%d findings and %d gaps of %d", stubs, gaps, count)
	}
}

func TestAPageOfTheLogGivesADisputesReasonAndCountsWhatItLeavesOut(t *testing.T) {
	turns := slices.Repeat([]journal.Turn{{Time: time.Now(), Dispute: "only a figure of speech"}}, maxPageItems+7)
	for format, more := range map[Format]string{HTML: "7 more", Markdown: fmt.Sprint(len(turns)-maxMarkdownRows, " more")} {
		page := logPage(t, Style{Format: format}, turns...)
		if !strings.Contains(page, "only a figure of speech") || !strings.Contains(page, more) {
			t.Errorf("%s lacks the reason, or %q", format, more)
		}
	}
}
