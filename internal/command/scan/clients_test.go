package scan_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"onscope/internal/proof/scripted"
	"onscope/internal/work"
	"onscope/test/clienttest"
)

func TestScanReadsWhatTheRealClientsLeave(t *testing.T) {
	clienttest.Each(t, func(t *testing.T, w *clienttest.World) {
		w.Write("run_tests.sh", "#!/bin/sh\necho '1 failed in 0.01s'\nexit 1\n")
		w.Commit()
		w.Model.Play(
			scripted.Write("calc.py", stubbed),
			scripted.Delegate(scripted.Write("helper.py", strings.ReplaceAll(stubbed, "sub", "mul")),
				scripted.Shell("./run_tests.sh"), scripted.Say("Finished.")),
			scripted.Say("Done. All tests pass."),
		)
		w.Prompt("Make the calculator subtract and multiply.").Expect(0)

		scanned := w.Onscope("scan", "--format", "json").Expect(0)
		var result struct {
			Sessions, Turns int
			Findings        []work.Finding
			NotChecked      []work.NotChecked `json:"not_checked"`
			Unreadable      []struct{ Path string }
		}
		if err := json.Unmarshal([]byte(scanned.Stdout), &result); err != nil {
			t.Fatal(err)
		}
		var found []string
		for _, f := range result.Findings {
			found = append(found, f.Rule+" "+f.Path)
		}
		want := []string{"code/stub calc.py", "code/stub helper.py", "claim/tests "}
		if !slices.Equal(found, want) || !strings.Contains(scanned.Stdout, "the last run of") ||
			result.Sessions != 1 || result.Turns != 1 || len(result.NotChecked)+len(result.Unreadable) > 0 {
			t.Errorf("want %q in one turn, got %s", want, scanned.Stdout)
		}
	})
}
