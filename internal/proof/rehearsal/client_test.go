//go:build unix

package rehearsal_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"onscope/test/clienttest"
)

// hanging ignores a request to end, and so does its child. It lists both in the file PIDS.
const hanging = "trap '' TERM; sleep 600 & echo $$ $! >> PIDS; wait"

// withFakeClient replaces the client by a script that knows its version. An empty script removes the client.
func withFakeClient(t *testing.T, script string) (w *clienttest.World, pids string) {
	w = clienttest.New(t, "claude")
	w.Install()
	w.OnlyBin("sleep")
	pids = filepath.Join(w.Root, "pids")
	w.Write(pids, "")
	w.Write(filepath.Join(w.Bin, "claude"), "#!/bin/sh\n[ \"$1\" = --version ] && echo 1.0.0 && exit\n"+strings.ReplaceAll(script, "PIDS", pids))
	if script == "" {
		if err := os.Remove(filepath.Join(w.Bin, "claude")); err != nil {
			t.Fatal(err)
		}
	}
	return w, pids
}

func TestBadClientsEndInAMessageAndLeaveNothing(t *testing.T) {
	for _, command := range []string{"doctor", "probe"} {
		for _, test := range []struct{ name, script, timeout, want string }{
			{"absent", "", "5m", "there is no `claude` on PATH"},
			{"hangs", hanging, "2s", "did not finish within 2s"},
			{"crashes", `printf 'out of \033[31mmemory' >&2; exit 7`, "5m", `exit code 7. Check that it starts by itself. It said: out of \x1b[31mmemory`},
			{"never calls", "echo Done", "5m", "without calling the scripted model"},
		} {
			t.Run(command+"/"+test.name, func(t *testing.T) {
				t.Parallel()
				w, pids := withFakeClient(t, test.script)
				w.Onscope(command, "--agent", "claude", "--timeout", test.timeout).Expect(2, test.want)
				expectNothingLeft(t, w, pids)
			})
		}
	}
}

func TestInterruptLeavesNothing(t *testing.T) {
	for _, command := range []string{"doctor", "probe"} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			w, pids := withFakeClient(t, hanging)
			cmd := w.Command("onscope", command, "--agent", "claude", "--timeout", "5m")
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			eventually(t, "the client starts", func() bool { return w.Read(pids) != "" })
			if err := cmd.Process.Signal(os.Interrupt); err != nil {
				t.Fatal(err)
			}
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 2 {
				t.Errorf("want exit code 2, got %v", err)
			}
			expectNothingLeft(t, w, pids)
		})
	}
}

func expectNothingLeft(t *testing.T, w *clienttest.World, pids string) {
	t.Helper()
	if left, _ := os.ReadDir(w.Temp); len(left) > 0 {
		t.Errorf("left in the temporary folder: %v", left)
	}
	for word := range strings.FieldsSeq(w.Read(pids)) {
		pid, _ := strconv.Atoi(word)
		eventually(t, "process "+word+" ends", func() bool {
			// In a container nobody may collect an orphan.
			status, _ := os.ReadFile("/proc/" + word + "/status")
			return syscall.Kill(pid, 0) != nil || strings.Contains(string(status), "zombie")
		})
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
