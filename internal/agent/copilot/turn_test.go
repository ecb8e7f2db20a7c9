package copilot

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"onscope/internal/agent"
	"onscope/internal/agent/agenttest"
	"onscope/internal/system/files"
	"onscope/internal/work"
)

// Lines of a transcript, cut down to the fields that are read.
const (
	asked       = `{"type":"user.message","data":{"content":"Ship it.","delivery":"idle"}}`
	steered     = `{"type":"user.message","data":{"content":"And the docs.","delivery":"steering"}}`
	calling     = `{"type":"assistant.message","data":{"content":"Looking.","toolRequests":[{"name":"view"}]}}`
	replied     = `{"type":"assistant.message","data":{"content":"Shipped.","toolRequests":[]}}`
	saidNothing = `{"type":"assistant.message","data":{"content":"","toolRequests":[]}}`
	summarised  = `{"type":"session.task_complete","data":{"summary":"All shipped."}}`
	earlierStop = `{"type":"hook.start","data":{"hookType":"agentStop","input":{"timestamp":1}}}`
	thisStop    = `{"type":"hook.start","data":{"hookType":"agentStop","input":{"timestamp":2}}}`
	blocked     = `{"type":"hook.end","data":{"hookType":"agentStop","output":{"decision":"block","reason":"Lint."}}}`
	childBegan  = `{"type":"subagent.started","agentId":"child","data":{}}`
	childSaid   = `{"type":"assistant.message","agentId":"child","data":{"content":"Mine.","toolRequests":[]}}`
	childEnded  = `{"type":"subagent.completed","agentId":"child","data":{}}`
)

// transcriptWith writes the session's transcript, and returns its path and an environment that leads to it.
func transcriptWith(t *testing.T, lines ...string) (path string, getenv func(string) string) {
	t.Helper()
	home := t.TempDir()
	path = filepath.Join(home, sessionsFolder, "session", "events.jsonl")
	if err := files.Write(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path, func(name string) string { return map[string]string{homeVariable: home}[name] }
}

func stopAt(t *testing.T, path string) agent.Event {
	t.Helper()
	return decode(t, agent.Object{"transcriptPath": path, "stopReason": "end_turn", "timestamp": 2}, agenttest.NoEnv)
}

// appendLate adds a line a moment after the hook has started.
func appendLate(t *testing.T, path, line string) {
	t.Helper()
	file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	time.AfterFunc(3*pollInterval, func() { _, _ = file.WriteString(line + "\n") })
}

func TestTheFinalMessage(t *testing.T) {
	const notYet = "(not yet)"
	for name, c := range map[string]struct {
		lines []string
		want  string
	}{
		"is there":               {[]string{asked, replied, thisStop}, "Shipped."},
		"is the parent's":        {[]string{asked, replied, childSaid}, "Shipped."},
		"is autopilot's summary": {[]string{asked, calling, summarised}, "All shipped."},
		"is empty":               {[]string{asked, calling, saidNothing, thisStop}, ""},
		"is not narration":       {[]string{asked, calling}, notYet},
		"is not the last turn's": {[]string{replied, asked}, notYet},
		"is not one sent back":   {[]string{asked, replied, earlierStop, blocked}, notYet},
		"is half written":        {[]string{asked, replied, replied[:40]}, notYet},
	} {
		path, _ := transcriptWith(t, c.lines...)
		got := notYet
		if message, isSettled := finalMessage(path, 2); isSettled {
			got = *message
		}
		if got != c.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestAFinalMessageThatIsLateIsWaitedFor(t *testing.T) {
	path, _ := transcriptWith(t, asked, calling)
	appendLate(t, path, replied)
	if message := stopAt(t, path).Message; message == nil || *message != "Shipped." {
		t.Errorf("got %v", message)
	}
}

func TestATranscriptThatIsLateIsWaitedFor(t *testing.T) {
	path, _ := transcriptWith(t, asked, replied)
	if err := os.Rename(path, path+".held"); err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(3*pollInterval, func() { _ = os.Rename(path+".held", path) })
	if message := stopAt(t, path).Message; message == nil || *message != "Shipped." {
		t.Errorf("got %v", message)
	}
}

func TestAnotherHooksSendBackIsNoPersonsPrompt(t *testing.T) {
	path, getenv := transcriptWith(t, asked, replied, thisStop)
	appendLate(t, path, blocked)
	for prompt, want := range map[string]bool{"Lint.": true, "Now the docs.": false} {
		if got := decode(t, agent.Object{"prompt": prompt}, getenv).Machine; got != want {
			t.Errorf("%q counts as a send-back: %v", prompt, got)
		}
	}
}

func TestAStopBeforeABackgroundSubagentHasEnded(t *testing.T) {
	for _, c := range []struct {
		lines []string
		want  bool
	}{
		{[]string{asked, childBegan, replied}, true},
		{[]string{asked, childBegan, childEnded, replied}, false},
		// One that never reported its end must not keep later turns from being judged.
		{[]string{childBegan, asked, replied}, false},
	} {
		if path, _ := transcriptWith(t, c.lines...); stopAt(t, path).SubagentsRunning != c.want {
			t.Errorf("want %v for %q", c.want, c.lines)
		}
	}
}

func TestAStopTellsWhatPassedNoHook(t *testing.T) {
	call := func(tool, result string) string {
		return `{"type":"tool.execution_start","data":{"toolCallId":"1","toolName":"` + tool +
			`","arguments":{"command":"make test"}}}` + "\n" +
			`{"type":"tool.execution_complete","data":{"toolCallId":"1","success":true,"result":{"content":"` +
			result + `"}}}`
	}
	background := call("bash", "<command started in background with shellId: 7>")
	ended := call("read_bash", `1 failed\n<shellId: 7 completed with exit code 1>`)
	path, _ := transcriptWith(t, asked, background, steered, ended, replied)
	stop := stopAt(t, path)
	want := agent.Result{CallID: callID("make test", nil), Outcome: work.Failed, Output: "1 failed"}
	if len(stop.Results) != 1 || stop.Results[0] != want {
		t.Errorf("results: %+v", stop.Results)
	}
	if len(stop.Interjections) != 1 || stop.Interjections[0].Text != "And the docs." {
		t.Errorf("interjections: %+v", stop.Interjections)
	}

	again := call("bash", "<shellId: 8 completed with exit code 0>")
	if path, _ = transcriptWith(t, asked, background, ended, again, replied); len(stopAt(t, path).Results) > 0 {
		t.Error("an earlier run's failure was given to the run that passed")
	}
}

func TestASendBackIsNoPromptInATranscriptEither(t *testing.T) {
	sentBack := `{"type":"user.message","data":{"content":"Lint.","delivery":"idle"}}`
	text := strings.Join([]string{asked, calling, steered, replied, thisStop, blocked, sentBack, summarised}, "\n")
	var said []string
	err := readTranscript(agent.Transcript{}, strings.NewReader(text), func(entry agent.Entry) bool {
		said = append(said, strings.Clone(entry.Text))
		return true
	})
	if got := strings.Join(said, " "); err != nil || got != "Ship it. And the docs. Shipped. All shipped." {
		t.Errorf("got %q, %v", got, err)
	}
}
