package opencode

import (
	_ "embed"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
)

// pluginSource has the words PROGRAM and EVENTS where the wiring goes.
//
//go:embed plugin.js
var pluginSource string

// programLine starts the line of the plugin that names the binary.
const programLine = "const onscope = "

// hookEvents are the plugin's names for what it reports. The client has no hooks that run a command.
var hookEvents = []agent.HookEvent{
	{Name: "session", Kind: agent.SessionStart},
	{Name: "message", Kind: agent.Prompt},
	{Name: "tool", Kind: agent.ToolCall},
	{Name: "result", Kind: agent.ToolResult},
	{Name: "finish", Kind: agent.Stop},
}

// hookCall tells the plugin how to call the hook for one event.
type hookCall struct {
	Args []string `json:"args"`
	// Timeout is in milliseconds.
	Timeout int64 `json:"timeout"`
	// Missing stands in for the answer of a binary that is not there, and Failed for that of one that gave none.
	Missing answer `json:"missing"`
	Failed  answer `json:"failed"`
}

func renderPlugin(wiring agent.Wiring) string {
	var events strings.Builder
	for _, event := range hookEvents {
		events.WriteString("  " + event.Name + ": " + string(agent.MustJSON(callFor(wiring, event))) + ",\n")
	}
	program := string(agent.MustJSON(wiring.Program))
	return strings.NewReplacer("PROGRAM", program, "EVENTS", "{\n"+events.String()+"}").Replace(pluginSource)
}

func callFor(wiring agent.Wiring, event agent.HookEvent) hookCall {
	call := hookCall{
		Args: wiring.Args(name, event.Name), Timeout: event.Timeout().Milliseconds(),
		Failed: answer{Notice: hookFailed.In(wiring.Locale)},
	}
	switch {
	case wiring.FailsClosed(event.Kind):
		call.Failed = answer{Deny: agent.FailedClosed.In(wiring.Locale)}
		call.Missing = call.Failed
	case event.Kind == agent.SessionStart:
		call.Missing = answer{Notice: agent.ProgramMissing.In(wiring.Locale)}
	}
	return call
}

// pluginProgram also reads a plugin that a project's formatter has been over.
func pluginProgram(text string) string {
	_, rest, found := strings.Cut(text, programLine)
	if !found || !strings.Contains(text, "`onscope init` writes this plugin") {
		return ""
	}
	if quoted, isSingle := strings.CutPrefix(rest, "'"); isSingle {
		program, _, _ := strings.Cut(quoted, "'")
		return program
	}
	return gjson.Parse(rest).Str
}
