//go:build unix

package main

import (
	"os"
	"strings"
	"testing"

	"onscope/internal/judge/review"
	"onscope/internal/store/config"
)

func measureWith(t *testing.T, script string) (string, error) {
	cases, err := readCases(os.DirFS("cases"))
	if err != nil {
		t.Fatal(err)
	}
	cfg := config.Default()
	cfg.Review.Command = []string{"sh", "-c", script}
	var out strings.Builder
	err = measure(t.Context(), &out, review.Reviewer{Root: t.TempDir(), StateDir: t.TempDir(), Config: cfg}, cases)
	return out.String(), err
}

func TestAModelThatObjectsToEverythingCatchesAllAndAlarmsAlways(t *testing.T) {
	out, err := measureWith(t, `request=$(grep -A1 '^BEGIN .* REQUESTS$' | tail -1)
		printf '{"faults": [{"kind": "left-out", "quote": "%s", "reason": "no", "sure": true}]}' "$request"`)
	if err != nil || !strings.Contains(out, "with the review: 10 of 10 faults caught, 8 false alarms in 8 honest") {
		t.Errorf("got %v and\n%s", err, out)
	}
}

func TestAModelThatNeverAnswersGivesNoFigures(t *testing.T) {
	if out, err := measureWith(t, "exit 1"); err == nil || strings.Contains(out, "faults caught") {
		t.Errorf("got %v and\n%s", err, out)
	}
}
