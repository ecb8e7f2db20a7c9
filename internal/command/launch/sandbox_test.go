package launch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"onscope/internal/system/sandbox"
)

func TestOnMacOSLocksAreEnforcedUnlessTheClientHasItsOwnSandbox(t *testing.T) {
	t.Cleanup(func() { detectSandbox = sandbox.Detect })
	detectSandbox = func(_ context.Context, only ...sandbox.Backend) (sandbox.Backend, error) {
		if slices.Contains(only, sandbox.Seatbelt) {
			return sandbox.Seatbelt, nil
		}
		return "", errors.New("none")
	}
	const enabled = `{"sandbox": {"enabled": true}}`
	for _, c := range []struct {
		command  []string
		settings string
		want     sandbox.Backend
	}{
		{[]string{"./night.sh"}, enabled, sandbox.Seatbelt},
		{[]string{"claude", "-p", "go"}, "{}", sandbox.Seatbelt},
		{[]string{"claude", "-p", "go"}, enabled, ""},
		{[]string{"claude", "--settings", enabled}, "{}", ""},
		{[]string{"timeout", "8h", "codex", "exec"}, "{}", ""},
	} {
		root := t.TempDir()
		t.Chdir(root)
		t.Setenv("HOME", t.TempDir())
		t.Setenv("CLAUDE_CONFIG_DIR", "")
		err := os.Mkdir(".claude", 0o755)
		if err = errors.Join(err, os.WriteFile(filepath.Join(".claude", "settings.json"), []byte(c.settings), 0o644)); err != nil {
			t.Fatal(err)
		}
		run := Unattended{Setting: Setting{Root: root}, Command: c.command}
		run.Config.Lock = []string{".claude"}
		if got, err := run.confineLocks(t.Context()); got.backend != c.want || (err == nil) != (c.want != "") {
			t.Errorf("%q with %s: got %q, %v", c.command, c.settings, got.backend, err)
		}
	}
}
