package codex

import (
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/work"
)

// planTool writes the task list, whatever its name suggests.
const planTool = "update_plan"

func progressOf(input gjson.Result) *agent.Progress {
	return agent.TaskListOf(input.Get("plan"), "step")
}

// actionOf says what a tool call does. Relative paths are taken from dir.
func actionOf(tool string, input gjson.Result, dir string) work.Action {
	action := work.Action{Kind: kindOfTool(tool), Tool: tool}
	switch action.Kind {
	case work.ShellAction, work.PowerShellAction:
		action.Command = input.Get("command").Str
	case work.WriteAction:
		action.Paths = agent.PathsIn(dir, agent.PatchPaths(input.Get("command").Str)...)
	}
	return action
}

func kindOfTool(tool string) work.ActionKind {
	if strings.HasPrefix(tool, "mcp__") {
		return work.MCPAction
	}
	// A tool's namespace is joined to its name with no separator.
	switch strings.TrimLeft(strings.TrimPrefix(tool, "collaboration"), "._") {
	case "Bash":
		return agent.NativeShell()
	case "apply_patch":
		return work.WriteAction
	case "view_image", "list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource":
		return work.ReadAction
	case "spawn_agent":
		return work.DelegateAction
	// send_message and followup_task are missing on purpose: they reach agents that may write.
	case "wait_agent", "list_agents", "list_agent_models", "interrupt_agent", "wait", planTool, "tool_search",
		"request_user_input", "request_user_input_async", "send_message_to_user_async",
		"message_user__request_user_input",
		"clock__curr_time", "clocksleep", "goals__get_goal":
		return work.ConverseAction
	}
	return work.UnknownAction
}
