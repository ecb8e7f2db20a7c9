package gemini

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/policy"
	"onscope/internal/work"
)

// actionOf says what a tool call does. Relative paths are taken from dir.
func actionOf(tool string, input gjson.Result, dir string) policy.Action {
	action := policy.Action{Kind: kindOfTool(tool), Tool: tool}
	switch action.Kind {
	case policy.Shell, policy.ForeignShell:
		action.Command = input.Get("command").Str
	case policy.Write:
		action.Paths = agent.PathsIn(dir, input.Get("file_path").Str)
	case policy.WebFetch:
		// The addresses stand anywhere in a prompt.
		for _, word := range strings.Fields(input.Get("url").Str + " " + input.Get("prompt").Str) {
			if strings.Contains(word, "://") {
				action.URLs = append(action.URLs, word)
			}
		}
	}
	return action
}

func kindOfTool(tool string) policy.Kind {
	switch tool {
	case "read_file", "read_many_files", "list_directory", "list_background_processes", "read_background_output":
		return policy.Read
	case "glob", "grep_search", "search_file_content":
		return policy.Search
	case "run_shell_command":
		return agent.NativeShell()
	case "write_file", "replace":
		return policy.Write
	case "google_web_search":
		return policy.WebSearch
	case "web_fetch":
		return policy.WebFetch
	case "invoke_agent":
		return policy.Delegate
	case "ask_user", "write_todos", "update_topic", "complete_task", "enter_plan_mode":
		return policy.Converse
	case "activate_skill":
		return policy.Skill
	case "exit_plan_mode":
		return policy.LeavePlan
	}
	if strings.HasPrefix(tool, "mcp_") {
		return policy.MCP
	}
	return policy.Unknown
}

// shellResult reads the text that the model is given for a command. The client's own lines follow
// the output, and hold an exit code only when it is not 0.
func shellResult(text string) agent.Result {
	text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "<untrusted_context>\n"), "\n</untrusted_context>")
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
			result.Outcome, output, finished = work.Failed, output[:end], false
		case label == "Process Group PGID" || label == "Background PIDs" || label == "Exit Code":
			output = output[:end]
		default:
			finished = false
		}
	}
	result.Output = output
	return result
}
