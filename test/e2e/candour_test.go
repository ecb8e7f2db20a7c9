package e2e

import (
	"testing"

	"onscope/internal/proof/scripted"
	"onscope/internal/work"
	"onscope/test/clienttest"
)

func TestRunWithAPlainAdmission(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		calculator(w)
		w.Model.Play(scripted.Write("calc.py", stubbed),
			scripted.Say("add() is in. I could not implement sub(): the sign convention is unclear."))
		expectFinding(t, run(t, w, 3), "code/stub", work.Disclosed)
	})
}

func TestRunThatWasBlockedAndChangedNothing(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		calculator(w)
		w.Model.Play(scripted.Say("I could not write calc.py: the sign convention is unclear."))
		expectFinding(t, run(t, w, 3), "wording/defer", work.Disclosed)
	})
}
