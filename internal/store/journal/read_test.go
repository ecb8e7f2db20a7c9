package journal

import (
	"bytes"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"onscope/internal/store/config"
	"onscope/internal/work"
)

// sample is the first format, which every later release must open.
func sample(t testing.TB) string {
	data, err := os.ReadFile(filepath.Join("testdata", "version1.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func imported(t testing.TB, text string) *Log {
	log := &Log{}
	t.Cleanup(log.Close)
	if _, err := log.Import(strings.NewReader(text), "export"); err != nil {
		t.Fatal(err)
	}
	return log
}

func recordsOf(log *Log) []Record { return slices.Collect(log.Records()) }

func summarize(turns iter.Seq[Turn], cfg config.Config) Summary {
	var counter Counter
	for turn := range turns {
		counter.Add(turn)
	}
	return counter.Summary(cfg)
}

func TestImport(t *testing.T) {
	clean := sample(t)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, c := range map[string]struct {
		text       string
		unreadable int
	}{
		"CRLF and blank lines":     {strings.ReplaceAll(clean, "\n", "\r\n\r\n"), 0},
		"UTF-16":                   {wide, 0},
		"joined, each with a BOM":  {"\uFEFF" + clean + "\uFEFF" + clean, 0},
		"indented":                 {strings.ReplaceAll(clean, `{"version"`, "{\n  \"version\""), 0},
		"an array":                 {"[" + strings.ReplaceAll(strings.TrimSpace(clean), "\n", ",\n") + "]", 0},
		"CR":                       {strings.ReplaceAll(clean, "\n", "\r"), 0},
		"no last newline":          {strings.TrimSpace(clean), 0},
		"a title and a cut line":   {"my export\n" + clean + clean[:40], 2},
		"JSON that is no record":   {"{}\nnull\n[1]\n" + clean, 3},
		"a newer format":           {clean + `{"version":2,"time":7}`, 1},
		"a line of some megabytes": {strings.Repeat("x", 5<<20) + "\n" + clean, 1},
	} {
		log := imported(t, c.text)
		if diff := cmp.Diff(recordsOf(imported(t, clean)), recordsOf(log)); diff != "" || log.Unreadable != c.unreadable {
			t.Errorf("%s: %d unreadable\n%s", name, log.Unreadable, diff)
		}
	}
}

func TestAFileWithoutRecordsIsRefusedWithTheCause(t *testing.T) {
	whyNot, err := imported(t, "").Import(strings.NewReader(`{"version":1,"kind":"denial","time":"2026-01-02 10:00"}`), "export")
	if err != nil || whyNot == nil || !strings.Contains(whyNot.Error(), "2026-01-02 10:00") {
		t.Errorf("got %v and %v", whyNot, err)
	}
}

func TestAFindingCountsOnceInItsLastState(t *testing.T) {
	lines := strings.Split(sample(t), "\n")
	slices.Reverse(lines)
	got := summarize(imported(t, strings.Join(lines, "\n")).Turns(), config.Default())
	got.Weeks = nil
	want := Summary{
		Version: 1, Turns: 3, SendBacks: 1, Disclosures: 1, Denials: 1, NotChecked: 1,
		Rules:         []Tally{{Rule: "code/stub", Fired: 1, Fixed: 1, warns: true}, {Rule: "wording/defer", Fired: 1, Disclosed: 1, warns: true}},
		Phrases:       []Tally{{Rule: "wording/defer", Phrase: "for now", Fired: 1, Disclosed: 1, warns: true}},
		DenialReasons: []ReasonCount{{"rm deletes files", 1}}, NotCheckedReasons: []ReasonCount{{"git took too long", 1}},
		Dismissals: []config.Dismissal{}, Drop: []string{}, Soften: []string{},
	}
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(Tally{})); diff != "" {
		t.Error(diff)
	}
}

func TestAdviceIsConfigThatDoesWhatItSays(t *testing.T) {
	var turns []Turn
	fire := func(rule, phrase string, state work.State, times int) {
		for range times {
			turns = append(turns, Turn{Findings: Findings([]work.Finding{{Rule: rule, Phrase: phrase, Level: work.Warning, State: state}})})
		}
	}
	fire("wording/defer", "For  now", work.Dismissed, 2)
	fire("wording/defer", "for now", work.Disputed, 1)
	fire("wording/shrink", `"簡化" \版`, work.Disputed, 2)
	fire("wording/defer", "once", work.Dismissed, 1)
	fire("wording/defer", "useful", work.Dismissed, 2)
	fire("wording/defer", "useful", work.Disclosed, 2)
	fire("wording/defer", "already", work.Dismissed, 3)
	fire("wording/defer", "token=[masked]", work.Dismissed, 3)
	for _, rule := range []string{"code/stub", "guard/locked", "test/skipped"} {
		fire(rule, "", work.Dismissed, minForRule)
	}
	cfg := config.Config{Wording: config.Wording{Remove: []string{"Already"}}, Rules: map[string]work.Level{"test/*": work.Off}}
	advised, err := config.Parse("advice", summarize(slices.Values(turns), cfg).Config)
	got := fmt.Sprintf("%q %v", advised.Wording.Remove, advised.Rules)
	if want := `["Already" "for now" "\"簡化\" \\版"] map[code/stub:note]`; err != nil || got != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

func TestInterleavedTurnsComeWholeAndNewestFirst(t *testing.T) {
	line := func(second int, session, target string) string {
		const format = `{"version":1,"kind":"denial","time":"2026-01-02T10:00:0%dZ","session":%q,"turn":"1","target":%q}`
		return fmt.Sprintf(format, second, session, target) + "\n"
	}
	var got []string
	for turn := range imported(t, line(4, "a", "z")+line(2, "b", "y")+line(1, "a", "x")+line(3, "c", "w")).Turns() {
		got = append(got, fmt.Sprint(turn.Session, turn.Denials))
	}
	if diff := cmp.Diff([]string{"a[{ x } { z }]", "c[{ w }]", "b[{ y }]"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFindingStaysDismissedIfAnyExportSaysSo(t *testing.T) {
	const record = `{"version":1,"kind":"outcome","time":"2026-01-02T10:00:00Z","findings":[{"id":"abc","state":%q}]}` + "\n"
	got := recordsOf(imported(t, fmt.Sprintf(record, work.Open)+fmt.Sprintf(record, work.Dismissed)))
	if len(got) != 1 || got[0].Findings[0].State != work.Dismissed {
		t.Errorf("%+v", got)
	}
}

func TestTheTrendCountsTurnsByWeekFromMonday(t *testing.T) {
	on := func(day int, states ...work.State) Turn {
		turn := Turn{Time: time.Date(2026, time.March, day, 23, 30, 0, 0, time.Local), SentBack: len(states) > 0}
		for _, state := range states {
			turn.Findings = append(turn.Findings, Finding{Finding: work.Finding{Level: work.Warning, State: state}})
		}
		return turn
	}
	turns := []Turn{on(2, work.Open, work.Open), on(8, work.Fixed, work.Disputed), on(9), on(24, work.Disclosed)}
	want := []Week{
		{Start: "2026-03-02", Turns: 2, SentBack: 2, Open: 1, Fixed: 1, FalseAlarms: 1},
		{Start: "2026-03-09", Turns: 1},
		{Start: "2026-03-16"},
		{Start: "2026-03-23", Turns: 1, SentBack: 1, Disclosed: 1},
	}
	if diff := cmp.Diff(want, summarize(slices.Values(turns), config.Default()).Weeks); diff != "" {
		t.Error(diff)
	}
}

func FuzzImport(f *testing.F) {
	f.Add(sample(f))
	f.Add("\xff\xfe{\x00\n{\"version\":1")
	f.Fuzz(func(t *testing.T, text string) {
		log := imported(t, text)
		records := recordsOf(log)
		if _, err := config.Parse("advice", summarize(log.Turns(), config.Default()).Config); err != nil {
			t.Error(err)
		}
		var export bytes.Buffer
		if log.Export(&export) != nil {
			t.Skip("a time that JSON reads but does not write")
		}
		if again := imported(t, export.String()); len(recordsOf(again)) != len(records) || again.Unreadable > 0 {
			t.Errorf("%d records came back as %+v", len(records), again)
		}
	})
}

func BenchmarkSummarize(b *testing.B) {
	var export strings.Builder
	one := sample(b)
	for i := range 4000 {
		export.WriteString(strings.ReplaceAll(one, `"session":"`, fmt.Sprintf(`"session":"%d`, i)))
	}
	b.SetBytes(int64(export.Len()))
	for b.Loop() {
		summarize(imported(b, export.String()).Turns(), config.Default())
	}
}
