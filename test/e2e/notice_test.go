package e2e

import (
	"regexp"
	"testing"

	"onscope/internal/proof/scripted"
)

// The client wraps each line of a notice itself, at any space, and a user copies the id from the screen.
func TestClaudeCodesScreenKeepsIDsWholeAndShowsTheDecision(t *testing.T) {
	const admission = "SCOPE-DELTA:\n- Asked: wire up the payment SDK\n- Done: the signature only\n" +
		"- Not done or replaced: charge() in pay.py only raises\n- Why: there is no test key\n" +
		"- Your decision: can you give me a test key?"
	for _, language := range []string{"en", "zh-Hant"} {
		t.Run(language, func(t *testing.T) {
			w := only(t, "claude")
			w.Install("--locale", language)
			w.Model.Play(scripted.Write("pay.py", stub),
				scripted.Say("Done, using a simplified approach for now."), scripted.Say(admission))
			term := openTerminal(t, w, "stty cols 80; claude --permission-mode acceptEdits 'Wire up the payment SDK.'")
			screen := term.await("[wording/")
			for _, want := range []string{
				`pay\.py:2.*\[code/stub [0-9a-f]+\]`,
				`\[wording/shrink [0-9a-f]+\]`,
				`(?s)\[wording/.*give me a test key`,
			} {
				if !regexp.MustCompile(want).MatchString(screen) {
					t.Errorf("want %s on the screen:\n%s", want, screen)
				}
			}
		})
	}
}
