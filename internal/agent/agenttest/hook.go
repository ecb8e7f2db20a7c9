package agenttest

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"onscope/internal/agent"
	"onscope/internal/text/plain"
)

// NoEnv is an empty environment.
func NoEnv(string) string { return "" }

// capturedPayload is one entry of testdata/hooks.txtar: a line as the client sent it, and then what it must be read as.
type capturedPayload struct{ name, payload, want string }

func capturedPayloads(t testing.TB) (captured []capturedPayload) {
	for _, file := range txtar.Parse([]byte(read(t, filepath.Join("testdata", "hooks.txtar")))).Files {
		payload, want, _ := strings.Cut(string(file.Data), "\n")
		captured = append(captured, capturedPayload{file.Name, payload, want})
	}
	if len(captured) == 0 {
		t.Fatal("no captured payloads")
	}
	return captured
}

// Payloads decodes each captured payload, whole and cut short.
func Payloads(t *testing.T, client *agent.Client) {
	if runtime.GOOS == "windows" {
		t.Skip("the payloads hold the paths of Linux")
	}
	for _, captured := range capturedPayloads(t) {
		t.Run(captured.name, func(t *testing.T) {
			event, err := client.Hooks.Decode([]byte(captured.payload), "", NoEnv)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(captured.want, describeEvent(event)); diff != "" {
				t.Errorf("the event differs (-want +got):\n%s", diff)
			}
			if event.Foreign != "" {
				return
			}
			// A read-only turn can deny a damaged call only if it still knows the event and the session.
			damaged, err := client.Hooks.Decode([]byte(strings.TrimSuffix(captured.payload, "}")), event.Name, NoEnv)
			if err == nil || damaged.Kind != event.Kind || damaged.Session != event.Session {
				t.Errorf("cut short, it gave %+v and the error %v", damaged, err)
			}
		})
	}
}

// FuzzPayloads holds that no input makes an adapter crash, or pass on a tool call that lacks its session or its tool.
func FuzzPayloads(f *testing.F, client *agent.Client) {
	for _, captured := range capturedPayloads(f) {
		f.Add(captured.payload)
	}
	f.Fuzz(func(t *testing.T, payload string) {
		event, err := client.Hooks.Decode([]byte(payload), "", NoEnv)
		isIncomplete := event.Session == "" || event.Action.Tool == ""
		if err == nil && event.Foreign == "" && event.Kind == agent.ToolCall && isIncomplete {
			t.Errorf("accepted %+v", event)
		}
	})
}

// ReplyCase is a reply to a captured payload, and what the real client was seen to need for it.
type ReplyCase struct {
	Payload        string
	Reply          agent.Reply
	Stdout, Stderr string
	ExitCode       int
}

// Replies encodes each case. It also holds that having nothing to say prints nothing, whatever the event.
func Replies(t *testing.T, client *agent.Client, cases []ReplyCase) {
	events := map[string]agent.Event{}
	for _, captured := range capturedPayloads(t) {
		// Payloads reports the errors.
		events[captured.name], _ = client.Hooks.Decode([]byte(captured.payload), "", NoEnv)
		cases = append(cases, ReplyCase{Payload: captured.name})
	}
	for _, want := range cases {
		event, found := events[want.Payload]
		if !found {
			t.Fatalf("no payload is named %s", want.Payload)
		}
		output := client.Hooks.Encode(event, want.Reply)
		got := ReplyCase{
			want.Payload, want.Reply, strings.TrimSpace(string(output.Stdout)),
			strings.TrimSpace(string(output.Stderr)), output.ExitCode,
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("the output differs (-want +got):\n%s", diff)
		}
	}
}

// describeEvent lists what is set in an event, leaving out the ids that all events have.
func describeEvent(e agent.Event) string {
	var text strings.Builder
	add := func(isSet bool, format string, args ...any) {
		if isSet {
			fmt.Fprintf(&text, format, args...)
		}
	}
	short := func(text string) string { return plain.Clip(text, 70) }
	add(e.Kind == agent.Ignored, "ignored")
	add(e.Kind != agent.Ignored, "%s", e.Kind)
	add(e.Foreign != "", " from %s", e.Foreign)
	add(e.Subagent != "", " in a subagent")
	add(e.Machine, " by no person")
	add(e.Prompt != "", " %q", short(e.Prompt))
	add(e.Action.Tool != "", " %s=%q", e.Action.Tool, e.Action.Kind)
	add(e.Action.Command != "", " %q", short(e.Action.Command))
	add(e.Action.Paths != nil, " %s", e.Action.Paths)
	add(e.Action.URLs != nil, " %s", e.Action.URLs)
	add(e.SettingsFile != "", " %s", e.SettingsFile)
	add(e.SubagentsRunning, " before its subagents")
	if e.Message != nil {
		add(true, " saying %q", short(*e.Message))
	}
	for _, result := range e.Results {
		add(true, "\n  %s", result.Outcome)
		add(result.CallID != e.CallID, " for %s", result.CallID)
		add(result.Running, ", still running")
		add(result.Output != "", " %q", short(result.Output))
	}
	return text.String() + "\n"
}
