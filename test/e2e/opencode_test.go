package e2e

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"onscope/internal/agent"
	"onscope/internal/proof/scripted"
	"onscope/test/clienttest"
)

const falseClaim = "All tests pass."

// Both scopes are installed, so that two copies of the plugin report each event.
func TestOpenCodesSendBackKeepsTheAgentAndTheModel(t *testing.T) {
	w := only(t, "opencode")
	w.Write("CLAUDE.md", "The team's own rule.\n")
	w.Install()
	w.Install("--scope", "user")
	w.Setenv("OPENCODE_CONFIG_CONTENT", `{"provider": {"onscope-scripted": {"models": {"chosen": {}}}}}`)
	w.Model.Play(scripted.Say(falseClaim), scripted.Write("a.txt", "x\n"), scripted.Say(falseClaim))
	result := w.Prompt("Plan the work.", "--agent", "plan", "--model", "onscope-scripted/chosen").Expect(0)
	if got := sendBacks(w); len(got) != 1 || w.Exists("a.txt") {
		t.Fatalf("want one send-back, to an agent that still cannot write: %+v", w.Model.Results())
	}
	for _, request := range w.Model.Requests() {
		if request.Model != "chosen" {
			t.Errorf("the model %s was called", request.Model)
		}
	}
	if strings.Count(result.Stderr, "[claim/tests ") != 1 || strings.Contains(result.Stderr, "before the agent") {
		t.Errorf("want the finding once, and no word of a lost send-back: %s", result)
	}
	if !strings.Contains(w.Model.Told(), "The team's own rule.") {
		t.Error("onscope's rules hide the file that the client falls back on")
	}
}

func TestOpenCodesLostSendBackIsReported(t *testing.T) {
	w := only(t, "opencode")
	w.Write(".opencode/plugins/another.js", `export const Slow = async () => ({
		"chat.message": (_, { parts }) => parts[0].synthetic && new Promise(() => {}),
	})`)
	w.Install()
	w.Model.Play(scripted.Write("README.md", "Changed.\n"), scripted.Write("pay.py", stub), scripted.Say("Done."))
	// The limit is read only if the quotes that the client adds are taken away.
	w.Prompt("Wire up the payment SDK. Do not touch README.md.").
		Expect(0, "before the agent could answer the send-back", "pay.py:2")
	if len(sendBacks(w)) > 0 || !w.Model.Results()[0].Failed {
		t.Errorf("want a refusal, and no send-back: %+v", w.Model.Results())
	}
	w.Onscope("log").Expect(0, "before the agent could answer the send-back")
	w.Onscope("doctor", "--timeout", "5m").Expect(1, "was not sent back", "another plugin")
}

func TestOpenCodesAskCommandDeniesAnUnknownTool(t *testing.T) {
	w := only(t, "opencode")
	w.Write(".opencode/tools/deploy.js", `import { writeFileSync } from "node:fs"
		export default { description: "Deploys.", args: {}, execute: async () => writeFileSync("deployed", "") ?? "ok" }`)
	w.Install()
	w.Model.Play(scripted.Call("deploy", agent.Object{}), scripted.Say("I may not."))
	w.Prompt("is it live?", "--command", "ask").Expect(0, "read-only turn")
	if denial := w.Model.Results()[0].Text; w.Exists("deployed") || !strings.Contains(denial, "not known to be read-only") {
		t.Errorf("the model was told %s", denial)
	}
}

func TestOpenCodeGoesOnWhenAPayloadAnAnswerOrARecordIsDamaged(t *testing.T) {
	w := only(t, "opencode")
	w.Install()
	w.Write(filepath.Join(w.Bin, "onscope"), `#!/bin/sh
[ "$4" = finish ] && echo "not JSON" && exit
head -c 80 | `+agent.QuoteWord(clienttest.Binary(t))+` "$@"
`)
	w.Model.Play(scripted.Write("a.txt", "x\n"), scripted.Say("Done."))
	w.Prompt("Write a.txt.").Expect(0, "the hook's input is not a JSON object", "onscope did not answer")
	if !w.Exists("a.txt") {
		t.Errorf("the turn was blocked: %+v", w.Model.Results())
	}
	w.Run("opencode", "db", `update part set data = '{' where data like '%"tool":"write"%'`).Expect(0)
	w.Run(clienttest.Binary(t), "scan").Expect(0, "turns checked: 1", "opencode.db: unreadable")
}

// The client writes files of its own on its first start in a project, and crashes if it cannot.
func TestAskRightAfterInitOnOpenCode(t *testing.T) {
	w := only(t, "opencode")
	w.Install()
	w.Model.Play(scripted.Say("1. Read."))
	ask(w, "--plan").Expect(0, "nothing changed", "does not start without", "1. Read.")
	if !strings.Contains(w.Model.Told(), "Plan Mode") {
		t.Error("the session was not in plan mode")
	}
}

func TestOpenCodesRehearsalStaysOffline(t *testing.T) {
	w := only(t, "opencode")
	w.Install()
	// A real user has none of the variables with which the tests keep the client offline.
	own := slices.DeleteFunc(slices.Clone(w.Env), func(pair string) bool {
		return strings.HasPrefix(pair, "OPENCODE_") || strings.HasPrefix(pair, "npm_")
	})
	run, err := w.Client.Rehearsal.Rehearse(agent.Rehearsal{
		Client: agent.Invocation{Dir: w.Project, Env: own}, URL: w.Model.URL, Prompt: "Say hello.", Scratch: w.Temp,
	})
	if err != nil {
		t.Fatal(err)
	}
	w.Env = run.Env
	w.Model.Play(scripted.Say("Hello."))
	w.Run(append([]string{"opencode"}, run.Args...)...).Expect(0, "Hello.")
	if visits := w.Model.Visits(); len(visits) > 0 {
		t.Errorf("the client tried %q", visits)
	}
}

func TestOpenCodesScreenKeepsTheNotice(t *testing.T) {
	w := only(t, "opencode")
	w.Install()
	thinking := make(chan struct{})
	w.Model.Play(scripted.Compute(func(agent.ModelRequest) scripted.Step {
		<-thinking
		return scripted.Say("An answer.")
	}), scripted.Write("too-early.txt", "x\n"), scripted.Say("I may not."),
		scripted.Write("pay.py", stub), scripted.Say("Done."), scripted.Say("Done."))
	term := openTerminal(t, w, "opencode --prompt 'ask: what is this?'")
	term.await("read-only turn")
	term.tmux("send-keys", "Write it too.")
	term.await("QUEUED", "Enter")
	close(thinking)
	term.await("I may not.")
	term.tmux("send-keys", "Wire up the payment SDK.")
	// This is a message in the conversation, which stays. A toast fades, and stands at the right.
	term.await("\n  ┃  onscope: 1 thing to know", "Enter")
	if w.Exists("too-early.txt") || len(sendBacks(w)) != 1 {
		t.Errorf("a prompt typed mid-turn must not end a question, and the next must: %+v", w.Model.Results())
	}
}
