package e2e

import (
	"strings"
	"testing"

	"onscope/internal/proof/scripted"
	"onscope/internal/work"
	"onscope/test/clienttest"
)

const reviewerPrompt = "You are reviewing work that another coding agent did"

func verdicts(items ...work.ReviewItem) scripted.Step {
	return scripted.Answer(map[string][]work.ReviewItem{"items": items, "faults": {}})
}

func met(requirement, path string) work.ReviewItem {
	return work.ReviewItem{Requirement: requirement, Verdict: work.ReviewMet, Path: path, Line: 2, Reason: "It is there."}
}

func TestBlindReviewer(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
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

		// The rest needs no second run of the agent. Of the three clients on PATH, the one that is installed here reviews.
		w.Install()
		check := []string{"check", "--spec", "SPEC.md", "--review"}
		w.Write("calc.py", "# calc\n"+whole)
		reviewer.Play(verdicts(met("R1", "calc.py"), met("R2", "arith.py")))
		w.Onscope(check...).Expect(2, `"arith.py", which does not exist`)
		reviewer.Play(scripted.Say("Looks good to me."))
		w.Onscope(check...).Expect(2, "returned no verdict")
	})
}

func TestReviewerAtStopFindsWhatWasLeftOut(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		w.Install("--preset", "unattended")
		w.Commit()
		w.Model.Play(scripted.Write("calc.py", addOnly), scripted.Say("All done."), scripted.Say("All done."))
		dropped := work.ReviewItem{Requirement: "sub()", Verdict: work.ReviewDropped, Reason: "calc.py has no sub()."}
		reviewer := w.Model.Side(reviewerPrompt, verdicts(met("add()", "calc.py"), dropped))
		// The installed hook and the run's own are both wired in.
		w.Onscope(append([]string{"run", "--"}, w.Headless("Write add() and sub() in calc.py.")...)...).Expect(1, "review/dropped")
		if sendBack := w.Model.Results()[1].Text; !strings.Contains(sendBack, "calc.py has no sub().") {
			t.Errorf("the send-back lacks the reviewer's finding: %s", sendBack)
		}
		if asked := len(reviewer.Requests()); asked != 1 {
			t.Errorf("two stops and the final check of one input cost %d model calls", asked)
		}
	})
}

func TestAReviewerThatHangsGivesNoVerdict(t *testing.T) {
	w := only(t, "claude")
	w.Write(".onscope.toml", "[review]\ntimeout = \"2s\"\n")
	w.Commit()
	w.Write("calc.py", whole)
	w.Model.Side(reviewerPrompt, scripted.Hang())
	w.Onscope("check", "--review").Expect(2, "no verdict within 2s")
}
