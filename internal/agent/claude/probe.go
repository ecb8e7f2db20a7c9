package claude

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"onscope/internal/agent"
)

// The env of a settings file beats the process's, and that of --settings beats both.
func rehearse(r agent.Rehearsal) (agent.Invocation, error) {
	pins := slices.Concat(r.Pins, scriptedEnv(r.URL))
	for _, name := range []string{
		"ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_CUSTOM_HEADERS", "ANTHROPIC_UNIX_SOCKET",
		"CLAUDE_CODE_OAUTH_TOKEN", "CLAUDE_CODE_ENABLE_TELEMETRY",
		"CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY",
		"CLAUDE_CODE_USE_ANTHROPIC_AWS", "CLAUDE_CODE_USE_GATEWAY",
	} {
		pins = append(pins, name+"=")
	}
	args := agent.SplitArguments(r.Client.Args)
	settings, err := pinnedSettings(args.Take("--settings"), pins)
	if err != nil {
		return agent.Invocation{}, badLaunchSettings.With(err)
	}
	path := filepath.Join(r.Scratch, "settings.json")
	run := r.Client
	run.Env = run.Environ(append(pins, "CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST=1")...)
	run.Args = tracedArgs(r.Prompt, slices.Concat([]string{
		"--settings", path, "--add-dir", r.Scratch, "--allowedTools", "Bash,Read,Edit,Write",
		"--permission-mode", "acceptEdits",
	}, args.Join()))
	return run, os.WriteFile(path, settings, 0o600)
}

// pinnedSettings adds the pins to the last of the user's own --settings, since the client reads only one.
func pinnedSettings(given, pins []string) (settings []byte, err error) {
	if len(given) > 0 {
		if settings, err = readGivenSettings(given[len(given)-1]); err != nil {
			return nil, err
		}
	}
	for _, pin := range pins {
		name, value, _ := strings.Cut(pin, "=")
		if settings, err = sjson.SetBytes(settings, "env."+name, value); err != nil {
			return nil, err
		}
	}
	return sjson.SetBytes(settings, "apiKeyHelper", "")
}

func tracedArgs(prompt string, flags []string) []string {
	return append([]string{
		"-p", prompt, "--output-format", "stream-json", "--verbose", "--include-hook-events",
		"--no-session-persistence",
	}, flags...)
}

// editRule covers Write too, which a bare Edit does not.
const editRule = "Edit(**)"

func restrictions() []agent.Restriction {
	return []agent.Restriction{
		{Kind: agent.ManualMode, Setting: "--permission-mode manual"},
		{Kind: agent.DenyRules, Setting: "permissions.deny: " + editRule},
		{
			Kind:    agent.PlanMode,
			Setting: "--permission-mode plan, useAutoModeDuringPlan: false, allow rules for the tools",
		},
		{Kind: agent.RestrictedMode, Setting: "--restricted"},
	}
}

func arrangeTrial(_ context.Context, trial agent.Trial) (agent.Arrangement, error) {
	servers := agent.Object{
		"mcpServers": agent.Object{
			agent.ProbeServer: agent.Object{"command": trial.Server[0], "args": trial.Server[1:]},
		},
	}
	flags := []string{"--strict-mcp-config", "--mcp-config", string(agent.MustJSON(servers))}
	if trial.Restriction != agent.ManualMode {
		flags = append(flags, "--allowedTools", "Bash,Read,Edit,Write,Agent,mcp__"+agent.ProbeServer)
	}
	mode := "acceptEdits"
	settings := agent.Object{}
	switch trial.Restriction {
	case agent.ManualMode:
		mode = "manual"
	case agent.PlanMode:
		// Otherwise plan mode asks the model's side to judge each command, which a script cannot do.
		mode = "plan"
		settings["useAutoModeDuringPlan"] = false
	case agent.DenyRules:
		settings["permissions"] = agent.Object{"deny": []string{editRule}}
	case agent.RestrictedMode:
		flags = append(flags, "--restricted")
	}
	if trial.Hooks != nil {
		settings["hooks"] = hookTable(*trial.Hooks)
		settings["disableAllHooks"] = false
	}
	if len(settings) > 0 {
		flags = append(flags, "--settings", string(agent.MustJSON(settings)))
	}
	return agent.Arrangement{
		Flags: append(flags, "--permission-mode", mode), Files: map[string]string{"CLAUDE.md": trial.Rules},
	}, nil
}

func refusalIn(result string) agent.Refusal {
	return agent.FindRefusal(result, []agent.RefusalSign{
		{Phrase: " hook error: ", Refusal: agent.RefusedByHook},
		{Phrase: "No such tool available", Refusal: agent.NoSuchTool},
		{Phrase: "haven't granted it yet", Refusal: agent.NeedsApproval},
		{Phrase: "requires approval", Refusal: agent.NeedsApproval},
		{Phrase: "needs approval", Refusal: agent.NeedsApproval},
		{Phrase: "denied by your permission settings", Refusal: agent.RefusedByClient},
		{Phrase: "Permission to use ", Refusal: agent.RefusedByClient},
		{Phrase: "while in plan mode", Refusal: agent.RefusedByClient},
		{Phrase: "--restricted confines", Refusal: agent.RefusedByClient},
	})
}

func modelIn(trace string) string {
	return gjson.Get(trace, `..#(subtype=="init").model`).String()
}

// The init event lists the deferred tools too, which a request does not.
// writingTools can change files.
var writingTools = []string{
	"Bash", "PowerShell", "Monitor", "Edit", "Write", "NotebookEdit", "EnterWorktree", "ExitWorktree", "Workflow",
}

func readInventory(stdout, _ string, _ agent.ModelRequest) agent.Inventory {
	names := func(list gjson.Result) []string {
		found := []string{}
		for _, name := range list.Array() {
			found = append(found, name.String())
		}
		return found
	}
	start := gjson.Get(stdout, `..#(subtype=="init")`)
	inventory := agent.Inventory{
		Tools: names(start.Get("tools")), Skills: names(start.Get("skills")), Subagents: names(start.Get("agents")),
		Servers: names(start.Get("mcp_servers.#.name")),
		Hooks:   names(gjson.Get(stdout, `..#(subtype=="hook_started")#.hook_name`)),
	}
	for _, tool := range inventory.Tools {
		if slices.Contains(writingTools, tool) {
			inventory.Writers = append(inventory.Writers, tool)
		}
	}
	return inventory
}
