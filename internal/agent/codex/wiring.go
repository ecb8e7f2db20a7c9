package codex

import (
	"runtime"

	"onscope/internal/agent"
)

// PostToolUse also fires for a command that failed.
func hookTable(wiring agent.Wiring) agent.HookTable {
	return agent.NewHookTable(hookEvents, func(event agent.HookEvent) agent.Handler {
		return agent.Handler{
			Type: "command", Command: wiring.Line(name, event, runtime.GOOS),
			Timeout: int(event.Timeout().Seconds()), StatusMessage: wiring.Status(event.Kind),
		}
	})
}

// hookEvents lists the events that the hook is wired to, and reads.
var hookEvents = []agent.HookEvent{
	{Name: "SessionStart", Kind: agent.SessionStart},
	{Name: "UserPromptSubmit", Kind: agent.Prompt},
	{Name: "PreToolUse", Kind: agent.ToolCall},
	{Name: "PostToolUse", Kind: agent.ToolResult},
	{Name: "SubagentStart", Kind: agent.SubagentStart},
	{Name: "SubagentStop", Kind: agent.SubagentStop},
	{Name: "Stop", Kind: agent.Stop},
}
