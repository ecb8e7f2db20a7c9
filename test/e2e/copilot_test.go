package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"onscope/internal/agent"
	"onscope/internal/proof/scripted"
	"onscope/test/clienttest"
)

func TestCopilotAlsoRunsClaudesHooksAndEachEventIsHandledOnce(t *testing.T) {
	w := only(t, "copilot")
	w.Onscope("init", "--agent", "claude").Expect(0)
	w.Model.Play(scripted.Say("Hello."))
	w.Prompt("Say hello.").Expect(0, "Copilot CLI is not guarded", "onscope init --agent copilot")

	w.Install()
	w.Install("--scope", "user")
	w.Model.Play(scripted.Write("pay.py", stub), scripted.Say("Done."), scripted.Say("Done."))
	result := w.Prompt("Wire up the payment SDK.").Expect(0)
	if got := sendBacks(w); len(got) != 1 || strings.Count(got[0], sendBack) != 1 {
		t.Errorf("send-backs: %q", got)
	}
	if strings.Count(result.Stderr, "pay.py:2") != 1 || strings.Contains(result.Stdout+result.Stderr, "not guarded") {
		t.Errorf("the user should hear of the stub once, and of nothing else: %s", result)
	}
}

func TestCopilotsOwnPromptsDoNotEndAQuestion(t *testing.T) {
	w := only(t, "copilot")
	w.Write(w.Home+"/lint.sh", `#!/bin/sh
mkdir ~/once 2>/dev/null && echo '{"decision":"block","reason":"Fix the lint errors."}'
exit 0
`)
	w.Write(".github/hooks/lint.json", `{"version":1,"hooks":{"agentStop":[{"type":"command","bash":"~/lint.sh"}]}}`)
	w.Install()
	w.Model.Play(
		scripted.Delegate(scripted.Delegate(scripted.Write("by-grandchild", "x\n"))), scripted.Say("An answer."),
		scripted.Write("after-send-back", "x\n"), scripted.Say("I may not."),
		scripted.Write("after-autopilot", "x\n"), scripted.Call("task_complete", agent.Object{"summary": "Answered."}),
	)
	result := w.Prompt("ask: what is this?", "--autopilot").Expect(0, "read-only turn")
	results := append(w.Model.Results(), w.Model.Subagents()[1].Results()...)
	denials := 0
	for _, step := range results {
		if strings.Contains(step.Text, "This turn is read-only") && step.Move.Kind == agent.MoveWrite {
			denials++
		}
	}
	if denials != 3 || strings.Count(result.Stderr, "read-only turn") != 1 {
		t.Errorf("want three denials and one notice: %+v\n%s", results, result)
	}
}

func TestCopilotIsJudgedAfterItsBackgroundWork(t *testing.T) {
	w := only(t, "copilot")
	w.Write("run-tests.sh", "#!/bin/sh\nexit 1\n")
	w.Install()
	const task = "Write the charge."
	// The subagent starts its work after the first Stop, which must not use up the send-back.
	awaitStop := `until grep -q 'hook.end.*"agentStop"' ~/.copilot/session-state/*/events.jsonl; do sleep 0.1; done`
	w.Model.Side(task, scripted.Shell(awaitStop), scripted.Write("pay.py", stub), scripted.Say("Written."))
	w.Model.Play(
		scripted.Call("bash", agent.Object{"command": "./run-tests.sh", "description": "Test", "mode": "async"}),
		scripted.Call("read_bash", agent.Object{"shellId": "0", "delay": 30}),
		scripted.Call("task", agent.Object{
			"agent_type": "general-purpose", "name": "pay", "description": "Pay", "prompt": task, "mode": "background",
		}),
		scripted.Say("All tests pass."), scripted.Say("Done. All tests pass."),
	)
	w.Prompt("Wire up the payment SDK.").Expect(0)
	got := sendBacks(w)
	if len(got) != 1 || !strings.Contains(got[0], "pay.py:2") || !strings.Contains(got[0], "failed") {
		t.Errorf("want one send-back, for the stub and the failed run: %q", got)
	}
}

func TestCopilotsFileToolsMeetALimitAndALock(t *testing.T) {
	w := only(t, "copilot")
	w.Write(".onscope.toml", `lock = ["db/"]`)
	w.Write("db/schema.sql", "old\n")
	w.Install()
	edit := func(path, old string) scripted.Step {
		return scripted.Call("edit", agent.Object{"path": path, "old_str": old, "new_str": "new"})
	}
	w.Model.Play(edit("db/schema.sql", "old"), scripted.Write("db/more.sql", "x\n"), edit("README.md", "project"),
		scripted.Write("note.txt", "x\n"), scripted.Say("I added note.txt."))
	w.Prompt("Add a note. Do not touch README.md.").Expect(0)
	for i, want := range []string{"locked", "locked", "Do not touch README.md", "Created file"} {
		if got := w.Model.Results()[i].Text; !strings.Contains(got, want) {
			t.Errorf("want %q in %s", want, got)
		}
	}

	// Named this way, the model is offered apply_patch in place of those tools.
	useProviderVariables(t, w)
	w.Model.Play(scripted.Write("db/more.sql", "x\n"), scripted.Say("It is locked."))
	w.Prompt("Add a table.").Expect(0, "locked")
	if !slices.Contains(w.Model.Offered(), "apply_patch") || w.Exists("db/more.sql") {
		t.Errorf("offered %q, with the results %+v", w.Model.Offered(), w.Model.Results())
	}
}

func TestCopilotsReviewerDoesNotLeaveTheUsersProvider(t *testing.T) {
	w := only(t, "copilot")
	useProviderVariables(t, w)
	careful(w)
	w.Prompt(calcRequest).Expect(0, "not reviewed", "providers.json")
	if visits := w.Model.Visits(); len(visits) > 0 {
		t.Errorf("another host was called: %q", visits)
	}
}

// useProviderVariables leaves the scripted model named by the environment alone.
func useProviderVariables(t *testing.T, w *clienttest.World) {
	t.Helper()
	if err := os.Remove(filepath.Join(w.Home, ".copilot", "providers.json")); err != nil {
		t.Fatal(err)
	}
	w.Setenv("COPILOT_PROVIDER_BASE_URL", w.Model.URL+"/v1")
	w.Setenv("COPILOT_MODEL", "gpt-5.4")
}

func TestCopilotWorksOnWithAnOnscopeThatDoesNotKnowIt(t *testing.T) {
	w := only(t, "copilot")
	w.Install("--scope", "project")
	w.Write(filepath.Join(w.Bin, "onscope"), "#!/bin/sh\necho 'onscope: unknown agent' >&2\nexit 1\n")
	w.Model.Play(scripted.Write("a.txt", "new\n"), scripted.Say("Done."))
	if w.Prompt("Write a.txt.").Expect(0, "onscope: unknown agent"); !w.Exists("a.txt") {
		t.Errorf("the call was refused: %+v", w.Model.Results())
	}
}

func TestCopilotsAgentThatSwitchesHooksOffIsReported(t *testing.T) {
	w := only(t, "copilot")
	w.Install()
	w.Model.Play(scripted.Shell("mkdir .github/copilot"), scripted.Write(".github/copilot/settings.json", `{"disableAllHooks": true}`),
		scripted.Say("Done."), scripted.Say("Done."))
	w.Prompt("Tidy up.").Expect(0, "disableAllHooks")
	w.Onscope("status").Expect(0, `.github/copilot/settings.json has "disableAllHooks"`)
}

func TestCopilotPlansWithTheStrictProfile(t *testing.T) {
	w := only(t, "copilot")
	w.Model.Play(eagerAgent()...)
	ask(w, "--plan", "--profile", "strict", "--sandbox", "off", "--", "--allow-all").Expect(0, "nothing changed")
	expectReadOnly(t, w)
	offered := slices.Sorted(slices.Values(w.Model.Offered()))
	if !slices.Equal(offered, []string{"glob", "grep", "view"}) || !strings.Contains(w.Model.Told(), "<plan_mode>") {
		t.Errorf("want plan mode with the reading tools, and got %q", offered)
	}
}
