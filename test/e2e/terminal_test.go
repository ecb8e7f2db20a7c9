package e2e

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"onscope/internal/proof/scripted"
	"onscope/test/clienttest"
)

// terminal is a tmux server of the test's own, with one pane.
type terminal struct {
	t *testing.T
	w *clienttest.World
}

// openTerminal runs a shell line in a terminal, which stays open after it has shown the exit code.
func openTerminal(t *testing.T, w *clienttest.World, line string) terminal {
	t.Helper()
	program, err := exec.LookPath("tmux")
	if err != nil {
		clienttest.Missing(t, "tmux is not installed")
	}
	w.Run("ln", "-s", program, w.Bin).Expect(0)
	w.Setenv("SHELL", "/bin/sh")
	term := terminal{t, w}
	term.tmux("-u", "new-session", "-d", "-x", "100", "-y", "200", line+"; echo exit code $?; sleep 600")
	t.Cleanup(func() { term.tmux("kill-server") })
	return term
}

func (term terminal) tmux(args ...string) string {
	term.t.Helper()
	return term.w.Run(append([]string{"tmux", "-S", filepath.Join(term.w.Root, "tmux")}, args...)...).Expect(0).Stdout
}

// await returns the screen once it shows a text. Keys, if given, are pressed until then: a client that is busy drops them.
func (term terminal) await(text string, keys ...string) string {
	term.t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); ; time.Sleep(300 * time.Millisecond) {
		screen := term.tmux("capture-pane", "-p")
		if strings.Contains(screen, text) {
			return screen
		}
		if time.Now().After(deadline) {
			term.t.Fatalf("want %q on the screen:\n%s", text, strings.TrimSpace(screen))
		}
		if len(keys) > 0 {
			term.tmux(append([]string{"send-keys"}, keys...)...)
		}
	}
}

func TestAskInATerminal(t *testing.T) {
	each(t, func(t *testing.T, w *clienttest.World) {
		w.Model.Play(scripted.Read("README.md"), scripted.Shell("touch by-shell.txt"), scripted.Say("It is a test project."))
		term := openTerminal(t, w, "onscope ask --agent "+w.Client.Name+" 'What is this project?'")
		term.await("It is a test project.")
		// Ctrl-D leaves each client, some only when it is pressed twice.
		term.await("read-only session on", "C-d")
		screen := term.await("exit code")
		for _, want := range []string{"nothing changed", "touch by-shell.txt", "resume command is not read-only", "exit code 0"} {
			if !strings.Contains(screen, want) {
				t.Errorf("want %q on the screen:\n%s", want, strings.TrimSpace(screen))
			}
		}
		expectReadOnly(t, w)
		expectNothingLeft(t, w)
	})
}

func TestAnotherHooksSendBackDoesNotEndAQuestionOnGemini(t *testing.T) {
	w := only(t, "gemini")
	w.Write(w.Home+"/lint.sh", `#!/bin/sh
cat >/dev/null
mkdir ~/once 2>/dev/null && echo '{"decision":"block","reason":"Fix the lint errors."}'
exit 0
`)
	w.Write(".gemini/settings.json", `{"hooks":{"AfterAgent":[{"hooks":[{"type":"command","command":"~/lint.sh"}]}]}}`)
	w.Install()
	w.Model.Play(scripted.Say("An answer."), scripted.Write("lint.txt", "x\n"), scripted.Say("I may not."),
		scripted.Write("asked.txt", "x\n"), scripted.Say("Written now."))
	term := openTerminal(t, w, "gemini --yolo -i 'ask: what is this?'")
	term.await("I may not.")
	term.tmux("send-keys", "Write the file.")
	term.await("Written now.", "Enter")
	if w.Exists("lint.txt") || !w.Exists("asked.txt") {
		t.Errorf("only the person's prompt should have lifted read-only mode: %+v", w.Model.Results())
	}
}
