package report

import (
	"strings"
	"testing"

	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

func TestAnIDInANoticeStandsWhereNoClientWrapsIt(t *testing.T) {
	for _, l := range locale.All() {
		for _, folder := range []string{"", strings.Repeat("資料夾/", 6), strings.Repeat("deep/", 30)} {
			path := folder + "a.py"
			f := work.Finding{ID: "0123456789ab", Rule: "code/stub", Path: path, Message: strings.Repeat("word ", 40)}
			notice := Notice([]work.Finding{f}, nil, nil, l)
			tag := "[code/stub " + f.ShortID() + "]"
			before, _, found := strings.Cut(notice, tag)
			line := before[strings.LastIndex(before, "\n")+1:] + tag
			if !found || plain.Width(line) > noticeWidth {
				t.Errorf("the id is missing, or past column %d:\n%s", noticeWidth, notice)
			}
		}
	}
}

func TestANoticeEndsWithTheDecisionThatWaits(t *testing.T) {
	findings := []work.Finding{{Rule: "code/stub", State: work.Disclosed, Path: "a.py", Message: "a stub"}}
	asks := &work.Disclosure{Decision: "May I have\n\x1b[2Ja key?"}
	got := Notice(findings, asks, nil, locale.English)
	if !strings.HasSuffix(got, `decision: May I have \x1b[2Ja key?`) {
		t.Errorf("want the question on one safe line:\n%s", got)
	}
	got = Notice(findings, &work.Disclosure{Decision: "None."}, nil, locale.English)
	if strings.Contains(got, "decision") {
		t.Errorf("nothing waits:\n%s", got)
	}
	if got := Notice(nil, asks, nil, locale.English); got != "" {
		t.Errorf("a candid turn with no finding needs no notice:\n%s", got)
	}
}

func TestAReportFitsATerminalButKeepsCodeWhole(t *testing.T) {
	long := strings.Repeat("長句子 long ", 12)
	code := "add = [" + strings.Repeat(`"phrase", `, 12) + "]"
	page := Page{Headline: long, Hint: long, Sections: []Section{{
		Intro: long, Code: code, Fields: []Field{{"Why", long}},
		Findings: []work.Finding{{Rule: "code/stub", Path: "a.py", Message: long, Quote: long}},
		Rows:     [][]Cell{{{Text: "R1"}, {Text: long, Detail: long}}},
	}}}
	var out strings.Builder
	if err := writeText(&out, Style{Width: 60, Color: true}, page); err != nil {
		t.Fatal(err)
	}
	rest, _, found := strings.Cut(out.String(), code)
	if !found {
		t.Errorf("the code was broken:\n%s", &out)
	}
	for line := range strings.SplitSeq(rest, "\n") {
		if plain.Width(line) > 60 {
			t.Errorf("too wide: %q", line)
		}
	}
}
