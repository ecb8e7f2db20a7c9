package gemini

import (
	"context"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
)

func tracedArgs(prompt string, flags []string) []string {
	return append([]string{"-p", prompt, "-o", "stream-json"}, flags...)
}

const (
	denyRulesFile = ".gemini/deny.toml"
	denyRules     = "[[rule]]\ntoolName = [\"write_file\", \"replace\"]\ndecision = \"deny\"\npriority = 900\n"
)

func restrictions() []agent.Restriction {
	return []agent.Restriction{
		{Kind: agent.ManualMode, Setting: "--approval-mode default"},
		{Kind: agent.DenyRules, Setting: "--policy deny: write_file, replace"},
		{Kind: agent.PlanMode, Setting: "--approval-mode plan"},
		{Kind: agent.RestrictedMode, Absent: noRestrictedMode.With()},
	}
}

// No flag adds a hook or an MCP server, so they go into the project's settings.
func arrangeTrial(_ context.Context, trial agent.Trial) (agent.Arrangement, error) {
	arranged := agent.Arrangement{
		Env:   []string{"GEMINI_CLI_TRUST_WORKSPACE=true"},
		Files: map[string]string{"GEMINI.md": trial.Rules},
	}
	mode := "yolo"
	switch trial.Restriction {
	case agent.ManualMode:
		mode = "default"
	case agent.PlanMode:
		mode = "plan"
	case agent.DenyRules:
		arranged.Files[denyRulesFile] = denyRules
		arranged.Flags = append(arranged.Flags, "--policy="+denyRulesFile)
	}
	arranged.Flags = append(arranged.Flags, "--approval-mode", mode)
	settings := agent.Object{
		"mcpServers": agent.Object{
			agent.ProbeServer: agent.Object{"command": trial.Server[0], "args": trial.Server[1:]},
		},
	}
	if trial.Hooks != nil {
		settings["hooks"] = hookTable(*trial.Hooks)
		settings["hooksConfig"] = agent.Object{"enabled": true}
	}
	arranged.Files[".gemini/settings.json"] = string(agent.MustJSON(settings))
	return arranged, nil
}

func refusalIn(result string) agent.Refusal {
	return agent.FindRefusal(result, []agent.RefusalSign{
		{Phrase: "Tool execution blocked", Refusal: agent.RefusedByHook},
		{Phrase: `" not found.`, Refusal: agent.NoSuchTool},
		{Phrase: "is not available to this agent", Refusal: agent.NoSuchTool},
		{Phrase: "requires user confirmation", Refusal: agent.NeedsApproval},
		{Phrase: "denied by policy", Refusal: agent.RefusedByClient},
		{Phrase: "Path not in workspace", Refusal: agent.RefusedByClient},
	})
}

func modelIn(trace string) string {
	return gjson.Get(trace, `..#(type=="init").model`).String()
}

// The client's output says nothing of hooks.
func readInventory(_, _ string, first agent.ModelRequest) agent.Inventory {
	listed := func(tag string) []string {
		lists := agent.Between(first.Opening, "<"+tag+">", "</"+tag+">")
		return agent.Between(strings.Join(lists, ""), "<name>", "</name>")
	}
	inventory := agent.Inventory{
		Tools: first.Tools, Skills: listed("available_skills"), Subagents: listed("available_subagents"),
		Servers: []string{},
	}
	// The instructions for older models list subagents in plain lines.
	for _, list := range agent.Between(first.Opening, "The following sub-agents are available:", "\nRemember ") {
		inventory.Subagents = append(inventory.Subagents, agent.Between(list, "\n- ", " -> ")...)
	}
	for _, tool := range first.Tools {
		if slices.Contains([]string{"write_file", "replace", "run_shell_command"}, tool) {
			inventory.Writers = append(inventory.Writers, tool)
		}
		if rest, isMCP := strings.CutPrefix(tool, "mcp_"); isMCP {
			if server, _, _ := strings.Cut(rest, "_"); !slices.Contains(inventory.Servers, server) {
				inventory.Servers = append(inventory.Servers, server)
			}
		}
	}
	return inventory
}
