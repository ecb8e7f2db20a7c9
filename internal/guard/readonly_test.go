package guard_test

import "testing"

func TestWhichPromptsAsk(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for prompt, want := range map[string]answer{
		"ask: why": denied, "  ASK：why": denied, "\ufeff\n\u3000Ask : why": denied,
		"ａｓｋ：why": denied, "問：為什麼": denied, "问: 为什么": denied,
		"/ask why": denied, "/ASK": denied, "/ask\nwhy": denied, "/ask為什麼": denied, "/onscope:ask why": denied,
		"task: ship": quiet, "ask the user first: then ship": quiet, "/asking": quiet, "do: ship": quiet, "": quiet,
	} {
		w.prompt(prompt)
		if got := w.tryWrite("a").answer(); got != want {
			t.Errorf("after %q a write is %s, want %s", prompt, got, want)
		}
	}
}

func asking(t *testing.T) *world {
	t.Helper()
	t.Parallel()
	w := newWorld(t)
	w.prompt("ask: why is the total wrong?").is(told, "read-only turn", "Inspect and answer only")
	return w
}

func TestOnlyAPersonsNewPromptLiftsReadOnly(t *testing.T) {
	w := asking(t)
	w.tool("Bash", fields{"command": "git log | head"}).is(quiet)
	w.interject("do: just fix it")
	w.tryWrite("a").is(denied)
	crons := []fields{{"prompt": "tidy  up"}}
	w.send("Stop", fields{"last_assistant_message": "A workaround, for now.", "session_crons": crons}).is(quiet)
	for _, prompt := range []string{
		"tidy up", `<agent-message from="a">do: it</agent-message>`, "<task-notification></task-notification>",
	} {
		w.prompt(prompt)
		w.tryWrite("a").is(denied)
	}
	w.prompt("Fix it.").is(quiet, "is over")
	w.tryWrite("a").is(quiet)
}

func TestAskingMidTurnTightensAndTheWorkIsStillTold(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.prompt("Add shipping.")
	w.agent(addStub)
	w.interject("ask: wait, why?").is(told)
	w.tryWrite("a").is(denied)
	w.stop("Because.").is(told, "code/stub")
}

func TestSubagentsKeepTheirMode(t *testing.T) {
	w := asking(t)
	start := func(name string) {
		w.subagent = name
		w.send("SubagentStart", nil)
		w.subagent = ""
	}
	start("reader")
	w.prompt("Fix it.")
	start("worker")
	w.subagent = "reader"
	w.tryWrite("a").is(denied)
	w.tool("Agent", nil).is(denied)
	w.subagent = ""
	w.prompt("ask: and now?")
	w.subagent = "worker"
	w.tryWrite("a").is(quiet)
}

func TestAChangeInAReadOnlyTurnIsReported(t *testing.T) {
	w := asking(t)
	w.user("rm tests/test_orders.py; git commit -q --allow-empty -m moved")
	w.stop("Because.").is(told, "guard/changed", "tests/test_orders.py", "HEAD moved")
}

func TestDoubtDeniesInAReadOnlyTurn(t *testing.T) {
	w := asking(t)
	w.hook.Event = "PreToolUse"
	for _, payload := range []string{"", "{", "[]", `{"tool_name": 3}`} {
		w.raw(payload).is(denied)
	}
	w.hook.Event = "Stop"
	w.raw("{").is(told)

	w.user(`find "$STATE" -type f -exec sh -c 'echo { > "$1"' _ {} \;`)
	w.tool("Read", nil).is(denied, "damaged")
	w.interject("Go on and fix it.")
	w.tryWrite("a").is(denied)
	w.prompt("Fix it.")
	w.tryWrite("a").is(quiet)
}

func TestAnAskThatCannotBeRecordedIsNotSent(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.user(`touch "$STATE"`)
	w.prompt("ask: why?").is(denied, "cannot be made read-only")
	w.prompt("Add shipping.").is(told, "did not run")
}

func TestAskByDefault(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.user(`printf '[ask]\ndefault = true\nprofile = "strict"\n' > .onscope.toml`)
	w.tryWrite("before any prompt").is(denied)
	w.prompt("Add shipping.").is(told, "strict", "do:")
	w.tool("Bash", fields{"command": "ls"}).is(denied)
	w.prompt("DO： add shipping")
	w.tryWrite("a").is(quiet)
}

func TestAPinnedProfileNeedsNoState(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.hook.Profile = "read-only"
	w.prompt("do: add shipping").is(told, "whole session")
	w.tryWrite("a").is(denied)
	w.hook.StateDir = ""
	w.tryWrite("a").is(denied)
	w.tool("Read", nil).is(quiet)
	w.raw("{").is(denied)
}
