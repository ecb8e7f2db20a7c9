package opencode

import (
	"slices"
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
		named := append(agent.PatchPaths(input.Get("patchText").Str), input.Get("filePath").Str)
		action.Paths = agent.PathsIn(dir, named...)
	case work.WebFetchAction:
		action.URLs = slices.DeleteFunc([]string{input.Get("url").Str}, func(url string) bool { return url == "" })
	}
	return action
}

func kindOfTool(tool string) work.ActionKind {
	switch tool {
	case "read", "lsp", "list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource":
		return work.ReadAction
	case "glob", "grep":
		return work.SearchAction
	case "bash":
		return agent.NativeShell()
	case "write", "edit", "apply_patch":
		return work.WriteAction
	case "websearch":
		return work.WebSearchAction
	case "webfetch":
		return work.WebFetchAction
	case "task":
		return work.DelegateAction
	// The client calls "invalid" in place of a tool that it does not offer, and that only returns an error.
	case "question", "todowrite", "invalid", "StructuredOutput":
		return work.ConverseAction
	case "skill":
		return work.SkillAction
	case "plan_exit":
		return work.LeavePlanAction
	}
	// An MCP tool is named SERVER_TOOL, with no other mark.
	if strings.Contains(tool, "_") {
		return work.MCPAction
	}
	return work.UnknownAction
}

// folderOf returns where a call runs: a command may name a folder of its own.
func folderOf(input gjson.Result, dir string) string {
	if named := agent.PathsIn(dir, input.Get("workdir").Str); named != nil {
		return named[0]
	}
	return dir
}

// outcomeOf reads a command's exit code, which is null if it timed out or was interrupted.
func outcomeOf(exit gjson.Result) work.Outcome {
	switch {
	case exit.Type != gjson.Number:
		return work.Unknown
	case exit.Int() == 0:
		return work.Passed
	}
	return work.Failed
}

// progressOf reads a call that succeeded.
func progressOf(tool string, input gjson.Result) *agent.Progress {
	if tool != "todowrite" {
		return nil
	}
	return agent.TaskListOf(input.Get("todos"), "content")
}
