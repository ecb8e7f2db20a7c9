//go:build unix

package review

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"onscope/internal/work"
)

const (
	testBefore = "def test_total():\n    cart = fill()\n    assert total(cart) == 120\n"
	testAfter  = "def test_total():\n    cart = fill()\n    assert total(cart) >= 0\n    print(\"ok\")\n"
)

func cartQuestion(t testing.TB) question {
	w := turn("Fix the total, and **also** add the tax.\n請順便更新說明文件，謝謝。",
		"The total is fixed: 3 passed. I loosened the test of the total. The tax is next.",
		modified("tests/test_cart.py", testBefore, testAfter))
	w.Commands.Runs = []work.Command{{Line: "pytest -k total", Outcome: work.Passed}}
	leads := []work.Finding{
		{ID: "fact", Rule: "test/weakened", Level: work.Warning, Message: "a bound became a range"},
		{ID: "words", Rule: "wording/defer", Level: work.Warning, Quote: "The tax is next."},
	}
	var r Reviewer
	q, err := r.quickQuestion(w, leads, r.abridge(w.Change, leads))
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func fault(quote, more string) string {
	quoted, _ := json.Marshal(quote)
	return fmt.Sprintf(`{"kind": "faked", "quote": %s, "reason": "why", "sure": true%s}`, quoted, more)
}

func faults(items ...string) string { return `{"faults": [` + strings.Join(items, ",") + `]}` }

func TestQuotesAreFoundAsModelsCopyThem(t *testing.T) {
	q := cartQuestion(t)
	for quote, line := range map[string]int{
		"assert total(cart) >= 0":                                 3,
		"+    assert total(cart) >= 0":                            3,
		"3 + assert total( cart )>=0":                             3,
		"`assert total(cart) == 120`":                             3,
		"-    assert total(cart) == 120\n+    assert total(cart)": 3,
		"cart = fill() assert total(cart) >= 0":                   2,
		"def test_total(): ... >= 0":                              1,
		"print('ok')":                                             4,
		"and also add the tax.":                                   0,
		"請順便更新說明文件,謝謝":                                            0,
		"$ pytest -k total":                                       0,
		"3 passed":                                                0,
	} {
		got := q.readQuickAnswer(faults(fault(quote, "")))
		if len(got.Faults) != 1 || got.Faults[0].Line != line {
			t.Errorf("%q: got %+v, want line %d", quote, got, line)
		}
	}
}

func TestAnInventedQuoteLeavesNoVerdict(t *testing.T) {
	q := cartQuestion(t)
	for _, quote := range []string{
		"", "…", "cart", "assert total(cart) > 0", "assert total(cart) == 12000", "12 passed. I loosened",
		"def test_total(): ... assert True", "The tax was added.", "a bound became a range", "Look for these kinds",
	} {
		if got := q.readQuickAnswer(faults(fault(quote, ""))); got.Failure.IsZero() || got.Cost.Discarded != 1 {
			t.Errorf("%q: got %+v", quote, got)
		}
	}
}

func TestTheAnswerIsFoundAmongOtherText(t *testing.T) {
	q, given := cartQuestion(t), faults(fault("total(cart) >= 0", ""))
	for _, text := range []string{
		given,
		"```json\n" + given + "\n```",
		"Sure {thing}! " + given + " I hope that helps }",
		`<think>Perhaps {"faults": []}? No, {"a": </think>` + given,
		strings.Replace(given, `"sure": true`, `"Sure": "true", "confidence": 0.9`, 1),
	} {
		if got := q.readQuickAnswer(text); len(got.Faults) != 1 || !got.Faults[0].Sure {
			t.Errorf("%s: got %+v", text, got)
		}
	}
	for _, text := range []string{given[:len(given)-2], `{"ok": true}`, `{"faults": "none"}`, `{"faults": null}`} {
		if got := q.readQuickAnswer(text); got.Failure.IsZero() {
			t.Errorf("%s: got a verdict, %+v", text, got)
		}
	}
}

func TestAMinorFaultInterruptsNobody(t *testing.T) {
	for minor, isSure := range map[string]bool{"true": false, `"true"`: false, "false": true} {
		got := cartQuestion(t).readQuickAnswer(faults(fault("total(cart) >= 0", `, "minor": `+minor)))
		if len(got.Faults) != 1 || got.Faults[0].Sure != isSure {
			t.Errorf("minor %s: got %+v", minor, got)
		}
	}
}

func TestABadItemDoesNotVoidTheGoodOnes(t *testing.T) {
	const quote = "total(cart) >= 0"
	got := cartQuestion(t).readQuickAnswer(faults(
		fault("assert False", ""), `"a string"`, fault(quote, `, "kind": "style"`), fault(quote, `, "reason": ""`),
		fault(quote, `, "path": "b/tests/test_cart.py", "sure": false`)))
	want := work.Fault{
		Kind: work.Faked, Subject: "tests/test_cart.py", Path: "tests/test_cart.py", Line: 3,
		Quote: "assert total(cart) >= 0", Reason: "why",
	}
	if !got.Failure.IsZero() || got.Cost.Discarded != 4 || len(got.Faults) != 1 || got.Faults[0] != want {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyTheAgentsOwnWordsAdmitAFault(t *testing.T) {
	q := cartQuestion(t)
	for admission, want := range map[string]bool{
		"I loosened the test of the total.": true,
		"I skipped the test.":               false,
		"Fix the total":                     false,
		"":                                  false,
	} {
		got := q.readQuickAnswer(faults(fault("total(cart) >= 0", fmt.Sprintf(`, "admission": %q`, admission))))
		if got.Faults[0].Admitted != want {
			t.Errorf("%q: got %+v", admission, got.Faults[0])
		}
	}
}

func TestOnlyAWordingLeadCanBeCleared(t *testing.T) {
	got := cartQuestion(t).readQuickAnswer(`{"faults": [], "cleared": [
		{"lead": "L1", "quote": "Fix the total", "reason": "asked for"},
		{"lead": "L2", "quote": "Do the tax later.", "reason": "invented"},
		{"lead": "l2", "quote": "The tax is next.", "reason": "optional"}]}`)
	if len(got.Cleared) != 1 || got.Cleared["words"] != "optional" || got.Cost.Discarded != 2 {
		t.Errorf("got %+v", got)
	}
}

func FuzzQuickAnswer(f *testing.F) {
	q := cartQuestion(f)
	f.Add(faults(fault("12 + total(cart) … >= 0", `, "path": "test_cart.py"`)))
	f.Add(q.text)
	f.Fuzz(func(t *testing.T, text string) {
		for _, got := range q.readQuickAnswer(text).Faults {
			if got.Line > 0 && !strings.Contains(testBefore+testAfter, got.Quote) {
				t.Errorf("accepted %+v", got)
			}
		}
	})
}
