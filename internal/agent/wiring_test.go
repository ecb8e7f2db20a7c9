//go:build !windows

package agent_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
)

func runLine(t *testing.T, shell, line string) (stdout string, exitCode int) {
	cmd := exec.Command(shell, "-c", line)
	cmd.Dir, cmd.Env = t.TempDir(), []string{"PATH=/nowhere"}
	out, err := cmd.Output()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func writeProgram(t *testing.T, name, body string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestShellLines(t *testing.T) {
	echoes := writeProgram(t, "it's \"a\" $HOME `x` \\ 一;", `echo "$@"`)
	crashes := writeProgram(t, "onscope", "echo panic >&2; exit 2")
	start := agent.HookEvent{Name: "A", Kind: agent.SessionStart}
	call := agent.HookEvent{Name: "B", Kind: agent.ToolCall}
	stop := agent.HookEvent{Name: "C", Kind: agent.Stop}
	for _, c := range []struct {
		name     string
		wiring   agent.Wiring
		event    agent.HookEvent
		stdout   string
		exitCode int
	}{
		{"any path is text", agent.Wiring{Program: echoes, Run: "a b"}, call, "hook claude --event B --run a b\n", 0},
		{
			"missing, at the start", agent.Wiring{Program: "onscope", Locale: locale.Traditional}, start,
			`{"systemMessage":"找不到 onscope`, 0,
		},
		{"missing, at a call", agent.Wiring{Program: "onscope"}, call, "", 0},
		{"missing, at a stop", agent.Wiring{Program: "/gone/onscope"}, stop, "", 0},
		{"a denial passes through", agent.Wiring{Program: crashes}, call, "", 2},
		{"a crash cannot loop", agent.Wiring{Program: crashes}, stop, "", 1},
		{"pinned and missing, at a call", agent.Wiring{Program: "onscope", Profile: "strict"}, call, "", 2},
		{"pinned and missing, at a stop", agent.Wiring{Program: "onscope", Profile: "strict"}, stop, "", 0},
	} {
		for _, shell := range []string{"sh", "bash"} {
			stdout, exitCode := runLine(t, shell, c.wiring.ShellLine("claude", c.event))
			if exitCode != c.exitCode || !strings.HasPrefix(stdout, c.stdout) || (stdout == "") != (c.stdout == "") {
				t.Errorf("%s, in %s: printed %q and exited %d", c.name, shell, stdout, exitCode)
			}
			if strings.HasPrefix(stdout, "{") && !json.Valid([]byte(stdout)) {
				t.Errorf("%s, in %s: %q is not JSON", c.name, shell, stdout)
			}
		}
	}
}

func TestALineCommittedFromWindowsBlocksNoTeammate(t *testing.T) {
	line := agent.Wiring{Program: "onscope"}.Line("claude", agent.HookEvent{Name: "C", Kind: agent.Stop}, "windows")
	if _, exitCode := runLine(t, "bash", line); exitCode != 0 {
		t.Errorf("%s exited %d", line, exitCode)
	}
}

func TestTheStopHookOutlastsTheReviewer(t *testing.T) {
	for name, want := range map[string]struct {
		event string
		unit  time.Duration
	}{"claude": {"Stop", time.Second}, "codex": {"Stop", time.Second}, "gemini": {"AfterAgent", time.Millisecond}} {
		client, err := clients.With(agent.HasHooks).Find(name)
		if err != nil {
			t.Fatal(err)
		}
		for event, groups := range client.Hooks.Table(agent.Wiring{Program: "onscope"}) {
			least := 20 * time.Second
			if event == want.event {
				least += config.MaxReviewTimeout
			}
			if got := time.Duration(groups[0].Hooks[0].Timeout) * want.unit; got <= least || got > 2*least {
				t.Errorf("%s waits %v for %s", name, got, event)
			}
		}
	}
}
