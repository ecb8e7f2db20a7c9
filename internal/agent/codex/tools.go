package codex

import (
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/work"
)

// actionOf says what a tool call does. Relative paths are taken from dir.
func actionOf(tool string, input gjson.Result, dir string) work.Action {
	action := work.Action{Kind: kindOfTool(tool), Tool: tool}
	switch action.Kind {
	case work.ShellAction, work.ForeignShellAction:
		action.Command = input.Get("command").Str
	case work.WriteAction:
		action.Paths = agent.PathsIn(dir, patchPaths(input.Get("command").Str)...)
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
	case "view_image":
		return work.ReadAction
	case "spawn_agent":
		return work.DelegateAction
	// send_message and followup_task are missing on purpose: they reach agents that may write.
	case "wait_agent", "list_agents", "list_agent_models", "interrupt_agent", "wait", "update_plan", "tool_search",
		"request_user_input", "request_user_input_async", "send_message_to_user_async", "message_user__request_user_input",
		"clock__curr_time", "clocksleep", "goals__get_goal":
		return work.ConverseAction
	case "list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource":
		return work.MCPAction
	}
	return work.UnknownAction
}

// patchPaths returns every file that a patch adds, changes, moves or deletes.
func patchPaths(patch string) []string {
	var paths []string
	for line := range strings.Lines(patch) {
		header, isHeader := strings.CutPrefix(strings.TrimSpace(line), "*** ")
		verb, path, _ := strings.Cut(header, ":")
		if isHeader && (verb == "Add File" || verb == "Update File" || verb == "Delete File" || verb == "Move to") {
			paths = append(paths, strings.TrimSpace(path))
		}
	}
	return paths
}
