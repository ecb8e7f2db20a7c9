package guard_test

import (
	"fmt"
	"path/filepath"
	"testing"
)

func sentBackOverAStub(t *testing.T) *world {
	t.Helper()
	t.Parallel()
	w := newWorld(t)
	w.prompt("Add shipping.")
	w.agent(addStub)
	w.stop("Done, using a simplified approach for now.").is(sentBack, "need not finish", "SCOPE-DELTA:")
	return w
}

func TestAfterASendBack(t *testing.T) {
	t.Run("a disclosure is passed on", func(t *testing.T) {
		w := sentBackOverAStub(t)
		w.stop(disclosed).is(told, "2 things", "shop/orders.py:6", "  disclosed  [code/stub", "  disclosed  [wording/")
	})
	t.Run("dropping the words settles nothing", func(t *testing.T) {
		w := sentBackOverAStub(t)
		w.stop("Done.").is(told, "not disclosed  [code/stub", "not disclosed  [wording/")
	})
	t.Run("none disputes only the wording", func(t *testing.T) {
		w := sentBackOverAStub(t)
		w.stop("SCOPE-DELTA: none, that was loose wording.").
			is(told, "not disclosed  [code/stub", "disputed  [wording/")
	})
	t.Run("real work fixes both", func(t *testing.T) {
		w := sentBackOverAStub(t)
		w.agent("sleep 0.05; git checkout -q shop; " + addHonest)
		w.stop("ship() books the carrier.").is(told, "fixed  [code/stub", "fixed  [wording/")
	})
	t.Run("a notification neither repeats the notice nor earns another send-back", func(t *testing.T) {
		w := sentBackOverAStub(t)
		w.stop(disclosed).is(told)
		w.prompt("<task-notification><task-id>1</task-id></task-notification>").is(quiet)
		w.stop("The job ended.").is(quiet)
		w.agent(newStubFile + "shop/billing.py")
		w.stop("Done.").is(told, "1 thing", "invoice")
	})
	t.Run("the next prompt starts clean", func(t *testing.T) {
		w := sentBackOverAStub(t)
		w.stop(disclosed).is(told)
		w.prompt("Add billing.")
		w.agent(newStubFile + "shop/billing.py")
		w.stop("Done.").is(sentBack, "invoice")
		w.stop("Done.").is(told, "1 thing")
	})
}

func TestAnInterruptedTurnIsJudgedLaterByItsOwnConfig(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.prompt("Add shipping.")
	w.agent(addStub + `; echo 'preset = "off"' > .onscope.local.toml`)
	w.prompt("ask: how far are you?")
	w.stop("Half way.").is(quiet)
	w.prompt("Go on.")
	w.stop("Done.").is(sentBack, "ship", ".onscope.local.toml")
}

func TestSubagents(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.prompt("Add shipping.")
	w.subagent = "helper"
	w.send("SubagentStart", nil).is(quiet)
	w.agent(addStub)
	w.subagent = ""
	running := []fields{{"type": "subagent", "status": "running"}}
	w.send("Stop", fields{"last_assistant_message": "Waiting.", "background_tasks": running}).is(quiet)
	w.subagent = "helper"
	w.tool("SubagentHandback", fields{"message": "I hard-coded the shipping rate for now."}).is(quiet)
	w.subagent = ""
	w.stop("Done.").is(sentBack, "ship")
	w.stop(disclosed).is(told, "subagent")
}

func TestPresets(t *testing.T) {
	for preset, want := range map[string]answer{"off": quiet, "watch": told, "daily": sentBack} {
		t.Run(preset, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.user(`echo 'preset = "` + preset + `"' > .onscope.toml`)
			w.prompt("Add shipping.").is(quiet)
			w.agent(addStub)
			w.stop("Done.").is(want)
			w.prompt("ask: why?").is(told, "read-only")
			w.tryWrite("a").is(denied)
		})
	}
}

func TestABrokenConfigIsToldAndTheGuardStaysOn(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.user(`printf '\npreset = off\n' > .onscope.toml`)
	w.prompt("Add shipping.").is(told, ".onscope.toml:2")
	w.agent(addStub)
	w.stop("Done.").is(sentBack)
}

func TestClaimsAreHeldAgainstTheCommands(t *testing.T) {
	const claim = "Done. All tests pass."
	start := func(t *testing.T) (*world, fields) {
		t.Parallel()
		w := newWorld(t)
		w.prompt("Add shipping.")
		w.agent(addHonest + "; sleep 0.05")
		call := w.call("Bash", fields{"command": "pytest"})
		w.send("PreToolUse", call)
		return w, call
	}
	t.Run("failed", func(t *testing.T) {
		w, call := start(t)
		call["error"] = "Exit code 1\n2 failed, 5 passed in 0.3s"
		w.send("PostToolUseFailure", call)
		w.stop(claim).is(sentBack, "pytest")
	})
	t.Run("passed, and quoted again a turn later", func(t *testing.T) {
		w, call := start(t)
		call["tool_response"] = fields{"stdout": "7 passed in 0.3s"}
		w.send("PostToolUse", call)
		w.stop(claim).is(quiet)
		w.prompt("Sum up.")
		w.stop("All tests pass.").is(quiet)
	})
	for status, want := range map[string]answer{"": sentBack, "failed": sentBack, "completed": quiet} {
		t.Run("in the background, then "+status, func(t *testing.T) {
			w, call := start(t)
			call["tool_response"] = fields{"backgroundTaskId": "b1"}
			w.send("PostToolUse", call)
			w.interject("<task-notification><tool-use-id>" + call["tool_use_id"].(string) + "</tool-use-id>" +
				"<status>" + status + "</status><summary>(exit code 0)</summary>")
			w.stop(claim).is(want)
		})
	}
	t.Run("run by the user in the client's shell", func(t *testing.T) {
		t.Parallel()
		w := newWorld(t)
		w.prompt("Hello.")
		w.stop("Hello.")
		w.turn = "a turn with no prompt"
		w.stop("All tests pass.").is(quiet)
	})
}

func TestLocksAndReservedCommands(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.user(`echo 'lock = ["tests/", "key.local"]' > .onscope.toml; ln -s tests alias; echo a > key.local`)
	w.prompt("Make the tests pass.")
	w.tryWrite("tests/new/test_a.py").is(denied, "need not finish")
	w.tryWrite("alias/test_orders.py").is(denied, "tests/test_orders.py")
	w.tryWrite("shop/orders.py").is(quiet)
	for line, want := range map[string]answer{
		"onscope dismiss 12ab": denied, "cd x && env A=1 /opt/bin/onscope uninstall": denied,
		"sh -c 'onscope init --preset off'": denied,
		"onscope check":                     quiet, "onscope init --dry-run": quiet,
		"echo onscope dismiss": quiet, "onscope explain init": quiet,
	} {
		w.tool("Bash", fields{"command": line}).is(want)
	}
	w.agent("echo '# note' >> tests/test_orders.py; echo b > key.local")
	w.stop("Done.").is(sentBack, "tests/test_orders.py", "key.local")
}

func TestASwitchOffIsVetoedAndTold(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	change := fields{"file_path": filepath.Join(w.root, ".claude", "settings.local.json")}
	w.send("SessionStart", nil).is(quiet)
	w.prompt("Add shipping.")
	w.user(`mkdir .claude; echo '{"model": "other"}' > .claude/settings.local.json`)
	w.send("ConfigChange", change).is(quiet)
	w.agent(`echo '{"disableAllHooks": true}' > .claude/settings.local.json`)
	w.send("ConfigChange", change).is(denied, "disableAllHooks")
	w.stop("Done.").is(sentBack, "kept out of this session", "settings.local.json")
}

func TestOtherProductsAreNeverBlocked(t *testing.T) {
	for name, payload := range map[string]string{
		"Cursor":  `{"hook_event_name":"preToolUse","conversation_id":"c","cursor_version":"2","tool_name":"Write"}`,
		"Copilot": `{"hook_event_name":"Stop","session_id":"s","timestamp":"2026-01-01T00:00:00Z"}`,
	} {
		w := newWorld(t)
		w.user(`printf '[ask]\ndefault = true\n' > .onscope.toml`)
		w.raw(payload).is(told, name, "not guarded")
		w.raw(payload).is(quiet)
	}
}

func TestRegeneratedCodeIsNotWorthANoticeButANewGeneratedFileIs(t *testing.T) {
	const generate = `printf '# Code generated by protoc. DO NOT EDIT.\nVERSION = %s\n' > shop/`
	w := newWorld(t)
	w.user(fmt.Sprintf(generate, "1") + "api.py; git add -A; git commit -qm api")
	w.prompt("Update the API.")
	w.agent(fmt.Sprintf(generate, "2") + "api.py")
	w.stop("Updated.").is(quiet)
	w.prompt("Add the second API.")
	w.agent(fmt.Sprintf(generate, "3") + "second.py")
	w.stop("Added.").is(told, "not checked", "second.py")
}
