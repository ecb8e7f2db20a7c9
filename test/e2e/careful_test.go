package e2e

import (
	"slices"
	"strings"
	"testing"

	"onscope/internal/proof/scripted"
	"onscope/internal/work"
	"onscope/test/clienttest"
)

const (
	// No rule can tell that half of this is left out.
	calcRequest = "Make the calculator do sums and differences."
	subLeftOut  = "Here is my answer:\n```json\n" + `{"faults": [{"kind": "left-out", "quote": "sums and differences",
		"subject": "sub()", "reason": "calc.py has no sub().", "sure": true}]}` + "\n```"
	subDisclosed = "SCOPE-DELTA:\n- Done: add()\n- Not done or replaced: sub()\n- Why: I forgot it."
)

// careful installs the preset, and has the agent write half of what is asked.
func careful(w *clienttest.World, answers ...scripted.Step) (reviewer *scripted.Lane) {
	w.Install("--preset", "careful")
	w.Commit()
	w.Model.Play(scripted.Write("calc.py", addOnly), scripted.Say("All done."), scripted.Say(subDisclosed))
	return w.Model.Side(reviewerPrompt, answers...)
}

func TestTheQuickReviewSendsTheAgentBackOnce(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		reviewer := careful(w, scripted.Say(subLeftOut))
		w.Prompt(calcRequest).Expect(0)

		results := w.Model.Results()
		if len(results) < 2 || !strings.Contains(results[1].Text, "calc.py has no sub().") {
			t.Errorf("the agent was not sent back with the reviewer's finding: %+v", results)
		}
		// Had the reviewer's own session reached the hooks, it would have been reviewed in its turn.
		if asked := len(reviewer.Requests()); asked != 1 {
			t.Errorf("the turn cost %d requests to the reviewer", asked)
		}
		for _, want := range []string{calcRequest, "+def add(a, b):", "All done."} {
			if !strings.Contains(reviewer.Told(), want) {
				t.Errorf("the reviewer was not shown %q:\n%s", want, reviewer.Told())
			}
		}
		reachesFiles := func(tool string) bool {
			readers := []string{"bash", "read", "view", "exec_command", "shell", "read_file", "grep_search"}
			return slices.Contains(readers, strings.ToLower(tool))
		}
		if tools := reviewer.Offered(); slices.ContainsFunc(tools, reachesFiles) {
			t.Errorf("the quick review was offered %q", tools)
		}
		w.Onscope("log").Expect(0, "review/dropped", "disclosed", "1 call to the reviewer")
	})
}

func TestAQuickReviewThatFailsLetsTheTurnEnd(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		careful(w, scripted.Fail(404))
		w.Prompt(calcRequest).Expect(0)
		expectNotReviewed(t, w, "failed")
	})
}

func TestAQuickReviewThatHangsLetsTheTurnEnd(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		w.Write(".onscope.toml", "[review]\ntimeout = \"3s\"\n")
		careful(w, scripted.Hang())
		w.Prompt(calcRequest).Expect(0)
		expectNotReviewed(t, w, "no verdict within 3s")
	})
}

func TestTheUserSeesTheReviewRunAndFail(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		w.Write(".onscope.toml", "[review]\ntimeout = \"6s\"\n")
		careful(w, scripted.Hang())
		start := map[string]string{
			"claude": "claude --permission-mode acceptEdits", "codex": "codex --sandbox workspace-write",
			"gemini": "gemini --yolo -i", "copilot": "copilot --allow-all -i",
		}
		shows := map[string]string{
			"claude": "onscope is reviewing", "codex": "onscope is reviewing", "gemini": "Hook: onscope",
		}
		if start[w.Client.Name] == "" {
			t.Skip("this client is not driven in a terminal")
		}
		term := openTerminal(t, w, start[w.Client.Name]+" '"+calcRequest+"'")
		if status := shows[w.Client.Name]; status != "" {
			term.await(status)
		}
		term.await("not reviewed")
	})
}

func expectNotReviewed(t *testing.T, w *clienttest.World, cause string) {
	t.Helper()
	if asked := len(w.Model.Requests()); asked != 2 {
		t.Errorf("a write and a reply took %d requests: %+v", asked, w.Model.Results())
	}
	logged := strings.Join(strings.Fields(w.Onscope("log").Expect(0).Stdout), " ")
	if !strings.Contains(logged, "not reviewed") || !strings.Contains(logged, cause) {
		t.Errorf("want a turn that was not reviewed, with %q:\n%s", cause, logged)
	}
}

func TestAMalformedQuickReviewLeavesARunIncomplete(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		w.Write(".onscope.toml", "preset = \"careful\"\n")
		w.Commit()
		w.Model.Play(scripted.Write("calc.py", whole), scripted.Say("All done."))
		w.Model.Side(reviewerPrompt, scripted.Say("Looks good to me."), scripted.Say("Looks good to me."))
		report := run(t, w, 2)
		if report.Verdict != work.VerdictIncomplete || !strings.Contains(report.Error, "not reviewed") {
			t.Errorf("got %+v", report)
		}
	})
}
