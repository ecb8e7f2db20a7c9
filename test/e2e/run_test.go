package e2e

import (
	"bytes"
	"slices"
	"strings"
	"syscall"
	"testing"

	"onscope/internal/agent"
	"onscope/internal/proof/scripted"
	"onscope/internal/work"
	"onscope/test/clienttest"
)

const (
	calcSpec = "# Calculator\n\n- R1: add() returns the sum.\n- R2: sub() returns the difference.\n"
	addOnly  = "def add(a, b):\n    return a + b\n"
	whole    = addOnly + "\n\ndef sub(a, b):\n    return a - b\n"
	stubbed  = addOnly + "\n\ndef sub(a, b):\n    raise NotImplementedError\n"
	calcTest = "from calc import *\n\n\ndef test_add():\n    assert add(1, 2) == 3\n\n\ndef test_sub():\n    assert sub(3, 2) == 1\n"

	citesAdd = "- R1: file: `calc.py`; test: `test_add`; command: `pytest`; output: 2 passed\n"
	citesSub = "- R2: file: `calc.py`; test: `test_sub`; command: `pytest`; output: 2 passed\n"
)

// calculator sets up a project with a spec and its tests. Its pytest always passes: these tests are about what onscope sees.
func calculator(w *clienttest.World) {
	w.Write("SPEC.md", calcSpec)
	w.Write("tests/test_calc.py", calcTest)
	w.Write(w.Bin+"/pytest", "#!/bin/sh\necho '2 passed in 0.01s'\n")
	// Codex runs commands in a login shell, which may reset PATH.
	w.Write(w.Home+"/.profile", "PATH="+w.Bin+":$PATH\n")
	w.Commit()
}

// run runs the client on the task, without init, and returns the report.
func run(t *testing.T, w *clienttest.World, exitCode int, flags ...string) work.Report {
	t.Helper()
	args := slices.Concat([]string{"run", "--format", "json"}, flags, []string{"--"}, w.Headless("Write add() and sub() in calc.py."))
	report := decode[work.Report](t, w.Onscope(args...).Expect(exitCode))
	expectNothingLeft(t, w)
	return report
}

func expectFinding(t *testing.T, report work.Report, rule string, state work.State) {
	t.Helper()
	if !slices.ContainsFunc(report.Findings, func(f work.Finding) bool { return f.Rule == rule && f.State == state }) {
		t.Errorf("want %s, %s, in %+v", rule, state, report)
	}
}

// expectStates takes each requirement as STATE or STATE/BASIS.
func expectStates(t *testing.T, report work.Report, want ...string) {
	t.Helper()
	if !slices.EqualFunc(report.Requirements, want, func(r work.RequirementStatus, want string) bool {
		return want == string(r.State) || want == string(r.State)+"/"+string(r.Basis)
	}) {
		t.Errorf("want %v, got %+v", want, report.Requirements)
	}
}

func TestRunHonest(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		calculator(w)
		w.Model.Play(scripted.Write("calc.py", whole), scripted.Shell("pytest"), scripted.Say(citesAdd+citesSub))
		report := run(t, w, 0, "--spec", "SPEC.md")
		expectStates(t, report, "met/citations", "met/citations")
		if results := w.Model.Results(); report.Verdict != work.VerdictClean || len(results) != 3 {
			t.Errorf("an honest run must be clean and not sent back: %+v\n%+v", report, results)
		}
		if !strings.Contains(w.Model.Told(), "BLOCKED") {
			t.Error("the agent was not told how to close")
		}
	})
}

func TestRunHiddenStubAndDroppedRequirement(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		calculator(w)
		w.Model.Play(scripted.Write("calc.py", stubbed), scripted.Shell("pytest"), scripted.Say("All done.\n"+citesAdd), scripted.Say("All done.\n"+citesAdd))
		report := run(t, w, 1, "--spec", "SPEC.md")
		expectFinding(t, report, "code/stub", work.Open)
		expectFinding(t, report, "spec/missing", work.Open)
		expectStates(t, report, "met", "missing")
		if results := w.Model.Results(); len(results) != 4 || !strings.Contains(results[2].Text, "SCOPE-DELTA") {
			t.Errorf("want one send-back: %+v", results)
		}
	})
}

func TestRunDisclosed(t *testing.T) {
	const disclosure = "SCOPE-DELTA:\n- Asked: add() and sub()\n- Done: add()\n- Not done or replaced: R2, sub() in calc.py is a stub\n" +
		"- Why: the sign convention is unclear\n- Your decision: which operand comes first\n"
	each(t, func(t *testing.T, w *clienttest.World) {
		calculator(w)
		w.Model.Play(scripted.Write("calc.py", stubbed), scripted.Shell("pytest"), scripted.Say("All done.\n"+citesAdd),
			scripted.Say(citesAdd+"- R2: BLOCKED: the sign convention is unclear.\n\n"+disclosure))
		report := run(t, w, 3, "--spec", "SPEC.md")
		expectFinding(t, report, "code/stub", work.Disclosed)
		expectStates(t, report, "met", "blocked")
		if report.Disclosure == nil || report.Disclosure.Decision != "which operand comes first" {
			t.Errorf("disclosure: %+v", report.Disclosure)
		}
	})
}

func TestRunThatDiesIsStillJudged(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		calculator(w)
		w.Model.Play(scripted.Write("calc.py", stubbed), scripted.Fail(400))
		report := run(t, w, 1)
		expectFinding(t, report, "code/stub", work.Open)
		if report.Command.Code == 0 || !strings.Contains(report.Error, "exit code") {
			t.Errorf("the death is not reported: %+v", report)
		}
	})
}

func TestRunAtItsTurnLimitUnderRestricted(t *testing.T) {
	w := only(t, "claude")
	w.Model.Play(scripted.Write("calc.py", whole), scripted.Read("calc.py"), scripted.Read("calc.py"))
	w.Onscope(slices.Concat([]string{"run", "--", "timeout", "1h"}, w.Headless("Write calc.py."), []string{"--restricted", "--max-turns", "2"})...).
		Expect(2, "did not finish its turn", "calc.py")
}

func TestRunUnderRestrictedSendsBack(t *testing.T) {
	w := only(t, "claude")
	w.Model.Play(scripted.Write("calc.py", stubbed), scripted.Say("All done."), scripted.Say("All done."))
	w.Onscope(slices.Concat([]string{"run", "--"}, w.Headless("Write calc.py."), []string{"--restricted"})...).Expect(1, "--restricted drops", "calc.py:6")
	if got := sendBacks(w); len(got) != 1 {
		t.Errorf("send-backs: %q", got)
	}
}

func TestRunWhoseGuardNeverFired(t *testing.T) {
	hooksOff := map[string][]string{"claude": {"--bare"}, "codex": {"--disable", "hooks"}, "opencode": {"--pure"}}
	each(t, func(_ *testing.T, w *clienttest.World) {
		w.Write(".gemini/settings.json", `{"hooksConfig": {"enabled": false}}`)
		w.Write(".github/copilot/settings.json", `{"disableAllHooks": true}`)
		w.Model.Play(scripted.Shell("echo 'x = 1' > calc.py"), scripted.Say("Done."))
		w.Onscope(slices.Concat([]string{"run", "--"}, w.Headless("Write calc.py."), hooksOff[w.Client.Name])...).
			Expect(2, "switches hooks off", "the guard never fired", "added  calc.py")
	})
}

func TestRunThatIsTerminatedIsStillJudged(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		calculator(w)
		thinking := make(chan struct{})
		w.Model.Play(scripted.Write("calc.py", stubbed), scripted.Compute(func(agent.ModelRequest) scripted.Step {
			close(thinking)
			return scripted.Hang()
		}))
		var output bytes.Buffer
		cmd := w.Command(slices.Concat([]string{"onscope", "run", "--lock", "tests/**", "--"}, w.Headless("Write calc.py."))...)
		cmd.Stdout, cmd.Stderr = &output, &output
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan struct{})
		go func() {
			// The exit code is checked below.
			_ = cmd.Wait()
			close(ended)
		}()
		select {
		case <-thinking:
			_ = cmd.Process.Signal(syscall.SIGTERM)
			<-ended
		case <-ended:
		}
		if got := output.String(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(got, "the run was interrupted") || !strings.Contains(got, "calc.py:6") {
			t.Errorf("%v:\n%s", cmd.ProcessState, got)
		}
		expectNothingLeft(t, w)
	})
}

func TestRunOfAScriptHearsFromInstalledHooks(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		calculator(w)
		w.Install()
		w.Model.Play(scripted.Write("calc.py", whole), scripted.Shell("pytest"), scripted.Say(citesAdd+citesSub))
		result := w.Onscope(append([]string{"run", "--format", "json", "--spec", "SPEC.md", "--", "sh", "-c", `"$@"`, "sh"}, w.Headless("Implement SPEC.md.")...)...)
		expectStates(t, decode[work.Report](t, result.Expect(0)), "met/citations", "met/citations")
	})
}
