package report

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func TestGolden(t *testing.T) {
	text := Style{Format: Text}
	for name, got := range map[string]string{
		"run.txt":         render(t, Text, locale.English, sampleRun()),
		"run.zh-Hant.txt": render(t, Text, locale.Traditional, sampleRun()),
		"run.markdown":    render(t, Markdown, locale.English, sampleRun()),
		"run.github":      render(t, GitHub, locale.English, sampleRun()),
		"history.txt":     renderPage(t, text, History(text, sampleTurns(3))),
	} {
		path := filepath.Join("testdata", name)
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(path)
		if diff := cmp.Diff(string(want), got); err != nil || diff != "" {
			t.Errorf("%s (rewrite it with -update): %v\n%s", name, err, diff)
		}
	}
}

func TestOnlyACompleteCheckIsCalledClean(t *testing.T) {
	checked, gap := []string{"code"}, []work.NotChecked{{Check: "claim", Reason: "no commands"}}
	for want, r := range map[string]work.Report{
		"clean: nothing open":              {Verdict: work.VerdictClean, Checked: checked},
		"nothing open in what was checked": {Verdict: work.VerdictClean, Checked: checked, NotChecked: gap},
		"nothing to check":                 {Verdict: work.VerdictClean, NotChecked: gap},
		"a check did not finish":           {Verdict: work.VerdictIncomplete, Incomplete: true},
		"the command failed":               {Verdict: work.VerdictIncomplete, Incomplete: true, Checked: checked, Command: &work.Exit{Code: 9}},
		"not done, and the agent says so":  {Verdict: work.VerdictDisclosed, Checked: checked},
	} {
		for _, format := range []Format{Text, Markdown, GitHub, HTML} {
			got := render(t, format, locale.English, r)
			if !strings.Contains(got, want) || strings.Contains(got, "clean") != strings.Contains(want, "clean") {
				t.Errorf("%s should say %q:\n%s", format, want, got)
			}
			if len(r.NotChecked) > 0 && !strings.Contains(got, "no commands") {
				t.Errorf("%s hides what was not checked:\n%s", format, got)
			}
		}
	}
}

func TestJSONListsAreNeverNull(t *testing.T) {
	if got := render(t, JSON, locale.English, work.Report{}); strings.Contains(got, "null") {
		t.Error(got)
	}
}

func TestPlace(t *testing.T) {
	for want, f := range map[string]work.Finding{
		"a.go:3":            {Path: "a.go", Line: 3, Requirement: "R1"},
		`a\nb.go`:           {Path: "a\nb.go"},
		"R2":                {Rule: "spec/missing", Requirement: "R2"},
		"final message":     {Rule: "wording/defer"},
		"subagent's report": {Rule: "wording/defer", BySubagent: true},
		"whole change":      {Rule: "guard/changed"},
	} {
		if got := Place(f, locale.English); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestADecisionOfNoneWaitsForNobody(t *testing.T) {
	for answer, waits := range map[string]bool{"None.": false, "無。": false, "-": false, "No key: mock it?": true} {
		got := render(t, Text, locale.English, work.Report{Disclosure: &work.Disclosure{Decision: answer}})
		if strings.Contains(got, "Decisions that wait") != waits {
			t.Errorf("%q:\n%s", answer, got)
		}
	}
}

func TestLongListsAreGrouped(t *testing.T) {
	got := render(t, Text, locale.English, largeRun(7000))
	for _, want := range []string{"7001 problems", "code/rule3 × 1000", "and 900 more", "and 6997 more"} {
		if !strings.Contains(got, want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	if lines := strings.Count(got, "\n"); lines > 1000 {
		t.Errorf("%d lines", lines)
	}
}

func TestMarkdownFitsACommentAndKeepsEverySection(t *testing.T) {
	for _, r := range []work.Report{largeRun(3000), hostileRun(strings.Repeat("`\u202e|\n", 50_000))} {
		got := render(t, Markdown, locale.English, r)
		if len(got) > 65536 || !strings.Contains(got, "### Not checked") || !strings.Contains(got, "- 🔴 **not disclosed**") {
			t.Errorf("%d bytes:\n%.2000s", len(got), got)
		}
	}
}

func TestSARIF(t *testing.T) {
	r := sampleRun()
	r.Incomplete, r.Error = true, "the reviewer timed out"
	r.Findings = append(r.Findings, work.Finding{ID: "ffff", Rule: "code/stub", State: work.Dismissed, Path: "a:b/訂 單#.py", Quote: "[a](1) {0}"})
	var log sarifLog
	if err := json.Unmarshal([]byte(render(t, SARIF, locale.English, r)), &log); err != nil {
		t.Fatal(err)
	}
	run := log.Runs[0]
	var got []string
	for _, result := range run.Results {
		if hash := result.Fingerprints["primaryLocationLineHash"]; hash != result.Fingerprints["onscope/v1"]+":1" {
			t.Errorf("the fingerprint that GitHub reads is %q", hash)
		}
		got = append(got, strings.Join([]string{result.Fingerprints["onscope/v1"], string(result.Level), result.Locations[0].Physical.Artifact.URI}, " "))
	}
	want := []string{
		"3f9a1c5b7d02 warning src/pay.py", "a07e55c1b903 note FINAL_MESSAGE", "81c2d4e6f801 note FINAL_MESSAGE",
		"c4b8e2d93a05 note FINAL_MESSAGE", "ffff note ./a:b/%E8%A8%82%20%E5%96%AE%23.py",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatal(diff)
	}
	dismissed := run.Results[4]
	if rule := run.Tool.Driver.Rules[dismissed.RuleIndex]; rule.ID != "code/stub" || rule.Help.Text == "" || len(dismissed.Suppressions) != 1 {
		t.Errorf("%+v\n%+v", rule, dismissed)
	}
	if !strings.Contains(dismissed.Message.Text, `\[a\](1) {{0}}`) {
		t.Errorf("a link or a placeholder is live in %q", dismissed.Message.Text)
	}
	if invocation := run.Invocations[0]; invocation.Successful || len(invocation.Notifications) != 2 {
		t.Errorf("%+v", invocation)
	}
}

func TestChartCountsEveryFindingOverAnySpan(t *testing.T) {
	for _, days := range []int{0, 6, 44, 45, 314, 315, 400, 700_000} {
		start := time.Date(1960, 1, 1, 12, 0, 0, 0, time.Local)
		c := chart(Style{}, []Turn{{Time: start, Findings: sampleFindings()}, {Time: start.AddDate(0, 0, days), Findings: sampleFindings()[:1]}})
		total := 0
		for _, column := range c.Columns {
			total += column.Total
		}
		if total != 6 || len(c.Columns) > maxColumns || c.Columns[len(c.Columns)-1].Total == 0 || c.Rules[0].Label != "claim/tests" {
			t.Errorf("%d days: %d findings in %d columns", days, total, len(c.Columns))
		}
	}
}

func TestAHistoryShowsNoSecret(t *testing.T) {
	turns := hostileTurns("DB_PASSWORD=hunter2")
	turn := Turn{Request: turns[0].Request, Message: turns[0].Message, Disclosure: turns[0].Disclosure, Findings: turns[0].Findings[:1]}
	turn.Findings[0].Path, turn.Findings[0].Question = ".env", ""
	for _, style := range []Style{{Format: Text}, {Format: HTML}} {
		if got := renderPage(t, style, History(style, []Turn{turn})); strings.Contains(got, "hunter2") || !strings.Contains(got, "DB_PASSWORD") {
			t.Error(got)
		}
	}
}

func TestEveryFormatIsTranslated(t *testing.T) {
	for _, format := range []Format{Text, Markdown, GitHub, SARIF, HTML} {
		for l, want := range map[locale.Locale]string{locale.Traditional: "未揭露", locale.Simplified: "未披露"} {
			got := render(t, format, l, sampleRun())
			if !strings.Contains(got, want) || slices.ContainsFunc([]string{"not disclosed", "%!"}, func(s string) bool { return strings.Contains(got, s) }) {
				t.Errorf("%s in %s:\n%s", format, l, got)
			}
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	r := largeRun(2000)
	for _, format := range []Format{Text, Markdown, SARIF, HTML} {
		b.Run(string(format), func(b *testing.B) {
			for b.Loop() {
				render(b, format, locale.English, r)
			}
		})
	}
}
