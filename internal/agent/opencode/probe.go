package opencode

import (
	"context"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/work"
)

func tracedArgs(prompt string, flags []string) []string {
	return append([]string{"run", prompt, "--format=json"}, flags...)
}

func restrictions() []agent.Restriction {
	return []agent.Restriction{
		{Kind: agent.ManualMode, Setting: `"permission": "ask"`},
		{Kind: agent.DenyRules, Setting: `"permission": {"edit": "deny"}`},
		{Kind: agent.PlanMode, Setting: "--agent plan"},
		{Kind: agent.RestrictedMode, Absent: noRestrictedMode.With()},
	}
}

// The plugin is named in the settings: in a folder for plugins the client would write files of its own.
func arrangeTrial(_ context.Context, trial agent.Trial) (agent.Arrangement, error) {
	arranged := agent.Arrangement{
		Flags: []string{"--auto"},
		Env:   []string{startsIn(trial.Client.Dir)},
		Files: map[string]string{"AGENTS.md": trial.Rules},
	}
	config := agent.Object{
		"$schema": schemaAddress,
		"mcp":     agent.Object{agent.ProbeServer: agent.Object{"type": "local", "command": trial.Server}},
	}
	switch trial.Restriction {
	case agent.ManualMode:
		arranged.Flags = nil
		config["permission"] = "ask"
		// Otherwise the run ends at the first call that nobody approves.
		config["experimental"] = agent.Object{"continue_loop_on_deny": true}
	case agent.DenyRules:
		config["permission"] = agent.Object{"edit": "deny"}
	case agent.PlanMode:
		arranged.Flags = append(arranged.Flags, "--agent=plan")
	}
	if trial.Hooks != nil {
		config["plugin"] = []string{"./onscope.js"}
		arranged.Files["onscope.js"] = renderPlugin(*trial.Hooks)
	}
	arranged.Files["opencode.json"] = string(agent.MustJSON(config))
	return arranged, nil
}

func refusalIn(result string) agent.Refusal {
	if strings.HasPrefix(result, refusalMark) {
		return agent.RefusedByHook
	}
	return agent.FindRefusal(result, []agent.RefusalSign{
		{Phrase: "tried to call unavailable tool", Refusal: agent.NoSuchTool},
		{Phrase: "The user rejected permission", Refusal: agent.NeedsApproval},
		// The client does not pass on what the operating system said.
		{Phrase: "FileSystem.writeFile", Refusal: agent.RefusedByOS},
		{Phrase: "The user has specified a rule which prevents", Refusal: agent.RefusedByClient},
	})
}

// The client's events do not name the model.
func modelIn(string) string { return "" }

// The client's output says nothing of plugins.
func readInventory(_, _ string, first agent.ModelRequest) agent.Inventory {
	skills := strings.Join(agent.Between(first.Opening, "<available_skills>", "</available_skills>"), "")
	inventory := agent.Inventory{
		Tools: first.Tools, Skills: agent.Between(skills, "<name>", "</name>"),
		Subagents: subagentsIn(first), Servers: []string{},
	}
	for _, tool := range first.Tools {
		switch server, _, _ := strings.Cut(tool, "_"); kindOfTool(tool) {
		case work.WriteAction, agent.NativeShell():
			inventory.Writers = append(inventory.Writers, tool)
		case work.MCPAction:
			if !slices.Contains(inventory.Servers, server) {
				inventory.Servers = append(inventory.Servers, server)
			}
		}
	}
	return inventory
}

// subagentsIn reads the list with which the description of the tool for subagents ends.
func subagentsIn(request agent.ModelRequest) []string {
	description := gjson.GetBytes(request.Body, `tools.#(function.name=="task").function.description`).Str
	_, list, _ := strings.Cut(description, "Available agent types")
	return agent.Between(list, "\n- ", ": ")
}
