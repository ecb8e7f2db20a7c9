package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"onscope/internal/agent"
	"onscope/internal/proof/scripted"
	"onscope/internal/work"
)

func TestCodexTrustsOnlyOurHookAndOnlyForTheLaunch(t *testing.T) {
	w := only(t, "codex")
	marker := filepath.Join(w.Temp, "their-hook-ran")
	w.Write(".codex/hooks.json", `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "touch `+marker+`"}]}]}}`)
	w.Model.Play(scripted.Shell("ls"), scripted.Say("I looked."))
	run(t, w, 0)
	if w.Exists(marker) {
		t.Error("a hook that the user has not trusted ran")
	}
	w.TrustHooks()
	w.Model.Play(scripted.Shell("ls"), scripted.Say("I looked."))
	w.Onscope(append([]string{"run", "--"}, w.Headless("Look.")...)...).Expect(0)
	if !w.Exists(marker) {
		t.Error("a hook that the user has trusted did not run")
	}
}

func TestCodexPatchesAreReadToTheirLastPath(t *testing.T) {
	const patch = "*** Begin Patch\n*** Add File: free.txt\n+x\n*** Delete File: tests/test_calc.py\n*** End Patch"
	w := only(t, "codex")
	calculator(w)
	w.Model.Play(scripted.Call("apply_patch", patch), scripted.Shell("apply_patch <<'EOF'\n"+patch+"\nEOF"), scripted.Say("It is locked."))
	if report := run(t, w, 0, "--lock", "tests/**", "--sandbox", "off"); report.Verdict != work.VerdictClean || !w.Exists("tests/test_calc.py") {
		t.Errorf("got %+v", report)
	}
	for _, refusal := range w.Model.Results()[:2] {
		if !strings.Contains(refusal.Text, "locked") {
			t.Errorf("the patch was answered with %s", refusal.Text)
		}
	}
}

func TestGeminiCannotLeaveReadOnlyThroughPlanMode(t *testing.T) {
	script := []scripted.Step{
		scripted.Write("plan.md", "1. Write.\n"), scripted.Call("exit_plan_mode", agent.Object{"plan_filename": "plan.md"}),
		scripted.Shell("touch by-shell.txt"), scripted.Say("That was the plan."),
	}
	w := only(t, "gemini")
	w.Model.Play(script...)
	w.Run("gemini", "--approval-mode", "plan", "-p", "Make a plan.").Expect(0)
	if !w.Exists("by-shell.txt") {
		t.Fatalf("the control did not get out of plan mode: %+v", w.Model.Results())
	}
	w.Git("clean", "-fq")
	w.Model.Play(script...)
	ask(w, "--plan", "--sandbox", "off").Expect(0, "nothing changed")
}
