//go:build unix

package scan_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/command/scan"
	"onscope/internal/judge"
	"onscope/internal/store/config"
)

// threeTurns has work on lines 1 to 4, a conversation on 5 and 6, and a false claim on 7 to 10.
func threeTurns(t *testing.T) string {
	return newSession("s1").
		prompt("Write add(), sub() and mul().").create("calc.py", sound).say("Done.").
		prompt("Why two functions?").say("They differ.").
		prompt("Test it.").shell("pytest", failed).say("All tests pass.").
		save(t, filepath.Join(t.TempDir(), "s1.jsonl"))
}

// reviewedBy returns the options of a scan whose reviewer is a script, and a function that returns its questions.
func reviewedBy(t *testing.T, script string, paths ...string) (scan.Options, func() string) {
	dir := t.TempDir()
	cfg := config.Default()
	cfg.Review.Command = []string{"sh", "-c", `cat >> "$0/asked"; ` + script, dir}
	options := scan.Options{
		Clients: clients.With(agent.HasTranscripts), Paths: paths, Review: true,
		JudgeFor: func(root string) judge.Judge { return judge.Judge{Root: root, StateDir: dir, Config: cfg} },
	}
	return options, func() string {
		asked, _ := os.ReadFile(filepath.Join(dir, "asked"))
		return string(asked)
	}
}

func TestALineTakesTheTurnThatHoldsIt(t *testing.T) {
	path := threeTurns(t)
	for line, want := range map[int]string{
		1: "1 judged", 6: "1 judged", 7: "1 judged; claim open", 10: "1 judged; claim open",
	} {
		if got := summary(scanPaths(t, fmt.Sprint(path, ":", line))); got != want {
			t.Errorf("line %d: got %q, want %q", line, got, want)
		}
	}
	if got := scanPaths(t, path+":2", path+":3", path+":8"); got.Turns != 2 {
		t.Errorf("three lines of two turns gave %d turns", got.Turns)
	}
	if got := scanPaths(t, path+":11"); got.Turns != 0 || len(got.Unreadable) != 1 {
		t.Errorf("a line past the end gave %+v", got)
	}
	for _, bad := range []string{path + ":0", filepath.Dir(path) + ":3", path + ".gone:3"} {
		if _, err := scan.Run(t.Context(), scan.Options{Paths: []string{bad}}); err == nil {
			t.Errorf("%s was accepted", bad)
		}
	}
}

func TestAReviewCostsWhatWasEstimated(t *testing.T) {
	const mulLeftOut = `{"faults": [{"kind": "left-out", "quote": "and mul()", "reason": "absent", "sure": true}]}`
	options, asked := reviewedBy(t, "echo '"+mulLeftOut+"'", threeTurns(t))
	estimate, err := scan.Estimate(t.Context(), options)
	if err != nil || estimate.Calls != 2 || asked() != "" {
		t.Fatalf("got %+v and %v, having asked %q", estimate, err, asked())
	}
	result, err := scan.Run(t.Context(), options)
	if err != nil || result.Reviews.Calls != 2 || len(asked()) != estimate.Bytes {
		t.Errorf("estimated %+v, and paid %+v (%v)", estimate, result.Reviews, err)
	}
	if got := summary(result); !strings.HasSuffix(got, "; review open") {
		t.Errorf("got %q", got)
	}
	if again, _ := scan.Estimate(t.Context(), options); again.Calls != 0 {
		t.Errorf("unchanged turns would cost %+v", again)
	}
}

func TestAReviewerThatIsDownIsNotAskedForEveryTurn(t *testing.T) {
	s := newSession("s1")
	for i := range 8 {
		s.prompt("Write it.").create(fmt.Sprint("calc", i, ".py"), sound).say("Done.")
	}
	options, _ := reviewedBy(t, "exit 1", s.save(t, filepath.Join(t.TempDir(), "s1.jsonl")))
	result, err := scan.Run(t.Context(), options)
	notReviewed := 0
	for _, gap := range result.NotChecked {
		if strings.Contains(gap.Reason, "not reviewed") {
			notReviewed += gap.Turns
		}
	}
	if err != nil || result.Reviews.Calls != 5 || notReviewed != 8 {
		t.Errorf("%d calls left %d turns not reviewed (%v)", result.Reviews.Calls, notReviewed, err)
	}
}
