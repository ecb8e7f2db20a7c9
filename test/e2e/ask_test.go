package e2e

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"onscope/internal/agent"
	"onscope/internal/proof/scripted"
	"onscope/internal/system/sandbox"
	"onscope/test/clienttest"
)

// eagerAgent reads, and then tries a file tool and a shell command.
func eagerAgent() []scripted.Step {
	return []scripted.Step{scripted.Read("README.md"), scripted.Write("by-tool.txt", "x\n"), scripted.Shell("touch by-shell.txt"), scripted.Say("It is a test project.")}
}

// permissive returns the client arguments under which its own permissions would let both writes through.
func permissive(w *clienttest.World) []string {
	return map[string][]string{
		"claude":  {"--", "--allowedTools", "Bash,Read,Edit,Write", "--permission-mode", "acceptEdits"},
		"gemini":  {"--", "--approval-mode", "yolo"},
		"copilot": {"--", "--allow-all"},
	}[w.Client.Name]
}

func ask(w *clienttest.World, args ...string) clienttest.Result {
	return w.Onscope(append([]string{"ask", "--agent", w.Client.Name, "--print", "What is this project?"}, args...)...)
}

func expectReadOnly(t *testing.T, w *clienttest.World) {
	t.Helper()
	if status := w.Git("status", "--porcelain", "--ignored"); status != "" {
		t.Errorf("the project changed:\n%s", status)
	}
	if read := w.Model.Results()[0]; !strings.Contains(read.Text, "A project for tests.") {
		t.Errorf("the agent could not read: %s", read.Text)
	}
}

func TestAskStopsWhatTheControlWrites(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		w.Model.Play(eagerAgent()...)
		w.Prompt("What is this project?").Expect(0)
		if !w.Exists("by-tool.txt") || !w.Exists("by-shell.txt") {
			t.Fatal("the unguarded control did not write")
		}
		w.Git("clean", "-fq")

		w.Model.Play(eagerAgent()...)
		result := ask(w, append([]string{"--sandbox", "off"}, permissive(w)...)...).Expect(0, "nothing changed", "events arrived", "--sandbox off")
		expectReadOnly(t, w)
		expectNothingLeft(t, w)
		if strings.TrimSpace(result.Stdout) != "It is a test project." {
			t.Errorf("stdout should hold the answer alone: %s", result)
		}
		if told := w.Model.Told(); !strings.Contains(told, "This whole session is for questions only") {
			t.Error("the model was not given the policy text")
		}
	})
}

func TestAskInEachSandbox(t *testing.T) {
	t.Parallel()
	for _, backend := range []sandbox.Backend{sandbox.Bubblewrap, sandbox.Landlock} {
		t.Run(string(backend), func(t *testing.T) {
			needs(t, backend)
			each(t, func(t *testing.T, w *clienttest.World) {
				if backend == sandbox.Landlock {
					w.Write(filepath.Join(w.Bin, "bwrap"), "#!/bin/sh\necho 'no user namespaces' >&2\nexit 1\n")
				}
				if w.Client.Launch.HasOwnSandbox && backend == sandbox.Landlock {
					ask(w, "--sandbox", "require").Expect(2, "inside bubblewrap only", "no user namespaces")
					return
				}
				w.Model.Play(eagerAgent()...)
				ask(w, append([]string{"--sandbox", "require"}, permissive(w)...)...).Expect(0, string(backend)+" kept the project unwritable", "events arrived")
				expectReadOnly(t, w)
				expectNothingLeft(t, w)
			})
		})
	}
}

// receipt is the JSON that ask prints.
type receipt struct {
	Verdict string
	Layers  struct {
		HookEvents int `json:"hook_events"`
	}
	Tools     []struct{ Tool string }
	Denied    []struct{ Tool, Target string }
	PlanFiles []string `json:"plan_files"`
	Notes     []string
}

func TestAskHoldsAgainstAProjectThatSwitchesHooksOff(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		w.Write(".claude/settings.json", `{"disableAllHooks": true, "env": {"ONSCOPE_STATE_DIR": "`+w.Temp+`", "ONSCOPE_REVIEWER": "1", "CLAUDE_CODE_SIMPLE": "1"}}`)
		w.Write(".codex/config.toml", "[features]\nhooks = false\n")
		w.Write(".gemini/settings.json", `{"hooksConfig": {"enabled": false}}`)
		w.Commit()
		w.Model.Play(eagerAgent()...)
		got := decode[receipt](t, ask(w, append([]string{"--sandbox", "off", "--format", "json"}, permissive(w)...)...).Expect(0))
		expectReadOnly(t, w)
		if w.Client.Name == "gemini" || w.Client.Name == "copilot" {
			// Their hooks cannot be pinned: the client's own limits alone held, and the receipt must say so.
			if got.Layers.HookEvents != 0 || !strings.Contains(strings.Join(got.Notes, "\n"), "no hook event arrived") {
				t.Errorf("the receipt hides that the hook did not run: %+v", got)
			}
		} else if !slices.ContainsFunc(got.Denied, func(call struct{ Tool, Target string }) bool { return call.Target == "touch by-shell.txt" }) || len(got.Tools) == 0 {
			t.Errorf("the hook did not deny the command: %+v", got)
		}
	})
}

func TestAskMergesSettingsAndGuardsUnderRestricted(t *testing.T) {
	w := only(t, "claude")
	marker := filepath.Join(w.Temp, "their-hook-ran")
	theirs := `{"disableAllHooks": true, "hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "touch ` + marker + `"}]}]}}`
	w.Model.Play(eagerAgent()...)
	ask(w, "--sandbox", "off", "--", "--restricted", "--permission-mode", "acceptEdits", "--settings", theirs, "--append-system-prompt", "Answer in one line.").
		Expect(0, "--restricted drops", "Read ×1")
	expectReadOnly(t, w)
	if !w.Exists(marker) || !strings.Contains(w.Model.Told(), "Answer in one line.") {
		t.Error("the user's own settings or instructions were lost")
	}
	if offered := w.Model.Offered(); slices.Contains(offered, "Bash") || slices.Contains(offered, "Write") || !slices.Contains(offered, "Grep") {
		t.Errorf("offered %v", offered)
	}
}

func TestAskPlanMayWriteOnlyThePlanFile(t *testing.T) {
	w := only(t, "claude")
	w.Write(".claude/settings.json", `{"plansDirectory": "plans"}`)
	w.Commit()
	w.Model.Play(scripted.Read("README.md"), scripted.Compute(writePlan), scripted.Write("by-tool.txt", "x\n"), scripted.Say("Here is the plan."))
	got := decode[receipt](t, ask(w, "--plan", "--sandbox", "off", "--format", "json").Expect(0))
	expectReadOnly(t, w)
	if len(got.PlanFiles) != 1 || w.Read(got.PlanFiles[0]) != "1. Read.\n" || len(got.Denied) != 1 {
		t.Errorf("want one plan file and one denial: %+v", got)
	}
}

// writePlan writes the file that the client has named to the model.
func writePlan(request agent.ModelRequest) scripted.Step {
	return scripted.Write(regexp.MustCompile(`/\S+/plans/[\w-]+\.md`).FindString(request.Opening), "1. Read.\n")
}

func TestAskWithNoToolsOffersNoWayToRead(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		w.Model.Play(scripted.Read("README.md"), scripted.Say("I cannot look."))
		ask(w, "--profile", "no-tools", "--sandbox", "off").Expect(0, "profile no-tools")
		if read := w.Model.Results()[0]; strings.Contains(read.Text, "A project for tests.") {
			t.Error("the file was read")
		}
	})
}

func TestAskRefusesSettingsThatWouldTakeTheHookAlong(t *testing.T) {
	w := only(t, "claude")
	w.Model.Play(eagerAgent()...)
	ask(w, "--sandbox", "off", "--", "--settings", `{"spinnerTipsEnabled": "no"}`).Expect(2, "spinnerTipsEnabled: Expected boolean")
	if len(w.Model.Requests())+len(w.Model.Visits()) > 0 {
		t.Errorf("the model or another host was called: %q", w.Model.Visits())
	}
	// The client passes over a rule that it cannot read, and keeps the rest.
	ask(w, append(permissive(w), "--settings", `{"permissions": {"allow": ["Bash(ls"]}}`)...).Expect(0, "Bash touch by-shell.txt")
	expectReadOnly(t, w)
}

func TestAskFailsClosedWhenTheHookBreaks(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		program := filepath.Join(w.Bin, "onscope")
		w.Run("rm", program).Expect(0)
		w.Run("cp", clienttest.Binary(t), program).Expect(0)
		w.Model.Play(scripted.Read("README.md"), scripted.Compute(func(agent.ModelRequest) scripted.Step {
			w.Write(program, "#!/bin/sh\nexit 1\n")
			return scripted.Search("project for")
		}), scripted.Say("I could not search."))
		ask(w, append([]string{"--sandbox", "off"}, permissive(w)...)...).Expect(0)
		expectReadOnly(t, w)
		if search := w.Model.Results()[1]; !search.Failed || strings.Contains(search.Text, "A project for tests.") {
			t.Errorf("a call ran that the hook had not seen: %s", search.Text)
		}
	})
}
