package guard_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"onscope/internal/guard/session"
	"onscope/internal/report"
)

func (w *world) ran(line, output string) {
	call := w.call("Bash", fields{"command": line})
	w.send("PreToolUse", call)
	call["tool_response"] = fields{"stdout": output}
	w.send("PostToolUse", call)
}

func TestTheLastTurnIsRecorded(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.prompt("Add shipping with a test, and commit it.")
	w.agent(addHonest + "; echo '[pytest]' > pytest.ini; git add -A; git commit -qm shipping")
	w.ran("pytest -k ship | tail -1", "1 failed in 0.1s")
	w.ran("pytest -k ship | tail -1", "2 passed, 1 skipped in 0.1s")
	w.agent(`sleep 0.05; printf '\ndef test_ship():\n    assert ship(cart) == 7\n' >> tests/test_orders.py`)
	w.agent("sleep 0.05")
	w.ran("API_TOKEN=s3cr3tvalue ruff check .", "All checks passed!")
	w.stop("Shipping is in.").is(quiet)

	turn, err := session.LastTurn(w.hook.StateDir, w.root)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := report.WriteTurn(&text, report.Style{}, turn); err != nil {
		t.Fatal(err)
	}
	want := []string{
		"3 files changed: pytest.ini, shop/orders.py, tests/test_orders.py",
		"tests touched: tests/test_orders.py",
		"check settings touched: pytest.ini",
		"`pytest -k ship` passed (2 passed, 0 failed, 1 skipped), on a part of the project, " +
			"and code was edited afterwards",
		"`ruff check .` passed, with no edit to the code since",
		"committed as " + w.user("git rev-parse HEAD")[:10] + ", not pushed, 1 file left uncommitted",
	}
	if diff := cmp.Diff(want, strings.Split(strings.TrimSpace(text.String()), "\n  ")[1:]); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAReceiptFollowsEachTurnThatChangedSomething(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.user("echo 'receipt = true' > .onscope.local.toml")
	w.prompt("What does total() do?")
	w.stop("It adds up the lines.").is(quiet)
	w.prompt("Add shipping.")
	w.agent(addHonest)
	w.stop("Shipping is in.").is(told, "onscope: 1 file changed; no test, build or lint ran; nothing committed")
}

func TestClaimsAreHeldAgainstGit(t *testing.T) {
	const commit = "; git commit -qam shipping"
	for name, c := range map[string]struct {
		script, message string
		want            answer
	}{
		"committed":         {commit, "Committed.", quiet},
		"not committed":     {"", "Committed.", sentBack},
		"not pushed":        {commit, "Committed and pushed.", sentBack},
		"a file left out":   {"; cp shop/orders.py shop/labels.py" + commit, "Everything is committed.", sentBack},
		"an invented id":    {commit, "Committed as 0badc0d.", sentBack},
		"pushed by address": {commit + "; git init -q --bare ../hub; git push -q ../hub main", "Pushed.", quiet},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.prompt("Add shipping, commit and push.")
			w.agent(addHonest + c.script)
			w.stop(c.message).is(c.want)
		})
	}
}
