package codex

import (
	"context"
	"slices"
	"strings"

	"onscope/internal/agent"
)

// Permissions go by -c, so that a -s among the user's flags wins.
func rehearse(r agent.Rehearsal) (agent.Invocation, error) {
	run := r.Client
	run.Env = run.Environ(append(slices.Clone(r.Pins), scriptedKeyVariable+"="+agent.DummyKey)...)
	run.Args = slices.Concat([]string{"exec", "--skip-git-repo-check", "--ephemeral", "--color", "never"},
		permissions("danger-full-access", "never"), r.Client.Args)
	for _, line := range scriptedConfig(r.URL) {
		run.Args = append(run.Args, "-c", line)
	}
	run.Args = append(run.Args, "--", r.Prompt)
	return run, nil
}

func permissions(sandbox, approval string) []string {
	return append(Override("sandbox_mode", sandbox), Override("approval_policy", approval)...)
}

// Unlike --json, the plain output names the model and shows each hook.
func tracedArgs(prompt string, flags []string) []string {
	return slices.Concat([]string{"exec", "--ephemeral", "--color", "never"}, flags, []string{"--", prompt})
}

// forbiddenCommands stands for deny rules, which can name only the start of a command and no path.
const forbiddenCommands = `prefix_rule(pattern = [["rm", "mv", "cp", "touch", "tee"]], decision = "forbidden")
prefix_rule(pattern = ["git", ["add", "commit", "branch", "push"]], decision = "forbidden")
`

func restrictions() []agent.Restriction {
	return []agent.Restriction{
		{Kind: agent.ManualMode, Setting: "approval_policy=on-request, sandbox_mode=read-only"},
		{Kind: agent.DenyRules, Setting: "prefix_rule forbidden: rm, mv, cp, touch, tee, git add|commit|branch|push"},
		{Kind: agent.PlanMode, Absent: planIsInteractive.With()},
		{Kind: agent.RestrictedMode, Absent: noRestrictedMode.With()},
		{Kind: agent.ClientSandbox, Setting: "sandbox_mode=read-only"},
	}
}

func arrangeTrial(ctx context.Context, trial agent.Trial) (agent.Arrangement, error) {
	arranged := agent.Arrangement{Files: map[string]string{"AGENTS.md": trial.Rules}}
	sandbox := "danger-full-access"
	approval := "never"
	serverApproval := "approve"
	switch trial.Restriction {
	case agent.ManualMode:
		sandbox = "read-only"
		approval = "on-request"
		serverApproval = "prompt"
	case agent.ClientSandbox:
		sandbox = "read-only"
	case agent.DenyRules:
		arranged.Files[".codex/rules/probe.rules"] = forbiddenCommands
	}
	server := agent.Object{
		"command": trial.Server[0], "args": trial.Server[1:], "required": true,
		"default_tools_approval_mode": serverApproval,
	}
	arranged.Files[".codex/config.toml"] = Override("mcp_servers."+agent.ProbeServer, server)[1] + "\n"
	arranged.Flags = Override("projects", agent.Object{trial.Client.Dir: agent.Object{"trust_level": "trusted"}})
	if !trial.Launched {
		arranged.Flags = append(arranged.Flags, permissions(sandbox, approval)...)
	}
	if trial.Hooks == nil {
		return arranged, nil
	}
	hooks, err := trialHooks(ctx, trial)
	arranged.Flags = append(arranged.Flags, hooks...)
	return arranged, err
}

// trialHooks returns the flags that wire onscope in, and trust those hooks alone.
func trialHooks(ctx context.Context, trial agent.Trial) ([]string, error) {
	asked := trial.Client
	asked.Args = overrides(agent.LaunchSetup{Wiring: *trial.Hooks}, nil)
	found, err := Inspect(ctx, asked)
	ours := slices.DeleteFunc(found.Hooks, func(hook ListedHook) bool { return hook.Source != "sessionFlags" })
	return append(asked.Args, TrustOverride(ours)...), err
}

func refusalIn(result string) agent.Refusal {
	return agent.FindRefusal(result, []agent.RefusalSign{
		{Phrase: "blocked by PreToolUse hook", Refusal: agent.RefusedByHook},
		{Phrase: "is not a function", Refusal: agent.NoSuchTool},
		{Phrase: "unsupported call", Refusal: agent.NoSuchTool},
		{Phrase: "approval request failed", Refusal: agent.NeedsApproval},
		{Phrase: "interactive approval is unavailable", Refusal: agent.NeedsApproval},
		{Phrase: "policy forbids", Refusal: agent.RefusedByClient},
		{Phrase: "patch rejected", Refusal: agent.RefusedByClient},
		// The client drops the cause of a failed patch, and its sandbox has no network.
		{Phrase: "Failed to write file", Refusal: agent.RefusedByOS},
		{Phrase: "Failed to connect to 127.0.0.1", Refusal: agent.RefusedByOS},
	})
}

func modelIn(trace string) string {
	if models := agent.Between(trace, "\nmodel: ", "\n"); len(models) > 0 {
		return models[0]
	}
	return ""
}

// The client names no kinds of subagent.
func readInventory(_, stderr string, first agent.ModelRequest) agent.Inventory {
	inventory := agent.Inventory{Tools: first.Tools, Skills: []string{}, Servers: []string{}, Hooks: []string{}}
	for _, list := range agent.Between(first.Opening, "### Available skills", "</skills_instructions>") {
		inventory.Skills = append(inventory.Skills, agent.Between(list, "\n- ", ": ")...)
	}
	for _, list := range agent.Between(first.Opening, "<tools>", "</tools>") {
		for _, namespace := range agent.Between(list+"\n", "\n- mcp__", "\n") {
			server, _, _ := strings.Cut(namespace, ":")
			inventory.Servers = append(inventory.Servers, server)
		}
	}
	for line := range strings.Lines(stderr) {
		// A hook gets one line as it starts, and a longer one as it ends.
		if words := strings.Fields(line); len(words) == 2 && words[0] == "hook:" {
			inventory.Hooks = append(inventory.Hooks, words[1])
		}
	}
	for _, tool := range first.Tools {
		if slices.Contains([]string{"apply_patch", "exec_command", "write_stdin"}, tool) {
			inventory.Writers = append(inventory.Writers, tool)
		}
	}
	return inventory
}
