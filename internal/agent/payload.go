package agent

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/work"
)

// Payload is a hook's input. Its keys are read exactly as written, which encoding/json would not do.
type Payload struct{ gjson.Result }

// ReadPayload reads the fields that all clients share.
// On an error, the event still says which one it seems to be.
func ReadPayload(data []byte, eventFlag string, events []HookEvent) (Payload, Event, error) {
	// Unlike gjson's, this validation bounds the nesting.
	valid := json.Valid(data)
	if !valid {
		data = data[:min(len(data), 4096)]
	}
	p := Payload{gjson.ParseBytes(data)}
	event := Event{Name: cmp.Or(p.Text("hook_event_name"), eventFlag)}
	event.Kind = KindOf(events, event.Name)
	if event.Kind == SessionStart {
		event.Continued = p.Text("source") == "fork" || p.Text("source") == "resume"
	}
	if !valid || !p.IsObject() {
		event.Session = p.Text("session_id")
		return p, event, notAnObject.With()
	}
	event.Session = p.Text("session_id")
	event.Dir = p.Text("cwd")
	event.Transcript = p.Text("transcript_path")
	event.Subagent = p.Text("agent_id")
	event.CallID = p.Text("tool_use_id")
	switch {
	case event.Name == "":
		return p, event, missingField.With("hook_event_name")
	case event.Kind == Ignored:
	case event.Session == "":
		return p, event, missingField.With("session_id")
	case event.Kind == Prompt && p.Get("prompt").Type != gjson.String:
		return p, event, missingField.With("prompt")
	case slices.Contains([]EventKind{ToolCall, ToolResult}, event.Kind) && p.Text("tool_name") == "":
		return p, event, missingField.With("tool_name")
	}
	return p, event, nil
}

// Text returns the string at a path, or "" if something else is there.
func (p Payload) Text(path string) string { return p.Get(path).Str }

// OptionalText returns the string at a path, or nil.
func (p Payload) OptionalText(path string) *string {
	if value := p.Get(path); value.Type == gjson.String {
		return &value.Str
	}
	return nil
}

// PathsIn makes the paths that are not empty absolute.
func PathsIn(dir string, paths ...string) []string {
	var absolute []string
	for _, path := range paths {
		switch {
		case filepath.IsAbs(path):
			absolute = append(absolute, filepath.Clean(path))
		case path != "":
			absolute = append(absolute, filepath.Join(dir, path))
		}
	}
	return absolute
}

// Answer is the JSON that hooks print. Clients share these keys, but each honours only some; Codex rejects any other.
type Answer struct {
	Decision      string      `json:"decision,omitempty"`
	Reason        string      `json:"reason,omitempty"`
	SystemMessage string      `json:"systemMessage,omitempty"`
	Specific      EventAnswer `json:"hookSpecificOutput,omitzero"`
}

// EventAnswer is the part of an Answer that depends on the event.
type EventAnswer struct {
	Event      string `json:"hookEventName"`
	Permission string `json:"permissionDecision,omitempty"`
	Reason     string `json:"permissionDecisionReason,omitempty"`
	Context    string `json:"additionalContext,omitempty"`
}

// NewAnswer gives a reply's notice and context the form that all clients read.
func NewAnswer(event Event, reply Reply) Answer {
	answer := Answer{SystemMessage: reply.Notice}
	if reply.Context != "" {
		answer.Specific = EventAnswer{Event: event.Name, Context: reply.Context}
	}
	return answer
}

// Output prints the answer, or nothing if it is empty.
func (a Answer) Output() Output {
	if a == (Answer{}) {
		return Output{}
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	// A struct of strings always encodes.
	_ = encoder.Encode(a)
	return Output{Stdout: []byte(text.String())}
}

// KindOf returns the kind of the event that a client calls name.
func KindOf(events []HookEvent, name string) EventKind {
	for _, event := range events {
		if event.Name == name {
			return event.Kind
		}
	}
	return Ignored
}

// NativeShell is the kind of a tool that runs the platform's own shell, which on Windows is PowerShell.
func NativeShell() work.ActionKind {
	if runtime.GOOS == "windows" {
		return work.PowerShellAction
	}
	return work.ShellAction
}
