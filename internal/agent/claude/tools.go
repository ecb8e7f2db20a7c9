package claude

import (
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/policy"
)

// handbackTool carries a subagent's report to its parent.
const handbackTool = "SubagentHandback"

// actionOf says what a tool call does. Relative paths are taken from dir.
func actionOf(tool string, input gjson.Result, dir string) policy.Action {
	action := policy.Action{Kind: kindOfTool(tool), Tool: tool}
	switch action.Kind {
	case policy.Shell, policy.ForeignShell, policy.Schedule:
		action.Command = input.Get("command").Str
	case policy.Write:
		action.Paths = agent.PathsIn(dir, input.Get("file_path").Str, input.Get("notebook_path").Str)
	case policy.WebFetch:
		action.URLs = []string{input.Get("url").Str}
	case policy.Delegate:
		if input.Get("isolation").Str != "" {
			action.Kind = policy.Worktree
		}
	}
	return action
}

func kindOfTool(tool string) policy.Kind {
	switch tool {
	case "Read", "NotebookRead", "LS", "TaskOutput", "BashOutput":
		return policy.Read
	case "Grep", "Glob":
		return policy.Search
	case "Bash":
		return policy.Shell
	case "PowerShell":
		return policy.ForeignShell
	case "Write", "Edit", "MultiEdit", "NotebookEdit":
		return policy.Write
	case "WebSearch":
		return policy.WebSearch
	case "WebFetch":
		return policy.WebFetch
	case "Agent", "Task":
		return policy.Delegate
	// SendMessage is missing on purpose: it reaches agents and sessions that may write.
	case "AskUserQuestion", "ToolSearch", "TodoWrite", "TaskCreate", "TaskGet", "TaskList", "TaskUpdate",
		"ListAgents", "ReportFindings", "StructuredOutput", "EnterPlanMode", handbackTool:
		return policy.Converse
	case "Monitor", "CronCreate", "CronDelete", "CronList", "ScheduleWakeup", "Workflow":
		return policy.Schedule
	case "EnterWorktree", "ExitWorktree":
		return policy.Worktree
	case "Skill", "SlashCommand":
		return policy.Skill
	case "ExitPlanMode":
		return policy.LeavePlan
	}
	if strings.HasPrefix(tool, "mcp__") {
		return policy.MCP
	}
	return policy.Unknown
}
