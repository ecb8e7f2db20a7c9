//go:build unix

package agent_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"onscope/internal/agent"
)

func TestASharedLineIsTheSameEverywhereAndCallsTheHookOnce(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "onscope"), []byte("#!/bin/sh\necho \"$@\"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	shared := agent.Wiring{Program: "onscope", Shared: true}
	for _, shell := range []string{"sh", "bash", "zsh", "pwsh"} {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip(shell, "is not installed")
			}
			for _, kind := range []agent.EventKind{agent.SessionStart, agent.ToolCall, agent.Stop} {
				event := agent.HookEvent{Name: "E", Kind: kind}
				line := shared.Line("some", event, "linux")
				if other := shared.Line("some", event, "windows"); other != line {
					t.Errorf("Windows writes %s, and Linux %s", other, line)
				}
				cmd := exec.Command(shell, "-c", line)
				cmd.Env = []string{"PATH=" + dir + ":" + os.Getenv("PATH"), "HOME=" + dir, "POWERSHELL_TELEMETRY_OPTOUT=1"}
				if out, err := cmd.CombinedOutput(); err != nil || strings.TrimSpace(string(out)) != "hook some --event E" {
					t.Errorf("%s printed %q: %v", line, out, err)
				}
			}
		})
	}
}
