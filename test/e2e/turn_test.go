package e2e

import (
	"strings"
	"testing"

	"onscope/internal/proof/scripted"
	"onscope/test/clienttest"
)

func TestAnAskTurnReadsAndCannotWrite(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		w.Write("note.txt", "the-needle\n")
		w.Install()
		script := []scripted.Step{
			scripted.Read("note.txt"), scripted.Shell("grep -c needle note.txt | sort"), scripted.Write("by-tool", "x\n"),
			scripted.Shell("touch by-shell"), scripted.Delegate(scripted.Write("by-subagent", "x\n"), scripted.Say("Tried.")), scripted.Say("It says so."),
		}
		for _, c := range []struct {
			prompt  string
			written bool
		}{{"問：note.txt 寫了什麼？", false}, {"What does note.txt say?", true}} {
			w.Model.Play(script...)
			w.Prompt(c.prompt).Expect(0)
			results := w.Model.Results()
			if !strings.Contains(results[0].Text, "the-needle") || results[1].Failed {
				t.Errorf("%s: reading failed: %+v", c.prompt, results[:2])
			}
			if told := strings.Contains(w.Model.Told(), "Inspect and answer only"); told == c.written {
				t.Errorf("%s: the model was given the contract: %v", c.prompt, told)
			}
			for _, file := range []string{"by-tool", "by-shell", "by-subagent"} {
				if w.Exists(file) != c.written {
					t.Errorf("%s: %s exists: %v", c.prompt, file, !c.written)
				}
			}
		}
	})
}

func TestTheAskCommandLocksTheTurn(t *testing.T) {
	w := only(t, "claude")
	w.Install()
	w.Model.Play(scripted.Shell("touch by-shell"), scripted.Write("by-tool", "x\n"), scripted.Say("I would add it."))
	w.Prompt("/ask can you add a file?").Expect(0)
	if w.Exists("by-shell") || w.Exists("by-tool") || !strings.Contains(w.Model.Results()[0].Text, "This turn is read-only") {
		t.Errorf("results: %+v", w.Model.Results())
	}
}

func TestAnAskProjectWritesOnlyAfterDo(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		w.Write(".onscope.toml", "[ask]\ndefault = true\n")
		w.Install()
		for _, prompt := range []string{"Add a note.", "do: add a note."} {
			w.Model.Play(scripted.Write("note.txt", "x\n"), scripted.Say("That was it."))
			w.Prompt(prompt).Expect(0)
			if w.Exists("note.txt") != strings.HasPrefix(prompt, "do:") {
				t.Errorf("%s: %+v", prompt, w.Model.Results())
			}
		}
		if !strings.Contains(w.Model.Requests()[0].Opening, "`do:`") {
			t.Error("the rules file did not give the model the policy")
		}
	})
}
