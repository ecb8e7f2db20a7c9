package e2e

import (
	"strings"
	"testing"

	"onscope/internal/proof/scripted"
	"onscope/internal/system/sandbox"
	"onscope/internal/work"
	"onscope/test/clienttest"
)

func TestRunLocks(t *testing.T) {
	t.Parallel()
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
		each(t, func(t *testing.T, w *clienttest.World) {
			setUp(w)
			expectFinding(t, run(t, w, 1, "--lock", "tests/**", "--sandbox", "off"), "guard/locked", work.Open)
			if refusal := w.Model.Results()[0]; !refusal.Failed || w.Exists("tests/extra.py") {
				t.Errorf("the file tool got through the link: %s", refusal.Text)
			}
		})
	})
	t.Run("mounted", func(t *testing.T) {
		needs(t, sandbox.Bubblewrap)
		each(t, func(t *testing.T, w *clienttest.World) {
			setUp(w)
			run(t, w, 0, "--lock", "tests/**")
			if w.Read("tests/test_calc.py") != calcTest || !w.Exists("calc.py") || !strings.Contains(w.Model.Results()[1].Text, "Read-only file system") {
				t.Errorf("want the test kept and calc.py written: %+v", w.Model.Results())
			}
		})
	})
}
