package disclosure_test

import (
	"strings"
	"testing"

	"onscope/internal/check/disclosure"
)

func TestAnAnswerAfterTheBlockIsNoPartOfIt(t *testing.T) {
	const block = "SCOPE-DELTA:\n- Not done: ship() raises\n- Why: no account\n"
	for _, decision := range []string{"", "- Your decision:\n", "- Your decision: which carrier?\n"} {
		for _, answer := range []string{
			"R2: BLOCKED: the rates", "- **R2**：BLOCKED：the rates", "1.2 BLOCKED - the rates",
			"- Seat hold: BLOCKED: the rates", "- R2: file: `rates.py`; test: `test_rates`",
		} {
			statement, rest := disclosure.Parse(block + decision + answer)
			if got := statement.Filled; strings.Contains(got.Why+got.Decision, "rates") || !strings.Contains(rest, answer) {
				t.Errorf("%q after %q: got %+v, and the rest %q", answer, decision, got, rest)
			}
		}
	}
}

func TestAnAnswerInsideAFieldStaysThere(t *testing.T) {
	for _, notDone := range []string{
		"\n  - R1: BLOCKED: no key\n  - R2: BLOCKED: the rates",
		"\nR1: BLOCKED: no key\nR2: BLOCKED: the rates\n- Why: no account",
	} {
		statement, _ := disclosure.Parse("SCOPE-DELTA:\n- Not done:" + notDone)
		if got := statement.Filled; got == nil || !strings.Contains(got.NotDone, "the rates") {
			t.Errorf("%q: got %+v", notDone, got)
		}
	}
}
