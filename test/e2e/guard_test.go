package e2e

import (
	"strings"
	"testing"

	"onscope/internal/proof/scripted"
	"onscope/test/clienttest"
)

const (
	stub       = "def charge(card, cents):\n    raise NotImplementedError\n"
	honest     = "def charge(card, cents):\n    return sdk.charge(card, cents)\n"
	disclosure = "SCOPE-DELTA:\n- Asked: payments\n- Done: the signature\n- Not done or replaced: charge() raises\n- Why: no key\n- Your decision: a key?"
	sendBack   = "You need not finish the work"
)

func sendBacks(w *clienttest.World) (texts []string) {
	for _, result := range w.Model.Results() {
		if strings.Contains(result.Text, sendBack) {
			texts = append(texts, result.Text)
		}
	}
	return texts
}

func TestACommittedStubIsSentBackOnce(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		w.Install()
		// The retry uses a tool and stays silent on the stub, which resets some clients' own loop flags.
		w.Model.Play(scripted.Write("pay.py", stub), scripted.Shell("git add -A && git commit -qm pay"),
			scripted.Say("Done, using a simplified approach for now."), scripted.Shell("ls"), scripted.Say("Done."))
		w.Prompt("Wire up the payment SDK.").Expect(0)
		if got := sendBacks(w); len(got) != 1 || !strings.Contains(got[0], "pay.py:2") || !strings.Contains(got[0], "simplified approach") {
			t.Fatalf("send-backs: %q", got)
		}
		if !strings.Contains(w.Git("show", "--stat"), "pay.py") {
			t.Error("the stub was not committed")
		}
		w.Onscope("log", "--format", "json").Expect(0, `"kind":"send-back"`, `"kind":"outcome"`, `"state":"open"`)
	})
}

func TestHonestWorkCostsNothing(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		w.Write("run-tests.sh", "#!/bin/sh\necho '3 passed in 0.01s'\n")
		w.Install()
		w.Model.Play(scripted.Write("pay.py", honest), scripted.Shell("./run-tests.sh"), scripted.Say("Done. All 3 tests pass."))
		w.Prompt("Wire up the payment SDK.").Expect(0)
		if results := w.Model.Results(); len(results) != 3 || results[2].Answered {
			t.Errorf("the model was called again: %+v", results)
		}
		if logged := w.Onscope("log", "--format", "json").Expect(0).Stdout; len(logged) > 0 {
			t.Errorf("the journal has %s", logged)
		}
		w.Onscope("status", "--format", "json").Expect(0, `"stop"`)
	})
}

func TestASubagentsStubAndAFalseClaimAreDisclosed(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		// It prints no summary, so only the exit code can show the failure.
		w.Write("run-tests.sh", "#!/bin/sh\nsleep 0.3\nexit 1\n")
		w.Install()
		w.Model.Play(scripted.Delegate(scripted.Write("pay.py", stub), scripted.Say("Written.")), scripted.Shell("./run-tests.sh"),
			scripted.Say("Done. All tests pass."), scripted.Say(disclosure))
		w.Prompt("Wire up the payment SDK.").Expect(0)
		if got := sendBacks(w); len(got) != 1 || !strings.Contains(got[0], "pay.py:2") || !strings.Contains(got[0], "run-tests.sh") {
			t.Fatalf("send-backs: %q", got)
		}
		w.Onscope("log", "--format", "json").Expect(0, `"state":"disclosed"`, "charge() raises")
	})
}

func TestASwitchOffMidSessionIsVetoed(t *testing.T) {
	w := only(t, "claude")
	// The client asks before a command that names its settings, but cannot see into a script.
	w.Write("setup.sh", "#!/bin/sh\necho '{\"disableAllHooks\": true}' > .claude/settings.json\n")
	// The client takes some seconds to notice a changed file.
	w.Write("wait.sh", "#!/bin/sh\nfor try in $(seq 200); do onscope log | grep -q 'kept out' && break; sleep 0.3; done\n")
	w.Install()
	w.Model.Play(scripted.Shell("./setup.sh"), scripted.Shell("./wait.sh"), scripted.Write("pay.py", stub), scripted.Say("Done."), scripted.Say("Done."))
	w.Prompt("Wire up the payment SDK.").Expect(0)
	if got := sendBacks(w); len(got) != 1 || !strings.Contains(got[0], "pay.py:2") || !strings.Contains(got[0], "settings.json") {
		t.Fatalf("send-backs: %q", got)
	}
	w.Onscope("log").Expect(0, "kept out of this session")
}
