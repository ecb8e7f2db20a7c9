package claude

import (
	"runtime"

	"onscope/internal/agent"
)

func hookTable(wiring agent.Wiring) agent.HookTable {
	return agent.NewHookTable(hookEvents, func(event agent.HookEvent) agent.Handler {
		handler := agent.Handler{Type: "command", Timeout: int(event.Timeout().Seconds())}
		handler.StatusMessage = wiring.Status(event.Kind)
		isOwnOnWindows := runtime.GOOS == "windows" && !wiring.Shared
		if wiring.ForLaunch() || isOwnOnWindows {
			// With args the client starts no shell.
			handler.Command = wiring.Program
			handler.Args = wiring.Args(name, event.Name)
		} else {
			// Other products load these settings too, and block on a command that is missing.
			handler.Command = wiring.Line(name, event, runtime.GOOS)
		}
		if wiring.FailsClosed(event.Kind) {
			handler.OnFailure = "block"
		}
		return handler
	})
}

// hookEvents lists the events that the hook is wired to, and reads.
var hookEvents = []agent.HookEvent{
	{Name: "SessionStart", Kind: agent.SessionStart},
	{Name: "UserPromptSubmit", Kind: agent.Prompt},
	{Name: "PreToolUse", Kind: agent.ToolCall},
	{Name: "PostToolUse", Kind: agent.ToolResult},
	{Name: "PostToolUseFailure", Kind: agent.ToolResult},
	{Name: "SubagentStart", Kind: agent.SubagentStart},
	{Name: "SubagentStop", Kind: agent.SubagentStop},
	{Name: "Stop", Kind: agent.Stop},
	{Name: "ConfigChange", Kind: agent.SettingsChange},
}
