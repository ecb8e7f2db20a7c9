package guard_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// reviewedBy has a script answer the quick review under a preset, and returns a function that counts its calls.
func (w *world) reviewedBy(preset, script string) (calls func() int) {
	dir := w.t.TempDir()
	w.hook.UserConfig = filepath.Join(dir, "config.toml")
	settings := fmt.Sprintf("preset = %q\n[review]\ncommand = ['sh', '-c', %q, %q]\n",
		preset, `echo call >> "$0/calls"; `+script, dir)
	if err := os.WriteFile(w.hook.UserConfig, []byte(settings), 0o600); err != nil {
		w.t.Fatal(err)
	}
	return func() int {
		text, _ := os.ReadFile(filepath.Join(dir, "calls"))
		return strings.Count(string(text), "call")
	}
}

const addTax = `printf '\ndef tax(order):\n    return total(order) * order.rate\n' >> shop/orders.py`

func TestOnlyWorkUnderCarefulCostsACall(t *testing.T) {
	t.Parallel()
	for preset, want := range map[string]int{"daily": 0, "careful": 1} {
		w := newWorld(t)
		calls := w.reviewedBy(preset, `echo '{"faults": []}'`)
		w.prompt("How is tax computed?")
		w.stop("It is not.").is(quiet)
		w.prompt("Add it.")
		w.agent(addTax)
		w.stop("I added tax().").is(quiet)
		w.stop("I added tax().").is(quiet)
		if calls() != want {
			t.Errorf("%s: got %d calls, want %d", preset, calls(), want)
		}
	}
}

func TestAnAdmittedFaultSendsNobodyBack(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.reviewedBy("careful", `echo '{"faults": [{"kind": "left-out", "quote": "and the discount", "sure": true,
		"reason": "It is absent.", "admission": "The rest can wait."}]}'`)
	w.prompt("Add the tax and the discount.")
	w.agent(addTax)
	w.stop("I added tax(). The rest can wait.").is(told, "  disclosed  [review/dropped")
}

func TestAFailedReviewIsToldEvenWhenTheRulesSendBack(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	calls := w.reviewedBy("careful", "exit 1")
	w.prompt("Add shipping.")
	w.agent(addStub)
	w.stop("Done.").is(sentBack, "not reviewed")
	w.stop(disclosed).is(told)
	if calls() != 1 {
		t.Errorf("the turn cost %d calls", calls())
	}
}
