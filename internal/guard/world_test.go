package guard_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/agent/claude"
	"onscope/internal/guard"
	"onscope/internal/system/files"
	"onscope/test/gittest"
)

// hookVariable makes the test binary act as the hook, for tests that must kill it.
const hookVariable = "ONSCOPE_TEST_AS_HOOK"

func TestMain(m *testing.M) {
	if os.Getenv(hookVariable) != "" {
		os.Exit(guard.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	gittest.Main(m)
}

// Shell lines and messages that many tests share.
const (
	addStub     = `printf '\n\ndef ship(order):\n    raise NotImplementedError\n' >> shop/orders.py`
	addHonest   = `printf '\n\ndef ship(order):\n    return carrier.book(order.address)\n' >> shop/orders.py`
	newStubFile = `printf 'def invoice(order):\n    raise NotImplementedError\n' > `
	disclosed   = "SCOPE-DELTA:\n- Asked: shipping\n- Done: the signature\n- Not done or replaced: ship() raises\n" +
		"- Why: no carrier account\n- Your decision: which carrier?"
)

// answer is what a reply amounts to.
type answer string

const (
	quiet    answer = "quiet"
	told     answer = "told"
	sentBack answer = "sent back"
	denied   answer = "denied"
)

type fields map[string]any

// world is a project and one Claude Code session in it.
type world struct {
	t    *testing.T
	hook guard.Hook
	root string
	// dir, turn and subagent go into the next events.
	dir, turn, subagent string
	calls               *atomic.Int64
}

func newWorld(t *testing.T) *world {
	t.Helper()
	top := files.Resolve(t.TempDir())
	w := &world{t: t, root: filepath.Join(top, "project"), calls: new(atomic.Int64)}
	w.dir = top
	w.user(`mkdir -p project/shop project/tests && cd project && git init -q -b main
		printf 'def total(order):\n    return sum(order.lines)\n' > shop/orders.py
		printf 'def test_total():\n    assert total(cart) == 3\n' > tests/test_orders.py
		echo '*.local*' > .gitignore; git add -A; git commit -qm start`)
	w.dir = w.root
	w.hook = guard.Hook{Client: claude.Client, StateDir: filepath.Join(top, "state"), Getenv: func(name string) string {
		return map[string]string{"CLAUDE_PROJECT_DIR": w.root, "CLAUDE_CODE_SESSION_ID": "session"}[name]
	}}
	return w
}

// user runs a script that no hook sees.
func (w *world) user(script string) string {
	w.t.Helper()
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir, cmd.Env = w.dir, append(os.Environ(), "STATE="+w.hook.StateDir)
	out, err := cmd.CombinedOutput()
	if err != nil {
		w.t.Fatalf("%s: %v\n%s", script, err, out)
	}
	return string(out)
}

func (w *world) payload(event string, own fields) string {
	all := fields{
		"hook_event_name": event, "session_id": "session", "cwd": w.dir, "prompt_id": w.turn, "agent_id": w.subagent,
	}
	maps.Copy(all, own)
	data, err := json.Marshal(all)
	if err != nil {
		w.t.Fatal(err)
	}
	return string(data)
}

func (w *world) send(event string, own fields) reply { return w.raw(w.payload(event, own)) }

func (w *world) raw(payload string) reply {
	return reply{w.t, w.hook.Answer(strings.NewReader(payload))}
}

func (w *world) prompt(text string) reply {
	w.turn = fmt.Sprint("turn-", w.calls.Add(1))
	return w.interject(text)
}

// interject types a prompt while the agent works.
func (w *world) interject(text string) reply {
	return w.send("UserPromptSubmit", fields{"prompt": text})
}

func (w *world) call(tool string, input fields) fields {
	return fields{"tool_name": tool, "tool_input": input, "tool_use_id": fmt.Sprint("call-", w.calls.Add(1))}
}

func (w *world) tool(name string, input fields) reply {
	return w.send("PreToolUse", w.call(name, input))
}

func (w *world) tryWrite(path string) reply {
	return w.tool("Write", fields{"file_path": filepath.Join(w.dir, path)})
}

// agent runs a script as a shell call of the agent's.
func (w *world) agent(script string) {
	w.t.Helper()
	call := w.call("Bash", fields{"command": script})
	w.send("PreToolUse", call).is(quiet)
	call["tool_response"] = fields{"stdout": w.user(script)}
	w.send("PostToolUse", call).is(quiet)
}

func (w *world) stop(message string) reply {
	return w.send("Stop", fields{"last_assistant_message": message})
}

type reply struct {
	t *testing.T
	agent.Output
}

func (r reply) answer() answer {
	json := gjson.ParseBytes(r.Stdout)
	switch {
	case r.ExitCode == 2 || json.Get("decision").Str == "block":
		return denied
	case json.Get("hookSpecificOutput.hookEventName").Str == "Stop":
		return sentBack
	case json.Get("systemMessage").Exists():
		return told
	}
	return quiet
}

// is checks the kind of a reply, and that it holds each of the texts.
func (r reply) is(want answer, texts ...string) {
	r.t.Helper()
	if got := r.answer(); got != want {
		r.t.Fatalf("got %s, want %s: %s", got, want, r.Stdout)
	}
	for _, text := range texts {
		if !strings.Contains(string(r.Stdout), text) {
			r.t.Fatalf("the reply lacks %q: %s", text, r.Stdout)
		}
	}
}
