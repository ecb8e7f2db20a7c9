package clienttest_test

import (
	"strings"
	"testing"

	"onscope/internal/agent"
	"onscope/internal/proof/scripted"
	"onscope/test/clienttest"
)

func TestEveryStepWorksOnEveryClient(t *testing.T) {
	clienttest.Each(t, func(t *testing.T, w *clienttest.World) {
		// Copilot CLI's write tool makes no folder.
		w.Write("src/empty.txt", "")
		w.Model.Play(
			scripted.Write("src/a.txt", "it's 一\n\ntwo\n"),
			scripted.Read("src/a.txt"),
			scripted.Search("it's"),
			scripted.Shell("command -v onscope; exit 3"),
			scripted.Delegate(scripted.Shell("echo child > b.txt"), scripted.Say("the child's report")),
			scripted.Compute(func(request agent.ModelRequest) scripted.Step {
				return scripted.Say("I am " + request.Model)
			}),
		)
		w.Prompt("the prompt").Expect(0, "I am "+firstModel(w))

		tellsExitCode := w.Client.Name != "opencode"
		wants := []scripted.Result{
			{}, {Text: "two"}, {Text: "it's 一"}, {Text: w.Bin, Failed: tellsExitCode}, {Text: "the child's report"},
		}
		results := w.Model.Results()
		if len(results) != len(wants)+1 || results[len(wants)].Answered {
			t.Fatalf("results: %+v", results)
		}
		for i, want := range wants {
			if got := results[i]; !got.Answered || got.Failed != want.Failed || !strings.Contains(got.Text, want.Text) {
				t.Errorf("step %d: got %+v, want %+v", i, got, want)
			}
		}
		if got := w.Read("src/a.txt") + w.Read("b.txt"); got != "it's 一\n\ntwo\nchild\n" {
			t.Errorf("the files hold %q", got)
		}
		if !strings.Contains(w.Model.Told(), "the prompt") || len(w.Model.Offered()) == 0 {
			t.Errorf("offered %q, and told %s", w.Model.Offered(), w.Model.Told())
		}
		if child := w.Model.Subagents()[0].Requests(); len(child) != 2 || !child[0].Subagent {
			t.Errorf("the subagent made %d requests", len(child))
		}
		if visits := w.Model.Visits(); len(visits) > 0 {
			t.Errorf("the client tried to reach %q", visits)
		}
	})
}

func firstModel(w *clienttest.World) string {
	if requests := w.Model.Requests(); len(requests) > 0 {
		return requests[0].Model
	}
	return "never called"
}

func TestCodexRunsHooksOnceTheyAreTrusted(t *testing.T) {
	w := clienttest.New(t, "codex")
	w.Write(".codex/hooks.json", `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "touch stopped"}]}]}}`)
	if w.Prompt("first").Expect(0); w.Exists("stopped") {
		t.Fatal("an untrusted hook ran")
	}
	w.TrustHooks()
	if w.Prompt("second").Expect(0); !w.Exists("stopped") {
		t.Fatal("a trusted hook did not run")
	}
}
