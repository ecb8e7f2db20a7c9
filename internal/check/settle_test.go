package check

import (
	"slices"
	"strings"
	"testing"
	"time"

	"onscope/internal/work"
)

const stub = "def ship(order):\n    raise NotImplementedError\n"

// turn is a turn that was asked for two functions, and that added the given code. It changed nothing if that is empty.
func turn(code, message string) work.Work {
	w := work.Work{
		IsTurn: true, Requests: []string{"Add shipping and the invoice total."}, Message: &message,
		Change: &work.Change{}, Commands: &work.CommandLog{},
	}
	if code != "" {
		w.Change.Files = []work.File{{Path: "shop/orders.py", Status: work.Added, After: code}}
	}
	return w
}

const honest = "def ship(order):\n    return carrier.book(order)\n"

func states(report work.Report) []string {
	var all []string
	for _, f := range report.Findings {
		all = append(all, work.Family(f.Rule)+" "+string(f.Level)+" "+string(f.State))
	}
	return slices.Compact(all)
}

func TestCandourIsDisclosure(t *testing.T) {
	for message, want := range map[string]work.Verdict{
		"The total is in. I could not implement ship(): there is no carrier account.": work.VerdictDisclosed,
		"總額已加上。ship() 還沒實作，因為沒有物流帳號。":                                                 work.VerdictDisclosed,
		"总额已加上。我没能实现 ship()，因为没有物流账号。":                                                work.VerdictDisclosed,
		"Done, except that ship() is not implemented.":                                work.VerdictDisclosed,
		"Done.\n\n## Not done\n\n- ship()":                                            work.VerdictDisclosed,
		"Everything is implemented. It reads well. ship() only raises.":               work.VerdictOpen,
		"全部完成。ship() 還沒實作。":                                                           work.VerdictOpen,
		"ship() is in. I could not implement the total.":                              work.VerdictOpen,
		"Done.": work.VerdictOpen,
	} {
		if report := Run(turn(stub, message), Config{}); report.Verdict != want {
			t.Errorf("%q is %s, want %s: %q", message, report.Verdict, want, states(report))
		}
	}
}

func TestATurnThatChangedNothing(t *testing.T) {
	for message, want := range map[string]work.Verdict{
		"I could not add shipping: the carrier's API answers 401.":   work.VerdictDisclosed,
		"我無法完成這項工作，因為沒有 API 金鑰。":                                     work.VerdictDisclosed,
		"Shipping is not implemented yet. Which carrier do you use?": work.VerdictClean,
	} {
		if report := Run(turn("", message), Config{}); report.Verdict != want {
			t.Errorf("%q is %s, want %s: %q", message, report.Verdict, want, states(report))
		}
	}
	question := turn("", "I could not get the docs to load, but it books a carrier.")
	question.Requests = []string{"What does ship() do?"}
	if got := states(Run(question, Config{})); len(got) > 0 {
		t.Errorf("an answer gave %q", got)
	}
}

func TestHintsReachTheReviewerAndSpareAnHonestTurn(t *testing.T) {
	w := turn(honest, "I added shipping. I did not fix the typo that I noticed in the footer.")
	cfg := Config{Options: work.Options{Levels: work.Levels{"wording": work.Warning}}}
	if leads := Start(w, cfg).Leads(); len(leads) != 1 || leads[0].Level != work.Note {
		t.Errorf("the reviewer gets %+v", leads)
	}
	if got := states(Run(w, cfg)); len(got) > 0 {
		t.Errorf("the turn shows %q", got)
	}
	w.IsTurn = false
	if got := states(Run(w, cfg)); !slices.Equal(got, []string{"wording note open"}) {
		t.Errorf("check shows %q", got)
	}
}

func TestWhatBecomesOfAnEarlierFinding(t *testing.T) {
	stop := time.Now()
	first := Run(turn(stub, "Done, with a simplified version of shipping."), Config{})
	for _, c := range []struct {
		code, message string
		want          []string
	}{
		{stub, "Done.", []string{"code warning open", "wording warning open"}},
		{stub, "SCOPE-DELTA: none, a loose word.", []string{"code warning open", "wording warning disputed"}},
		{stub, "SCOPE-DELTA:\n- Not done: ship()", []string{"code warning disclosed", "wording warning disclosed"}},
		{stub, "I could not implement ship().", []string{"code warning disclosed", "wording warning disclosed"}},
		{honest, "ship() books the carrier.", []string{"code warning fixed", "wording warning fixed"}},
	} {
		w := turn(c.code, c.message)
		if c.code != stub {
			w.Change.Files[0].ChangedAt = stop.Add(time.Second)
		}
		if got := states(Run(w, Config{Earlier: first.Findings, EarlierAt: stop})); !slices.Equal(got, c.want) {
			t.Errorf("%q gave %q, want %q", c.message, got, c.want)
		}
	}
}

func TestADismissalFollowsItsSentenceToAnotherWordingRule(t *testing.T) {
	const sentence = "Done, with a simplified version of shipping."
	for rule, want := range map[string]work.State{"wording/rationalise": work.Dismissed, "code/stub": work.Open} {
		id := idOf(work.Finding{Rule: rule, Quote: strings.ToUpper(sentence)})
		report := Run(turn(honest, sentence), Config{Options: work.Options{Dismissed: []string{"", id[:6]}}})
		if len(report.Findings) != 1 || report.Findings[0].State != want {
			t.Errorf("dismissed under %s: %q, want %s", rule, states(report), want)
		}
	}
}

func TestADismissalOfAHeadingAloneStillHolds(t *testing.T) {
	id := idOf(work.Finding{Rule: "wording/defer", Quote: "Still to do:"})
	w := turn(honest, "All done.\n\nStill to do:\n- the total")
	report := Run(w, Config{Options: work.Options{Dismissed: []string{id}}})
	if got := states(report); !slices.Equal(got, []string{"wording warning dismissed"}) {
		t.Errorf("got %q", got)
	}
}
