package gemini

import (
	"runtime"

	"onscope/internal/agent"
)

// handlerName is what the client shows while the hook runs, and what its list of disabled hooks holds.
const handlerName = "onscope"

// The client has no subagent events, and AfterTool also fires for a call that failed.
func hookTable(wiring agent.Wiring) agent.HookTable {
	return agent.NewHookTable(hookEvents, func(event agent.HookEvent) agent.Handler {
		return agent.Handler{
			Type: "command", Name: handlerName,
			Command: wiring.Line(name, event, runtime.GOOS), Timeout: int(event.Timeout().Milliseconds()),
		}
	})
}

// hookEvents lists the events that the hook is wired to, and reads.
var hookEvents = []agent.HookEvent{
	{Name: "SessionStart", Kind: agent.SessionStart},
	{Name: "BeforeAgent", Kind: agent.Prompt},
	{Name: "BeforeTool", Kind: agent.ToolCall},
	{Name: "AfterTool", Kind: agent.ToolResult},
	{Name: "AfterAgent", Kind: agent.Stop},
}
