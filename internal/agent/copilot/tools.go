package copilot

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/work"
)

// argumentsOf returns a call's arguments, which older versions give as a string of JSON.
func argumentsOf(value gjson.Result) gjson.Result {
	if strings.HasPrefix(value.Str, "{") {
		return gjson.Parse(value.Str)
	}
	return value
}

// actionOf says what a tool call does. Relative paths are taken from dir.
func actionOf(tool string, input gjson.Result, dir string) work.Action {
	action := work.Action{Kind: kindOf(tool, input), Tool: tool}
	switch action.Kind {
	case work.ShellAction, work.PowerShellAction:
		action.Command = input.Get("command").Str
	case work.WriteAction:
		paths := append(agent.PatchPaths(patchIn(input)), input.Get("path").Str)
		action.Paths = agent.PathsIn(dir, paths...)
	case work.WebFetchAction:
		action.URLs = []string{input.Get("url").Str}
	}
	return action
}

// patchIn returns the text of an apply_patch call, which is a bare string unless the model's API has no such calls.
func patchIn(input gjson.Result) string {
	return cmp.Or(input.Str, input.Get("input").Str, input.Get("patch").Str)
}

// kindOf tells the one tool that both reads and writes by its command.
func kindOf(tool string, input gjson.Result) work.ActionKind {
	if tool == "str_replace_editor" && input.Get("command").Str == "view" {
		return work.ReadAction
	}
	return kindOfTool(tool)
}

// kindOfTool knows the client's own names, and Claude Code's, which a hook gets if it is wired to that one's events.
// write_bash and write_agent are missing on purpose: they type into a command, or reach an agent, that may write.
func kindOfTool(tool string) work.ActionKind {
	switch tool {
	case "view", "Read", "show_file", "read_bash", "list_bash", "read_powershell", "list_powershell",
		"session_store_sql", "fetch_copilot_cli_documentation":
		return work.ReadAction
	case "grep", "rg", "glob", "Grep", "Glob":
		return work.SearchAction
	case "bash":
		return work.ShellAction
	case "powershell":
		return work.PowerShellAction
	case "Bash":
		return agent.NativeShell()
	case "create", "edit", "str_replace_editor", "apply_patch", "Write", "Edit":
		return work.WriteAction
	case "web_search", "WebSearch":
		return work.WebSearchAction
	case "web_fetch", "WebFetch":
		return work.WebFetchAction
	case "task", "Agent":
		return work.DelegateAction
	// The sql tool has only the session's own database: the client refuses to attach another.
	case sqlTool, finishTool, "ask_user", "AskUserQuestion", "report_intent", "read_agent", "list_agents",
		"stop_bash", "stop_powershell":
		return work.ConverseAction
	case "skill":
		return work.SkillAction
	case "exit_plan_mode":
		return work.LeavePlanAction
	}
	if isMCP(tool) {
		return work.MCPAction
	}
	return work.UnknownAction
}

// isMCP recognises SERVER-TOOL. None of the client's own tools has a hyphen.
func isMCP(tool string) bool { return strings.Contains(tool, "-") }

// shellResult reads the text that the model is given for a command, and the id of the shell that it ran in.
// The client's own line comes last: <shellId: 0 completed with exit code 3>.
func shellResult(text string) (result agent.Result, shellID string) {
	text = strings.TrimSpace(text)
	start := strings.LastIndexByte(text, '\n') + 1
	note := text[start:]
	if !strings.HasPrefix(note, "<") || !strings.HasSuffix(note, ">") {
		return agent.Result{Outcome: work.Unknown, Output: text}, ""
	}
	_, shellID, _ = strings.Cut(note, "shellId: ")
	shellID = shellID[:max(0, strings.IndexAny(shellID, " >"))]
	result = agent.Result{Outcome: work.Unknown, Output: strings.TrimSpace(text[:start])}
	switch _, code, hasEnded := strings.Cut(note, " with exit code "); {
	case !hasEnded:
		result.Running = strings.Contains(note, "background") || strings.Contains(note, "running")
	case code == "0>":
		result.Outcome = work.Passed
	default:
		result.Outcome = work.Failed
	}
	return result, shellID
}
