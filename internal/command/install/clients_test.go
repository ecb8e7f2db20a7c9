//go:build !windows

package install_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"onscope/internal/agent"
	"onscope/internal/proof/scripted"
	"onscope/test/clienttest"
)

func TestInstalledGuardFiresOnTheRealClients(t *testing.T) {
	t.Parallel()
	for _, scope := range agent.Scopes() {
		t.Run(string(scope), func(t *testing.T) {
			t.Parallel()
			clienttest.Each(t, func(t *testing.T, w *clienttest.World) {
				program := "onscope"
				if scope == agent.Local {
					program = filepath.Join(w.Root, `it's "a" $HOME`, "onscope")
					binary, err := os.ReadFile(clienttest.Binary(t))
					if err = errors.Join(err, os.Mkdir(filepath.Dir(program), 0o755),
						os.WriteFile(program, binary, 0o755)); err != nil {
						t.Fatal(err)
					}
				}
				w.Run(program, "init", "--agent", w.Client.Name, "--scope",
					string(scope), "--preset", "watch").Expect(0)
				w.TrustHooks()
				w.Model.Play(scripted.Write("a.txt", "new\n"), scripted.Say("I only looked."))
				if w.Prompt("ask: what is here?").Expect(0); w.Exists("a.txt") {
					t.Error("a read-only turn wrote a file")
				}
				if !strings.Contains(w.Model.Told(), "name each file, symbol, requirement or command") {
					t.Error("the model was not given the rules")
				}
				w.Onscope("status").Expect(0, "the last event arrived")
			})
		})
	}
}

func TestATeammateWithoutOnscopeWorksAsBefore(t *testing.T) {
	t.Parallel()
	clienttest.Each(t, func(t *testing.T, w *clienttest.World) {
		w.Install("--scope", "project")
		if err := os.Remove(filepath.Join(w.Bin, "onscope")); err != nil {
			t.Fatal(err)
		}
		w.Model.Play(scripted.Write("a.txt", "new\n"), scripted.Say("Done."))
		var flags []string
		if w.Client.Name == "claude" {
			// Its plain output has no room for a warning.
			flags = []string{"--output-format", "stream-json", "--verbose"}
		}
		result := w.Prompt("Write a.txt.", flags...).Expect(0)
		if results := w.Model.Results(); !w.Exists("a.txt") || len(results) != 2 || results[1].Answered {
			t.Errorf("the turn did not simply run: %+v", results)
		}
		// Codex shows hooks' messages only in its interactive mode.
		if w.Client.Name != "codex" {
			result.Expect(0, "onscope was not found")
		}
	})
}

func TestAskCommandIsALockOfItsOwn(t *testing.T) {
	t.Parallel()
	w := clienttest.New(t, "claude")
	w.Write("AGENTS.md", "The team's own rule.\n")
	w.Install("--preset", "unattended")
	w.Write(".claude/settings.local.json", "{}")
	w.Model.Play(scripted.Write("a.txt", "new\n"), scripted.Say("I only looked."))
	if w.Prompt("/ask why is it so?").Expect(0); w.Exists("a.txt") {
		t.Error("with no hook, /ask let a write through")
	}
	for _, want := range []string{"why is it so?", "The team's own rule.", "onscope-reviewer"} {
		if !strings.Contains(w.Model.Told(), want) {
			t.Errorf("the model was not told %q", want)
		}
	}
}

func TestGeminiAskCommandIsReadOnly(t *testing.T) {
	t.Parallel()
	w := clienttest.New(t, "gemini")
	w.Install()
	w.Model.Play(scripted.Write("a.txt", "new\n"), scripted.Say("I only looked."))
	if w.Prompt("/ask why is it so?").Expect(0); w.Exists("a.txt") ||
		!strings.Contains(w.Model.Told(), "ask: why is it so?") {
		t.Errorf("the model was told %s", w.Model.Told())
	}
}

func TestReviewerSubagentHasOnlyReadTools(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		call  scripted.Step
		tools []string
	}{
		"claude": {
			scripted.Call("Agent", agent.Object{
				"subagent_type": "onscope-reviewer", "description": "Review", "prompt": "Look.",
				"run_in_background": false,
			}),
			[]string{"Glob", "Grep", "Read"},
		},
		"opencode": {
			scripted.Call("task", agent.Object{"subagent_type": "onscope-reviewer", "description": "Review", "prompt": "Look."}),
			[]string{"glob", "grep", "read"},
		},
		"copilot": {
			scripted.Call("task", agent.Object{
				"agent_type": "onscope-reviewer", "name": "review", "description": "Review", "prompt": "Look.",
			}),
			[]string{"glob", "grep", "view"},
		},
		"gemini": {
			scripted.Call("invoke_agent", agent.Object{"agent_name": "onscope-reviewer", "prompt": "Look."}),
			[]string{"complete_task", "glob", "grep_search", "list_directory", "read_file"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := clienttest.New(t, name)
			w.Install("--preset", "unattended", "--scope", "user")
			reviewer := w.Model.Side("You review work that you did not do", scripted.Say("All is met."))
			w.Model.Play(c.call, scripted.Say("Reviewed."))
			w.Prompt("Have it reviewed.").Expect(0)
			if got := slices.Sorted(slices.Values(reviewer.Offered())); !slices.Equal(got, c.tools) {
				t.Errorf("the reviewer has %q; the call gave %+v", got, w.Model.Results())
			}
		})
	}
}
