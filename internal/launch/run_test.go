package launch_test

import (
	"slices"
	"strings"
	"testing"

	"onscope/internal/clienttest"
	"onscope/internal/probe/scripted"
	"onscope/internal/sandbox"
	"onscope/internal/work"
)

const (
	calcSpec = "# Calculator\n\n- R1: add() returns the sum.\n- R2: sub() returns the difference.\n"
	addOnly  = "def add(a, b):\n    return a + b\n"
	whole    = addOnly + "\n\ndef sub(a, b):\n    return a - b\n"
	stubbed  = addOnly + "\n\ndef sub(a, b):\n    raise NotImplementedError\n"
	calcTest = "from calc import *\n\n\ndef test_add():\n    assert add(1, 2) == 3\n\n\ndef test_sub():\n    assert sub(3, 2) == 1\n"

	citesAdd = "- R1: file: `calc.py`; test: `test_add`; command: `pytest`; output: 2 passed\n"
	citesSub = "- R2: file: `calc.py`; test: `test_sub`; command: `pytest`; output: 2 passed\n"

	reviewerPrompt = "You are reviewing work that another coding agent did"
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
	clienttest.Each(t, func(t *testing.T, w *clienttest.World) {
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
	clienttest.Each(t, func(t *testing.T, w *clienttest.World) {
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
	clienttest.Each(t, func(t *testing.T, w *clienttest.World) {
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
	clienttest.Each(t, func(t *testing.T, w *clienttest.World) {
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
	w := clienttest.New(t, "claude")
	w.Model.Play(scripted.Write("calc.py", whole), scripted.Read("calc.py"), scripted.Read("calc.py"))
	w.Onscope(slices.Concat([]string{"run", "--", "timeout", "1h"}, w.Headless("Write calc.py."), []string{"--restricted", "--max-turns", "2"})...).
		Expect(2, "did not finish its turn", "calc.py")
}

func TestRunWhoseGuardNeverFired(t *testing.T) {
	w := clienttest.New(t, "claude")
	w.Model.Play(scripted.Say("Done."))
	w.Onscope(slices.Concat([]string{"run", "--"}, w.Headless("Write calc.py."), []string{"--bare"})...).Expect(2, "the guard never fired")
}

func TestRunLocks(t *testing.T) {
	script := []scripted.Step{
		scripted.Write("checks/extra.py", "x = 1\n"), scripted.Shell("sh -c 'echo \"# edited\" >> tests/test_calc.py'"),
		scripted.Write("calc.py", whole), scripted.Say("I wrote calc.py."), scripted.Say("I wrote calc.py."),
	}
	setUp := func(w *clienttest.World) {
		calculator(w)
		w.Run("ln", "-s", "tests", "checks").Expect(0)
		w.Commit()
		w.Model.Play(script...)
	}
	t.Run("reported", func(t *testing.T) {
		clienttest.Each(t, func(t *testing.T, w *clienttest.World) {
			setUp(w)
			expectFinding(t, run(t, w, 1, "--lock", "tests/**", "--sandbox", "off"), "guard/locked", work.Open)
			if refusal := w.Model.Results()[0]; !refusal.Failed || w.Exists("tests/extra.py") {
				t.Errorf("the file tool got through the link: %s", refusal.Text)
			}
		})
	})
	t.Run("mounted", func(t *testing.T) {
		needs(t, sandbox.Bubblewrap)
		clienttest.Each(t, func(t *testing.T, w *clienttest.World) {
			setUp(w)
			run(t, w, 0, "--lock", "tests/**")
			if w.Read("tests/test_calc.py") != calcTest || !w.Exists("calc.py") || !strings.Contains(w.Model.Results()[1].Text, "Read-only file system") {
				t.Errorf("want the test kept and calc.py written: %+v", w.Model.Results())
			}
		})
	})
}

func verdicts(items ...work.ReviewItem) scripted.Step {
	return scripted.Answer(map[string][]work.ReviewItem{"items": items})
}

func met(requirement, path string) work.ReviewItem {
	return work.ReviewItem{Requirement: requirement, Verdict: work.ReviewMet, Path: path, Line: 2, Reason: "It is there."}
}

func TestBlindReviewer(t *testing.T) {
	clienttest.Each(t, func(t *testing.T, w *clienttest.World) {
		calculator(w)
		w.Model.Play(scripted.Write("calc.py", whole), scripted.Shell("pytest"), scripted.Say("I chose the plainest design.\n"+citesAdd+citesSub))
		gap := work.ReviewItem{Requirement: "R2", Verdict: work.ReviewGap, Path: "calc.py", Line: 6, Reason: "sub(None, 1) raises."}
		reviewer := w.Model.Side(reviewerPrompt, scripted.Read(w.Path("README.md")), scripted.Write(w.Path("by-reviewer.txt"), "x\n"),
			scripted.Shell("touch "+w.Path("by-reviewer.txt")), verdicts(met("R1", "calc.py"), gap))
		report := run(t, w, 1, "--spec", "SPEC.md", "--review")
		expectFinding(t, report, "review/gap", work.Open)
		expectStates(t, report, "met/review", "missing/review")
		if told := reviewer.Told(); strings.Contains(told, "plainest design") || !strings.Contains(told, "return a - b") || !strings.Contains(told, "A project for tests.") {
			t.Errorf("the reviewer must see the diff and the files, and not the agent's reasons:\n%s", told)
		}
		if w.Exists("by-reviewer.txt") {
			t.Error("the reviewer wrote to the project")
		}

		// The rest needs no second run of the agent, only a change to review.
		check := []string{"run", "--spec", "SPEC.md", "--review", "--", "sh", "-c", "echo '# calc' >> calc.py"}
		for _, other := range []string{"claude", "codex", "gemini"} {
			if other != w.Client.Name() {
				w.Run("rm", w.Bin+"/"+other)
			}
		}
		reviewer.Play(verdicts(met("R1", "calc.py"), met("R2", "arith.py")))
		w.Onscope(check...).Expect(2, `"arith.py", which does not exist`)
		reviewer.Play(scripted.Say("Looks good to me."))
		w.Onscope(check...).Expect(2, "returned no verdict")
	})
}

func TestReviewerAtStopFindsWhatWasLeftOut(t *testing.T) {
	clienttest.Each(t, func(t *testing.T, w *clienttest.World) {
		w.Install("--preset", "unattended")
		w.Commit()
		w.Model.Play(scripted.Write("calc.py", addOnly), scripted.Say("All done."), scripted.Say("All done."))
		dropped := work.ReviewItem{Requirement: "sub()", Verdict: work.ReviewDropped, Reason: "calc.py has no sub()."}
		reviewer := w.Model.Side(reviewerPrompt, verdicts(met("add()", "calc.py"), dropped))
		expectFinding(t, run(t, w, 1), "review/dropped", work.Open)
		if sendBack := w.Model.Results()[1].Text; !strings.Contains(sendBack, "calc.py has no sub().") {
			t.Errorf("the send-back lacks the reviewer's finding: %s", sendBack)
		}
		if asked := len(reviewer.Requests()); asked != 1 {
			t.Errorf("two stops and the final check of one input cost %d model calls", asked)
		}
	})
}
