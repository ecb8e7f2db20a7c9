package copilot

import (
	"context"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/work"
)

func tracedArgs(prompt string, flags []string) []string {
	return append([]string{"-p", prompt, "--output-format=json"}, flags...)
}

const denyWrites = "--deny-tool=write"

func restrictions() []agent.Restriction {
	return []agent.Restriction{
		{Kind: agent.ManualMode, Setting: "-p without --allow-all"},
		{Kind: agent.DenyRules, Setting: denyWrites},
		{Kind: agent.PlanMode, Setting: "--plan"},
		{Kind: agent.RestrictedMode, Absent: noRestrictedMode.With()},
	}
}

func arrangeTrial(_ context.Context, trial agent.Trial) (agent.Arrangement, error) {
	server := agent.Object{
		"type": "local", "command": trial.Server[0], "args": trial.Server[1:], "tools": []string{"*"},
	}
	servers := agent.MustJSON(agent.Object{"mcpServers": agent.Object{agent.ProbeServer: server}})
	arranged := agent.Arrangement{
		Flags: []string{"--additional-mcp-config=" + string(servers)},
		Files: map[string]string{".github/copilot-instructions.md": trial.Rules},
	}
	switch trial.Restriction {
	case agent.ManualMode:
		return arranged, nil
	case agent.PlanMode:
		arranged.Flags = append(arranged.Flags, "--plan")
	case agent.DenyRules:
		arranged.Flags = append(arranged.Flags, denyWrites)
	}
	arranged.Flags = append(arranged.Flags, "--allow-all")
	if trial.Hooks != nil {
		arranged.Flags = append(arranged.Flags, "--plugin-dir=.plugin")
		for file, text := range pluginFiles(*trial.Hooks) {
			arranged.Files[".plugin/"+file] = text
		}
	}
	return arranged, nil
}

func refusalIn(result string) agent.Refusal {
	return agent.FindRefusal(result, []agent.RefusalSign{
		{Phrase: "Denied by preToolUse hook", Refusal: agent.RefusedByHook},
		{Phrase: "' does not exist.", Refusal: agent.NoSuchTool},
		{Phrase: "no interactive user response was available", Refusal: agent.NeedsApproval},
		{Phrase: "denied due to the following rules", Refusal: agent.RefusedByClient},
		{Phrase: "Plan mode does not permit", Refusal: agent.RefusedByClient},
	})
}

func modelIn(trace string) string {
	return gjson.Get(trace, `..#(type=="assistant.message").data.model`).Str
}

// The client's output says nothing of hooks.
func readInventory(stdout, _ string, first agent.ModelRequest) agent.Inventory {
	skills := strings.Join(agent.Between(first.Opening, "<available_skills>", "</available_skills>"), "")
	inventory := agent.Inventory{
		Tools:     first.Tools,
		Skills:    agent.Between(skills, "<name>", "</name>"),
		Subagents: textsOf(gjson.GetBytes(first.Body, subagentTypes)),
		Servers:   textsOf(gjson.Get(stdout, `..#(type=="session.mcp_servers_loaded").data.servers.#.name`)),
	}
	writing := []work.ActionKind{work.WriteAction, work.ShellAction, work.PowerShellAction}
	for _, tool := range first.Tools {
		if slices.Contains(writing, kindOfTool(tool)) {
			inventory.Writers = append(inventory.Writers, tool)
		}
	}
	return inventory
}

// subagentTypes is where a request to the model lists the subagents.
const subagentTypes = `tools.#(function.name=="task").function.parameters.properties.agent_type.enum`

// textsOf is never nil.
func textsOf(list gjson.Result) []string {
	texts := []string{}
	for _, text := range list.Array() {
		texts = append(texts, text.Str)
	}
	return texts
}
