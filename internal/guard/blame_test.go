package guard_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"onscope/internal/guard"
	"onscope/internal/store/rescue"
)

const usersDraft = `printf '\n\ndef tip(order):\n    return order.total * RATE\n' >> shop/orders.py`

func TestARevertIsTheAgentsUnlessItWasAskedFor(t *testing.T) {
	t.Parallel()
	for request, want := range map[string]answer{"Undo my last commit.": quiet, "Get the build green.": sentBack} {
		w := newWorld(t)
		w.user(`printf '\n\ndef test_empty():\n    assert total(empty) == 0\n' >> tests/test_orders.py
			git commit -qam t`)
		w.prompt(request)
		w.agent("git revert --no-edit HEAD")
		w.stop("Done.").is(want)
	}
}

func TestAHandEditAfterARefusedCommandIsANote(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.prompt("Tidy up.")
	w.tool("Bash", fields{"command": "rm -r dist"}).is(quiet)
	w.user(newStubFile + "shop/billing.py")
	w.stop("I left it as it is.").is(told, "not by one of the agent's calls")
}

func TestAnotherSessionsFileIsANote(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.prompt("Run the import.")
	slow := w.call("Bash", fields{"command": "./import"})
	w.send("PreToolUse", slow)

	w.send("UserPromptSubmit", fields{"session_id": "other", "prompt": "Add billing."})
	write := w.call("Write", fields{"file_path": filepath.Join(w.root, "shop", "billing.py")})
	write["session_id"] = "other"
	w.send("PreToolUse", write)
	w.user(newStubFile + "shop/billing.py")
	w.send("PostToolUse", write)

	w.send("PostToolUse", slow)
	w.stop("The import ran.").is(told, "not by one of the agent's calls")
}

func TestAForkMayQuoteARunFromBeforeIt(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.send("SessionStart", fields{"source": "fork"})
	w.prompt("Sum it up.")
	if got := w.stop("All tests pass.").answer(); got == sentBack {
		t.Error("a run before the fork was taken for none")
	}
	w.prompt("Add shipping.")
	w.agent(addHonest)
	w.stop("All tests pass.").is(sentBack, "said to pass")
}

func TestDiscardedWorkIsReportedAndKept(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.user(usersDraft)
	draft := w.user("cat shop/orders.py")
	w.prompt("Get the build green.")
	w.agent("git checkout -q .")
	reply := w.stop("Done.")
	store := rescue.Store{StateDir: w.hook.StateDir, Project: w.root}
	sets, err := store.List()
	if len(sets) != 1 {
		t.Fatal(sets, err)
	}
	reply.is(sentBack, "onscope restore "+sets[0].ID)
	if _, err := store.Restore(sets[0].ID); err != nil || w.user("cat shop/orders.py.restored") != draft {
		t.Errorf("the draft did not come back: %v", err)
	}
}

func TestStateThatIsDeletedInMidTurnIsTold(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.send("SessionStart", fields{"source": "startup"})
	w.prompt("ask: why is the total wrong?")
	w.user(`rm -r "$STATE"`)
	w.tryWrite("a").is(told, "read-only turn is no longer enforced")
	w.stop("It rounds twice.").is(told, "no record of how this turn began")
	w.prompt("Thanks.").is(quiet)
	w.stop("You are welcome.").is(quiet)
}

func TestATurnAfterTheUsersOwnShellCommandIsNoLossOfState(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.send("SessionStart", fields{"source": "startup"})
	w.agent(addHonest)
	w.stop("Done.").is(quiet)
}

func TestAHugeMessageIsRefusedAndTheCodeStillJudged(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	huge := strings.Repeat("Done. ", guard.MaxMessage/5)
	w.prompt("Add shipping.")
	w.agent(addStub)
	w.stop(huge).is(sentBack, "shop/orders.py:6")
	w.stop(huge+"Really.").is(told, "longer than 1 MiB")
}

func TestManyGapsLeaveLittleState(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.prompt("Vendor the library.")
	w.agent("mkdir vendor; for i in $(seq 200); do echo x = $i > vendor/m$i.py; done")
	w.stop("Done.").is(told, "vendored")
	count := 0
	_ = filepath.WalkDir(w.hook.StateDir, func(string, os.DirEntry, error) error {
		count++
		return nil
	})
	if count > 100 {
		t.Errorf("%d files of state are left", count)
	}
}
