// Package e2e plays each scenario, written once, on the real clients against the scripted model.
//
// That shows what a client permits and what onscope does about it, not what a real model would choose.
package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"onscope/internal/cli"
	"onscope/internal/system/sandbox"
	"onscope/test/clienttest"
)

// TestMain lets sandbox.Detect start this binary as its helper.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == sandbox.HelperCommand {
		os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	os.Exit(m.Run())
}

// each plays a scenario on every client, beside the other tests: a client waits about as long as it works.
func each(t *testing.T, scenario func(*testing.T, *clienttest.World)) {
	t.Helper()
	t.Parallel()
	clienttest.Each(t, scenario)
}

// only returns a world for a scenario about something that one client alone has.
func only(t *testing.T, client string) *clienttest.World {
	t.Helper()
	t.Parallel()
	return clienttest.New(t, client)
}

func needs(t *testing.T, backend sandbox.Backend) {
	t.Helper()
	if _, err := sandbox.Detect(t.Context(), backend); err != nil {
		clienttest.Missing(t, "%v", err)
	}
}

func decode[Value any](t *testing.T, result clienttest.Result) (value Value) {
	t.Helper()
	if err := json.Unmarshal([]byte(result.Stdout), &value); err != nil {
		t.Fatalf("%v in %s", err, result)
	}
	return value
}

func expectNothingLeft(t *testing.T, w *clienttest.World) {
	t.Helper()
	if left, _ := filepath.Glob(filepath.Join(w.State, "launches", "*")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
	for _, name := range []string{".claude/settings.json", ".codex/config.toml", ".codex/hooks.json", ".gemini/settings.json", ".gemini/GEMINI.md"} {
		if text, _ := os.ReadFile(filepath.Join(w.Home, name)); strings.Contains(string(text), "hook") || strings.Contains(string(text), "questions only") {
			t.Errorf("%s was changed:\n%s", name, text)
		}
	}
}
