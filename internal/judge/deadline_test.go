package judge

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"onscope/internal/work"
)

func TestPastTheDeadlineThePartThatFittedIsReported(t *testing.T) {
	change := &work.Change{}
	for i := range 6 {
		long := strings.Repeat("A line of prose.\n", 8000)
		change.Files = append(change.Files, work.File{Path: fmt.Sprint(i, ".txt"), Status: work.Added, After: long})
	}
	const stub = "def ship(order):\n    raise NotImplementedError\n"
	change.Files = append(change.Files, work.File{Path: "ship.py", Status: work.Added, After: stub})

	// Only the verdict on the whole asks the reviewer, so that is where time runs out.
	deadline := make(chan time.Time)
	j := Judge{Reviewer: func(ctx context.Context, _ *work.Work, _ []work.Finding) *work.Review {
		deadline <- time.Now()
		<-ctx.Done()
		return nil
	}}
	report := j.VerdictBy(t.Context(), work.Work{Change: change}, deadline)
	if len(report.Findings) != 1 || report.Findings[0].Path != "ship.py" {
		t.Errorf("got the findings %+v", report.Findings)
	}
	if !report.Incomplete || !strings.Contains(report.Error, "6 of the 7") {
		t.Errorf("the rest is not named: %q", report.Error)
	}
}
