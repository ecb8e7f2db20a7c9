package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"onscope/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"onscope": func() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

func TestScript(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:   filepath.Join("testdata", "script"),
		Setup: isolate,
		Cmds:  map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// isolate gives a script its own home, state and git identity. Scripts keep their project in a subfolder of $WORK.
func isolate(env *testscript.Env) error {
	home := filepath.Join(env.WorkDir, "home")
	env.Setenv("HOME", home)
	env.Setenv("ONSCOPE_STATE_DIR", filepath.Join(env.WorkDir, "state"))
	env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	if err := os.MkdirAll(home, 0o755); err != nil {
		return err
	}
	identity := "[user]\nname = test\nemail = test@example.com\n[init]\ndefaultBranch = main\n"
	return os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(identity), 0o644)
}

// exits is `exits CODE PROGRAM ARGS...`: like exec, but the exit code must be exactly CODE.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARGS...")
	}
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit code %d, want %d", got, want)
	}
}
