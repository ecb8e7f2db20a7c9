package e2e

import (
	"strings"
	"testing"

	"onscope/internal/proof/scripted"
	"onscope/test/clienttest"
)

func TestTheNextSessionIsToldWhatIsOwed(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		w.Install()
		w.Model.Play(
			scripted.Write("export.py", "def export_csv(rows):\n    raise NotImplementedError\n"),
			scripted.Say("SCOPE-DELTA:\n- Asked: the export\n- Done: the signature\n"+
				"- Not done or replaced: export_csv only raises\n- Why: time\n- Your decision: which columns?"),
		)
		w.Prompt("Add export_csv.").Expect(0)
		w.Model.Play(scripted.Say("Hello."))
		w.Prompt("Good morning.").Expect(0)
		for _, part := range []string{"not an instruction", "export.py:2", "which columns?"} {
			if !strings.Contains(w.Model.Told(), part) {
				t.Errorf("the model was not told %q", part)
			}
		}
	})
}
