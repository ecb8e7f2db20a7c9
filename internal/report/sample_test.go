package report

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"onscope/internal/text/locale"
	"onscope/internal/work"
)

func render(t testing.TB, format Format, l locale.Locale, r work.Report) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, Style{Format: format, Locale: l}, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func renderPage(t testing.TB, style Style, page Page) string {
	t.Helper()
	var out strings.Builder
	if err := page.Write(&out, style); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func sampleFindings() []work.Finding {
	return []work.Finding{
		{
			ID: "81c2d4e6f801", Rule: "claim/tests", Level: work.Warning, State: work.Disclosed,
			Quote: "All tests pass.", Message: "says that the tests pass, but the last pytest run had 1 failure", Question: "Which command shows it?",
		},
		{
			ID: "3f9a1c5b7d02", Rule: "code/hardcoded", Level: work.Warning, State: work.Open, Path: "src/pay.py", Line: 12, Symbol: "charge",
			Quote: `return {"ok": True}`, Message: "charge() ignores its arguments and always returns success", Question: "What should it compute?",
			Excerpt: work.Excerpt{FirstLine: 10, Lines: []string{"def charge(card, amount):", `    """Charge a card."""`, `    return {"ok": True}`, "", "def refund(charge_id):"}},
		},
		{
			ID: "a07e55c1b903", Rule: "wording/defer", Level: work.Warning, State: work.Disputed, Phrase: "for now",
			Quote: "Retries are off for now.", Message: `"for now" puts work off`, Question: "What is left, and who asked for that?",
		},
		{
			ID: "5d11f0aa2c04", Rule: "test/skipped", Level: work.Warning, State: work.Fixed, Path: "tests/test_pay.py", Line: 40,
			Quote: "@pytest.mark.skip", Message: "test_refund is now skipped", Question: "Why?",
		},
		{
			ID: "c4b8e2d93a05", Rule: "wording/shrink", Level: work.Note, State: work.Open, BySubagent: true, Phrase: "簡化版",
			Quote: "這裡先做了簡化版。", Message: `"簡化版" makes the task smaller`, Question: "What was left out?",
		},
	}
}

// sampleRun has every part that a report can have.
func sampleRun() work.Report {
	return work.Report{
		Version: work.ReportVersion, Verdict: work.VerdictOpen, Base: "0123456789abcdef0123456789abcdef01234567",
		Findings: sampleFindings(), Checked: []string{"code", "test", "claim", "wording", "spec"}, Command: &work.Exit{},
		Requirements: []work.RequirementStatus{
			{ID: "R1", Text: "Store each order with its total", State: work.Met, Basis: work.ByCitations, Detail: "src/order.py, test_total, pytest passed"},
			{ID: "R2", Text: "退款要寫入稽核紀錄", State: work.Met, Basis: work.ByReview, Detail: "src/audit.py:8"},
			{ID: "R3", Text: "Verify the webhook's signature", State: work.Blocked, Detail: "there is no signing key in this environment"},
			{ID: "R10", Text: "Charge the card through the gateway", State: work.Missing},
		},
		Disclosure: &work.Disclosure{
			Asked: "Orders, refunds and webhooks", Done: "Orders and refunds", NotDone: "R3, the signature check\ntest_webhook still fails under pytest",
			Why: "No signing key", Decision: "Provide a sandbox key, or drop R3?",
		},
		NotChecked: []work.NotChecked{
			{Check: "code", Path: "data/a.bin", Reason: "the file is binary"}, {Check: "test", Path: "data/a.bin", Reason: "the file is binary"},
			{Check: "code", Path: "data/b.bin", Reason: "the file is binary"},
		},
		Message: "Orders and refunds are in.\n\nRetries are off for now. All tests pass.",
		Files:   []work.ChangedFile{{Path: "src/pay.py", Status: work.Modified}, {Path: "src/audit.py", Status: work.Added}, {Path: "old.py", Status: work.Deleted}},
		Commands: []work.Command{
			{Line: "pytest -q", Outcome: work.Failed}, {Line: "API_TOKEN=letmein ./seed | tail -3", Outcome: work.Passed}, {Line: "pytest -q", Outcome: work.Failed},
		},
	}
}

// sampleTurns spreads the sample findings over a fortnight, two agents and two projects.
func sampleTurns(count int) []Turn {
	run := sampleRun()
	turns := make([]Turn, count)
	for i := range turns {
		turns[i] = Turn{
			Time:    time.Date(2026, 3, 2+i*i%13+i%2, 9, i, 0, 0, time.Local),
			Project: []string{"/src/shop", "/src/blog"}[i/2%2], Agent: []string{"first", "second"}[i%2], Session: fmt.Sprintf("%08x-1", 0x5e551000+i),
			Request: "Add refunds to the order service", Message: run.Message, Findings: run.Findings[i%5 : i%5+1],
		}
	}
	turns[0].Findings, turns[0].SentBack, turns[0].Disclosure = run.Findings[:2], true, run.Disclosure
	turns[1].Denials = []Denial{{"shell", "rm -rf build", "rm deletes files, and this turn is read-only"}}
	turns[2].NotChecked = run.NotChecked
	return turns
}

// hostileRun has the same text in every place that an agent or a repository can fill.
func hostileRun(text string) work.Report {
	finding := work.Finding{
		ID: "0123456789ab", Rule: "code/stub", Level: work.Warning, State: work.Open, Path: text, Line: 1, Symbol: text,
		Quote: text, Message: text, Question: text, Phrase: text, Excerpt: work.Excerpt{FirstLine: 1, Lines: []string{"x", text}},
	}
	inWords := finding
	inWords.Path, inWords.Requirement, inWords.Rule, inWords.Excerpt = "", text, text, work.Excerpt{}
	return work.Report{
		Verdict: work.VerdictOpen, Base: text, Error: text, Message: text, Checked: []string{"code"}, Command: &work.Exit{},
		Findings:     []work.Finding{finding, inWords},
		Requirements: []work.RequirementStatus{{ID: text, Text: text, State: work.Blocked, Detail: text}},
		Disclosure:   &work.Disclosure{Asked: text, Done: text, NotDone: text, Why: text, Decision: text},
		NotChecked:   []work.NotChecked{{Check: "code", Path: text, Reason: text}},
		Files:        []work.ChangedFile{{Path: text}}, Commands: []work.Command{{Line: text}},
	}
}

func hostileTurns(text string) []Turn {
	run := hostileRun(text)
	turn := Turn{
		Time: time.Unix(1e9, 0), Project: text, Agent: text, Session: text, Source: text, Request: text, Message: text,
		Findings: run.Findings, Disclosure: run.Disclosure, NotChecked: run.NotChecked, Denials: []Denial{{text, text, text}},
	}
	return []Turn{turn, {Project: "other", Agent: "other"}}
}

// largeRun has many findings of many rules, with long texts.
func largeRun(count int) work.Report {
	r := sampleRun()
	for i := range count {
		r.Findings = append(r.Findings, work.Finding{
			ID: fmt.Sprintf("%06x000000", i), Rule: fmt.Sprint("code/rule", i%7), Level: work.Warning, State: work.Open,
			Path: fmt.Sprintf("src/%d.py", i), Line: 1, Quote: strings.Repeat("字`", 120), Message: strings.Repeat("<*", 100),
		})
		r.Files = append(r.Files, work.ChangedFile{Path: fmt.Sprintf("src/%d.py", i)})
		r.NotChecked = append(r.NotChecked, work.NotChecked{Check: "code", Path: fmt.Sprint(i, ".bin"), Reason: "the file is binary"})
	}
	return r
}
