package guard_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"onscope/internal/agent"
	"onscope/internal/agent/claude"
	"onscope/internal/agent/clients"
	"onscope/internal/guard"
	"onscope/internal/guard/session"
)

func TestABadPayloadBlocksNothingInAnOrdinaryTurn(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.prompt("Add shipping.")
	for _, w.hook.Event = range []string{"", "PreToolUse", "UserPromptSubmit", "Stop"} {
		for _, payload := range []string{"", "{", "null", "\x00\xff", strings.Repeat("[", 1<<20)} {
			w.raw(payload).is(told, "did not run")
		}
	}
	w.raw(strings.Repeat(" ", guard.MaxPayload+1)).is(told, "limit")
	w.send("AnEventOfTomorrow", nil).is(quiet)
}

func TestDamagedStateIsToldAndNeverLoops(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.prompt("Add shipping.")
	w.agent(addStub)
	w.user(`find "$STATE" -type f -exec sh -c 'echo { > "$1"' _ {} \;`)
	w.stop("Done.").is(told, "damaged")
	w.stop("Done, for now.").is(told)
	w.prompt("Add billing.")
	w.agent(newStubFile + "shop/billing.py")
	w.stop("Done.").is(sentBack, "invoice")
}

func TestAStateFolderThatCannotBeWritten(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.user(`touch "$STATE"`)
	w.prompt("Add shipping.").is(told, "ONSCOPE_STATE_DIR")
	w.tryWrite("a").is(told, "did not run")
	w.stop("All tests pass.").is(told, "did not run")
}

// TestAFullDisk stands /dev/full, on which every write fails with ENOSPC, in for the log of calls.
func TestAFullDisk(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	w := newWorld(t)
	w.prompt("Add shipping.")
	log := session.Open(w.hook.StateDir, "claude", "session").Path("calls.jsonl")
	if err := os.Symlink("/dev/full", log); err != nil {
		t.Fatal(err)
	}
	w.tryWrite("a").is(told, "no space left")
}

func TestGitIsMissingOrHangs(t *testing.T) {
	for name, c := range map[string]struct{ git, told string }{
		"missing": {"", "git was not found"},
		"hangs":   {"#!/bin/sh\nexec /bin/sleep 30\n", "longer than its limit"},
	} {
		t.Run(name, func(t *testing.T) {
			w, bin := newWorld(t), t.TempDir()
			if c.git != "" {
				w.hook.Deadline = 2 * time.Second
				if err := os.WriteFile(filepath.Join(bin, "git"), []byte(c.git), 0o755); err != nil {
					t.Fatal(err)
				}
			}
			t.Setenv("PATH", bin)
			w.prompt("Add shipping.").is(told, c.told)
			w.tryWrite("a").is(quiet)
			w.stop("Done.").is(told, "not")
		})
	}
}

// panicking returns a client with a bug.
func panicking() *agent.Client {
	hooks := *claude.Client.Hooks
	hooks.Decode = func(data []byte, flag string, getenv func(string) string) (agent.Event, error) {
		if len(data) > 0 {
			panic("a bug")
		}
		return claude.Client.Hooks.Decode(data, flag, getenv)
	}
	return &agent.Client{Name: claude.Client.Name, Hooks: &hooks}
}

func TestAPanicOrOvertime(t *testing.T) {
	t.Parallel()
	for prompt, want := range map[string]answer{"Add shipping.": told, "ask: why?": denied} {
		w := newWorld(t)
		w.prompt(prompt)
		w.hook.Event, w.hook.Client = "PreToolUse", panicking()
		w.tool("Read", nil).is(want, "crashed")

		stalled, feed := io.Pipe()
		w.hook.Client, w.hook.Deadline = claude.Client, 10*time.Millisecond
		reply{t, w.hook.Answer(stalled)}.is(want, "limit")
		feed.Close()
	}
}

func TestAnEventWiredInTwiceIsHandledOnce(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	twin := *w
	twin.hook.Spelling = "another spelling"
	both := func(payload string) map[answer]int {
		var (
			group   sync.WaitGroup
			replies [2]reply
		)
		group.Go(func() { replies[0] = w.raw(payload) })
		group.Go(func() { replies[1] = twin.raw(payload) })
		group.Wait()
		count := map[answer]int{}
		for _, r := range replies {
			count[r.answer()]++
		}
		return count
	}
	w.turn = "first"
	both(w.payload("UserPromptSubmit", fields{"prompt": "Add shipping."}))
	w.agent(addStub)
	for message, want := range []answer{sentBack, told} {
		got := both(w.payload("Stop", fields{"last_assistant_message": fmt.Sprint("Done ", message)}))
		if got[want] != 1 || got[quiet] != 1 {
			t.Errorf("got %v, want one %s and one quiet", got, want)
		}
	}
}

func TestParallelCallsAreAllRecorded(t *testing.T) {
	t.Parallel()
	const calls = 40
	w := newWorld(t)
	var group sync.WaitGroup
	for i := range calls {
		// No prompt came first, so they also race to take the baseline.
		group.Go(func() { w.tryWrite(fmt.Sprint(i)) })
	}
	group.Wait()
	spans, whole := session.Open(w.hook.StateDir, "claude", "session").Calls().Spans()
	if len(spans) != calls || !whole {
		t.Errorf("%d of %d calls were recorded; whole: %v", len(spans), calls, whole)
	}
}

// TestAKillAtAnyPoint kills the hook ever later in a Stop, until it gets to finish.
func TestAKillAtAnyPoint(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for delay, finished := time.Duration(0), false; !finished; delay += delay/4 + time.Millisecond {
		w.user("git checkout -q .")
		w.prompt("Add shipping.").is(quiet)
		w.agent(addStub)
		var stdout bytes.Buffer
		hook := exec.Command(os.Args[0], "claude")
		hook.Env = append(os.Environ(), hookVariable+"=1",
			"ONSCOPE_STATE_DIR="+w.hook.StateDir, "CLAUDE_PROJECT_DIR="+w.root)
		hook.Stdin = strings.NewReader(w.payload("Stop", fields{"last_assistant_message": "Done."}))
		hook.Stdout = &stdout
		if err := hook.Start(); err != nil {
			t.Fatal(err)
		}
		kill := time.AfterFunc(delay, func() { _ = hook.Process.Kill() })
		finished = hook.Wait() == nil
		kill.Stop()
		first, second := reply{t, agent.Output{Stdout: stdout.Bytes()}}.answer(), w.stop("Done again.").answer()
		sentBackTwice := first == sentBack && second == sentBack
		if second == quiet || sentBackTwice {
			t.Fatalf("killed after %s: %s, then %s", delay, first, second)
		}
	}
}

func TestIdleSessionsArePruned(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.prompt("Add shipping.")
	state := session.Open(w.hook.StateDir, "claude", "session").Path("state.json")
	for _, c := range []struct {
		later time.Duration
		kept  bool
	}{{session.Keep / 2, true}, {2 * session.Keep, false}} {
		session.Prune(w.hook.StateDir, time.Now().Add(c.later))
		if _, err := os.Stat(state); (err == nil) != c.kept {
			t.Errorf("%s later: %v", c.later, err)
		}
	}
}

func TestFlagsOfTomorrowAreIgnored(t *testing.T) {
	t.Setenv("ONSCOPE_STATE_DIR", t.TempDir())
	var stdout, stderr bytes.Buffer
	payload := `{"hook_event_name":"PreToolUse","session_id":"s","tool_name":"Write","cwd":"/"}`
	args := []string{"claude", "--new", "value", "--profile=strict", "--event"}
	if code := guard.Main(args, strings.NewReader(payload), &stdout, &stderr); code != 2 {
		t.Errorf("a write under a pinned profile exited %d: %s", code, &stdout)
	}
	if code := guard.Main([]string{"no-such-agent"}, strings.NewReader(payload), &stdout, &stderr); code != 1 {
		t.Errorf("an unknown agent exited %d, want 1", code)
	}
}

func FuzzPayload(f *testing.F) {
	for _, seed := range []string{
		`{"hook_event_name":"UserPromptSubmit","session_id":"s","prompt":"<task-notification><status>failed</status>"}`,
		`{"hook_event_name":"PostToolUse","session_id":"s","tool_name":"apply_patch",
			"tool_input":{"command":"*** Add File: a"},"tool_response":""}`,
		`{"hook_event_name":"AfterTool","session_id":"s","tool_name":"run_shell_command",
			"tool_input":{"command":"x"},"tool_response":{"llmContent":"Output: a\nExit Code: 3"}}`,
		`{"hook_event_name":"Stop","session_id":"s","background_tasks":[1],"session_crons":{}}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		for _, adapter := range clients.With(agent.HasHooks) {
			event, err := adapter.Hooks.Decode(payload, "", func(string) string { return "" })
			if err == nil && event.Kind != agent.Ignored && event.Foreign == "" && event.Session == "" {
				t.Errorf("%s accepted an event of no session", adapter.Name)
			}
			if output := adapter.Hooks.Encode(event, agent.Reply{}); len(output.Stdout) > 0 || output.ExitCode != 0 {
				t.Errorf("%s does not allow in silence: %+v", adapter.Name, output)
			}
		}
	})
}
