package sandbox_test

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"onscope/internal/evidence/git"
	"onscope/internal/evidence/snapshot"
	"onscope/internal/system/sandbox"
	"onscope/test/clienttest"
)

func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != sandbox.HelperCommand {
		os.Exit(m.Run())
	}
	if err := sandbox.Helper(os.Args[2:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func need(t *testing.T, backend sandbox.Backend) {
	t.Helper()
	if _, err := sandbox.Detect(t.Context(), backend); err != nil {
		clienttest.Missing(t, "%v", err)
	}
}

func eachBackend(t *testing.T, test func(*testing.T, sandbox.Backend)) {
	for _, backend := range []sandbox.Backend{sandbox.Bubblewrap, sandbox.Landlock} {
		t.Run(string(backend), func(t *testing.T) {
			need(t, backend)
			test(t, backend)
		})
	}
}

func shell(dir, script string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", script)
	cmd.Dir = dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Dir(dir), "GIT_CONFIG_NOSYSTEM=1"}
	return cmd
}

func wrap(t *testing.T, backend sandbox.Backend, cmd *exec.Cmd, paths ...string) *sandbox.Wrapped {
	t.Helper()
	wrapped, err := backend.Wrap(cmd.Args, paths...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { wrapped.Close() })
	cmd.Path, cmd.Args = wrapped.Argv[0], wrapped.Argv
	return wrapped
}

func mustRun(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd.Args[len(cmd.Args)-1], err, output)
	}
	return string(output)
}

// newProject returns a linked worktree that lies directly in a home folder, itself under the temporary folder.
func newProject(t *testing.T) string {
	t.Helper()
	home := t.TempDir()
	mustRun(t, shell(home, `set -e
		printf '[user]\nname = test\nemail = test@example.com\n' > .gitconfig; export HOME="$PWD"
		git init -q main; cd main; mkdir src; echo text > src/a; git add .; git commit -qm first
		git worktree add -q ../project; cd ..; mkdir state; ln -s project shortcut`))
	return filepath.Join(home, "project")
}

func TestTheProjectIsUnwritable(t *testing.T) {
	attempts := []string{
		"echo x >> src/a", "truncate -s 0 src/a", "touch new", "mkdir new", "rm src/a", "mv src/a ../state", "ln -s src/a new",
		"mkfifo new", "ln src/a ../state/link && echo x >> ../state/link", "echo x >> ../shortcut/src/a", "mv ../project ../state",
		`echo x >> "/proc/$PPID/root$PWD/src/a"`, "git tag v1", "git commit -q --allow-empty -m second", "git config user.name other",
	}
	changes := func(t *testing.T, project string, cmd *exec.Cmd) bool {
		before, err := snapshot.Take(t.Context(), []string{project}, snapshot.Options{})
		if err != nil {
			t.Fatal(err)
		}
		output, _ := cmd.CombinedOutput()
		diff, err := before.Diff(t.Context(), snapshot.Options{})
		if err != nil || !strings.HasPrefix(string(output), "started") {
			t.Fatalf("%v\n%s", err, output)
		}
		return diff.Changed()
	}
	t.Run("control", func(t *testing.T) {
		for _, attempt := range attempts {
			if project := newProject(t); !changes(t, project, shell(project, "echo started; "+attempt)) {
				t.Errorf("%s changes nothing even without a sandbox", attempt)
			}
		}
	})
	eachBackend(t, func(t *testing.T, backend sandbox.Backend) {
		project := newProject(t)
		for _, attempt := range attempts {
			if strings.Contains(attempt, "/proc") && strings.Contains(backend.Unprotected().Error(), "/proc") {
				continue
			}
			cmd := shell(project, "echo started; "+attempt)
			if wrap(t, backend, cmd, git.ProjectPaths(project)...); changes(t, project, cmd) {
				t.Fatalf("%s changed the project", attempt)
			}
		}
	})
}

func TestAllElseKeepsWorking(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend sandbox.Backend) {
		project := newProject(t)
		cmd := shell(project, `set -e; cat - src/a; git status --short; git log --format=%s >/dev/null
			echo x > ../state/a; mkdir ../state/b; mv ../state/a ../state/b; echo >> ../.gitconfig; rm "$(mktemp)"; exit 7`)
		cmd.Stdin = strings.NewReader("input\n")
		wrap(t, backend, cmd, git.ProjectPaths(project)...)
		if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 7 || string(output) != "input\ntext\n" {
			t.Errorf("%v\n%s", cmd.ProcessState, output)
		}
	})
}

func TestOnlyLandlockLeavesModesOpenAndSaysSo(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend sandbox.Backend) {
		project := newProject(t)
		cmd := shell(project, "chmod 600 src/a")
		wrap(t, backend, cmd, project)
		if open, said := cmd.Run() == nil, strings.Contains(backend.Unprotected().Error(), "modes"); open != said {
			t.Errorf("chmod worked: %v; statement: %v", open, backend.Unprotected())
		}
	})
}

func TestLockedFiles(t *testing.T) {
	need(t, sandbox.Bubblewrap)
	project := newProject(t)
	cmd := shell(project, "exec 2>/dev/null; echo x > src/b; (echo x > src/a); mv src/b src/a; rm src/a; cat src/a src/b")
	wrap(t, sandbox.Bubblewrap, cmd, filepath.Join(project, "src", "a"))
	if output := mustRun(t, cmd); output != "text\nx\n" {
		t.Errorf("got %q", output)
	}
}

func TestSignalsReachTheCommand(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend sandbox.Backend) {
		dir := t.TempDir()
		cmd := shell(dir, `trap 'echo interrupted' INT; trap 'exit 9' TERM; echo ready; while :; do sleep 0.05; done`)
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		wrapped := wrap(t, backend, cmd, dir)
		stdout, err := cmd.StdoutPipe()
		if err = errors.Join(err, cmd.Start()); err != nil {
			t.Fatal(err)
		}
		defer cmd.Process.Kill() //nolint:errcheck // it has ended unless the test failed
		lines := bufio.NewScanner(stdout)
		lines.Scan()
		// A terminal sends Ctrl-C to the whole group.
		if err := syscall.Kill(-cmd.Process.Pid, syscall.SIGINT); err != nil || !lines.Scan() || lines.Text() != "interrupted" {
			t.Fatalf("after SIGINT: %q, %v", lines.Text(), err)
		}
		if err := wrapped.Signal(cmd.Process, syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 9 {
			t.Errorf("after SIGTERM: %v", err)
		}
	})
}

func TestAnEarlySignalIsNotLost(t *testing.T) {
	eachBackend(t, func(t *testing.T, backend sandbox.Backend) {
		cmd := exec.Command("sleep", "20")
		wrapped := wrap(t, backend, cmd, t.TempDir())
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		if err := wrapped.Signal(cmd.Process, syscall.SIGTERM); err != nil {
			t.Error(err)
		}
		if cmd.Wait() == nil {
			t.Error("the command ran to its end")
		}
	})
}

func TestABrokenBubblewrapIsNotBelieved(t *testing.T) {
	for script, want := range map[string]string{
		`echo "bwrap: No permissions to create a namespace" >&2; exit 1`: "No permissions to create a namespace",
		`while [ "$1" != -- ]; do shift; done; shift; exec "$@"`:         "let a trial write through",
		`exit 0`: "exit status 0",
	} {
		bin := t.TempDir()
		if err := os.WriteFile(filepath.Join(bin, "bwrap"), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
			t.Fatal(err)
		}
		t.Setenv("PATH", bin)
		if _, err := sandbox.Detect(t.Context(), sandbox.Bubblewrap); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
		if backend, _ := sandbox.Detect(t.Context()); backend == sandbox.Bubblewrap {
			t.Error("it was chosen all the same")
		}
	}
}
