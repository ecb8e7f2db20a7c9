package gemini

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/work"
)

// actionOf says what a tool call does. Relative paths are taken from dir.
func actionOf(tool string, input gjson.Result, dir string) work.Action {
	action := work.Action{Kind: kindOfTool(tool), Tool: tool}
	switch action.Kind {
	case work.ShellAction, work.PowerShellAction:
		action.Command = input.Get("command").Str
	case work.WriteAction:
		action.Paths = writtenPaths(input, dir)
	case work.WebFetchAction:
		// The addresses stand anywhere in a prompt.
		for _, word := range strings.Fields(input.Get("url").Str + " " + input.Get("prompt").Str) {
			if strings.Contains(word, "://") {
				action.URLs = append(action.URLs, word)
			}
		}
	}
	return action
}

func kindOfTool(tool string) work.ActionKind {
	switch tool {
	case "read_file", "read_many_files", "list_directory", "list_background_processes", "read_background_output",
		"get_internal_docs", "list_mcp_resources", "read_mcp_resource":
		return work.ReadAction
	case "glob", "grep_search", "search_file_content":
		return work.SearchAction
	case "run_shell_command":
		return agent.NativeShell()
	case "write_file", "replace":
		return work.WriteAction
	case "google_web_search":
		return work.WebSearchAction
	case "web_fetch":
		return work.WebFetchAction
	case "invoke_agent":
		return work.DelegateAction
	case "ask_user", "write_todos", "update_topic", "complete_task", "enter_plan_mode",
		"tracker_create_task", "tracker_update_task", "tracker_get_task", "tracker_list_tasks",
		"tracker_add_dependency", "tracker_visualize":
		return work.ConverseAction
	case "activate_skill":
		return work.SkillAction
	case "exit_plan_mode":
		return work.LeavePlanAction
	}
	if strings.HasPrefix(tool, "mcp_") {
		return work.MCPAction
	}
	return work.UnknownAction
}

// shellResult reads the text that the model is given for a command. The client's own lines follow
// the output, and hold an exit code only when it is not 0.
func shellResult(text string) agent.Result {
	text = strings.TrimPrefix(strings.TrimSpace(text), "<untrusted_context>\n")
	text = strings.TrimSuffix(text, "\n</untrusted_context>")
	output, finished := strings.CutPrefix(text, "Output: ")
	result := agent.Result{Outcome: work.Unknown, Running: !finished && strings.Contains(text, "background")}
	if finished {
		result.Outcome = work.Passed
	}
	for finished {
		end := strings.LastIndexByte(output, '\n')
		label, value, _ := strings.Cut(output[end+1:], ": ")
		code, notANumber := strconv.Atoi(value)
		switch {
		case end < 0:
			finished = false
		case label == "Exit Code" && notANumber == nil && code != 0, label == "Signal":
			result.Outcome = work.Failed
			output = output[:end]
			finished = false
		case label == "Process Group PGID" || label == "Background PIDs" || label == "Exit Code":
			output = output[:end]
		default:
			finished = false
		}
	}
	result.Output = output
	return result
}
