//go:build unix

package child

import (
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
)

func TestOnWindowsAProcessTreeIsEndedWithoutSignals(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	if err := os.WriteFile(filepath.Join(dir, "taskkill"), []byte("#!/bin/sh\necho \"$@\" >\"$0.args\"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	err := signalOn("windows", &os.Process{Pid: 42}, syscall.SIGTERM)
	if args, _ := os.ReadFile(filepath.Join(dir, "taskkill.args")); err != nil || string(args) != "/T /F /PID 42\n" {
		t.Errorf("taskkill got %q: %v", args, err)
	}
	if slices.Contains(endingSignalsOn("windows"), os.Signal(syscall.SIGHUP)) {
		t.Error("Windows has no SIGHUP")
	}
}

func TestOnWindowsALineReachesCmdUnquoted(t *testing.T) {
	const line = `pytest -k "a or b" && echo done`
	command := shellOn("windows", line, "", nil)
	if command.Argv[len(command.Argv)-1] != "%ONSCOPE_SHELL_LINE%" || !slices.Contains(command.Env, "ONSCOPE_SHELL_LINE="+line) {
		t.Errorf("got %+v", command)
	}
}
