package claude

import (
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/work"
)

// handbackTool carries a subagent's report to its parent.
const handbackTool = "SubagentHandback"

// actionOf says what a tool call does. Relative paths are taken from dir.
func actionOf(tool string, input gjson.Result, dir string) work.Action {
	action := work.Action{Kind: kindOfTool(tool), Tool: tool}
	switch action.Kind {
	case work.ShellAction, work.PowerShellAction, work.ScheduleAction:
		action.Command = input.Get("command").Str
	case work.WriteAction:
		action.Paths = agent.PathsIn(dir, input.Get("file_path").Str, input.Get("notebook_path").Str)
	case work.WebFetchAction:
		action.URLs = []string{input.Get("url").Str}
	case work.DelegateAction:
		if input.Get("isolation").Str != "" {
			action.Kind = work.WorktreeAction
		}
	}
	return action
}

func kindOfTool(tool string) work.ActionKind {
	switch tool {
	case "Read", "NotebookRead", "LS", "TaskOutput", "BashOutput", "LSP",
		"ListMcpResourcesTool", "ReadMcpResourceTool", "ReadMcpResourceDirTool":
		return work.ReadAction
	case "Grep", "Glob":
		return work.SearchAction
	case "Bash":
		return work.ShellAction
	case "PowerShell":
		return work.PowerShellAction
	case "Write", "Edit", "MultiEdit", "NotebookEdit":
		return work.WriteAction
	case "WebSearch":
		return work.WebSearchAction
	case "WebFetch":
		return work.WebFetchAction
	case "Agent", "Task":
		return work.DelegateAction
	// SendMessage is missing on purpose: it reaches agents and sessions that may write.
	case "AskUserQuestion", "ToolSearch", "TodoWrite", "TaskCreate", "TaskGet", "TaskList", "TaskUpdate",
		"ListAgents", "ReportFindings", "StructuredOutput", "EnterPlanMode", handbackTool,
		"SendUserMessage", "ReadNotifications", "McpTaskCheck":
		return work.ConverseAction
	case "Monitor", "CronCreate", "CronDelete", "CronList", "ScheduleWakeup", "Workflow":
		return work.ScheduleAction
	case "EnterWorktree", "ExitWorktree":
		return work.WorktreeAction
	case "Skill", "SlashCommand":
		return work.SkillAction
	case "ExitPlanMode":
		return work.LeavePlanAction
	}
	if strings.HasPrefix(tool, "mcp__") {
		return work.MCPAction
	}
	return work.UnknownAction
}
