package codex

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/system/files"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

// The hook travels in -c, together with the trust for it and for no other.
func prepareLaunch(ctx context.Context, setup agent.LaunchSetup) (launch agent.Launch, err error) {
	args := agent.SplitArguments(setup.Command.Args)
	// Overrides after a subcommand replace all those before it, so the user's move to the end with ours.
	settings := takeSettings(&args)
	if launch.Caveats, err = setup.RefuseHazards(hazards(setup, args, settings)); err != nil {
		return launch, err
	}
	if err := refuse(setup.Question, settings); err != nil {
		return launch, err
	}
	overrides := overrides(setup, settings)
	query := setup.Command
	query.Args = append(withoutOutsideTools(nil), overrides...)
	loaded, err := Inspect(ctx, query)
	if err != nil {
		return launch, err
	}
	ours := slices.DeleteFunc(loaded.Hooks, func(hook ListedHook) bool {
		return hook.Source != "sessionFlags" || !strings.Contains(hook.Command, setup.Wiring.Run)
	})
	if len(ours) == 0 && len(launch.Caveats) == 0 {
		return launch, hookNotListed.With()
	}
	args.Add(append(overrides, TrustOverride(ours)...)...)
	if setup.Question != nil {
		addQuestion(&launch, &args, *setup.Question, loaded)
	}
	avoidsDaemon := func(arg string) bool {
		return slices.Contains([]string{"exec", "e", "review", "--no-daemon"}, arg)
	}
	if !slices.ContainsFunc(args.Flags, avoidsDaemon) {
		// The shared background server would run the session outside our environment and our sandbox.
		args.Flags = slices.Insert(args.Flags, 0, "--no-daemon")
	}
	launch.Invocation = setup.Command
	launch.Args = args.Join()
	return launch, nil
}

// setting is one of the user's own overrides.
type setting struct{ key, value string }

func takeSettings(args *agent.Arguments) (settings []setting) {
	for _, given := range args.Take("--config", "-c") {
		key, value, _ := strings.Cut(given, "=")
		settings = append(settings, setting{strings.TrimSpace(key), strings.TrimSpace(value)})
	}
	for _, feature := range args.Take("--enable") {
		settings = append(settings, setting{"features." + feature, "true"})
	}
	for _, feature := range args.Take("--disable") {
		settings = append(settings, setting{"features." + feature, "false"})
	}
	return settings
}

func (s setting) dropsHooks() bool { return s == setting{"features.hooks", "false"} }

func (s setting) under(tables ...string) bool {
	table, _, _ := strings.Cut(s.key, ".")
	return slices.Contains(tables, table)
}

func hazards(setup agent.LaunchSetup, args agent.Arguments, settings []setting) agent.Hazards {
	found := agent.Hazards{
		LeavesProject: args.Find("--worktree", "--cloud", "--remote"),
		Loosens: args.Find("--sandbox", "-s", "--ask-for-approval", "-a", "--approve-for-me", "--full-auto",
			"--add-dir", "--search",
			"--yolo", "--dangerously-bypass-approvals-and-sandbox", "--dangerously-bypass-hook-trust"),
	}
	for _, dir := range args.Values("--cd", "-C") {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(setup.Command.Dir, dir)
		}
		if _, inside := pathname.Within(setup.Root, files.Resolve(dir)); !inside {
			found.LeavesProject = "--cd " + dir
		}
	}
	for _, given := range settings {
		if given.dropsHooks() {
			found.DropsHooks = "--disable hooks"
		}
		if given.under("sandbox_mode", "approval_policy", "permissions", "default_permissions", "web_search") {
			found.Loosens = cmp.Or(found.Loosens, "-c "+given.key)
		}
	}
	return found
}

func refuse(question *agent.Question, settings []setting) error {
	switch taken := slices.IndexFunc(settings, func(s setting) bool { return s.under("hooks") }); {
	case taken >= 0:
		return hooksTaken.With(settings[taken].key)
	case question != nil && question.Plan:
		return noPlanMode.With()
	case question != nil && question.Profile.Name == work.StrictProfile:
		return noReadTool.With()
	}
	return nil
}

// overrides returns the user's settings and then the hook, switched on over whatever the project says.
func overrides(setup agent.LaunchSetup, settings []setting) (flags []string) {
	for _, given := range settings {
		flags = append(flags, "-c", given.key+"="+given.value)
	}
	table := hookTable(setup.Wiring)
	for _, event := range slices.Sorted(maps.Keys(table)) {
		flags = append(flags, hookOverride(event, table[event])...)
	}
	return append(flags, Override("features.hooks", !slices.ContainsFunc(settings, setting.dropsHooks))...)
}

// addQuestion adds Codex's own sandbox, because text typed into a running command and its hosted search pass no hook.
func addQuestion(launch *agent.Launch, args *agent.Arguments, question agent.Question, loaded Inspection) {
	first := []string{"--sandbox=read-only"}
	if question.Print {
		first = []string{"exec", "--sandbox=read-only", "--skip-git-repo-check", "--ignore-rules"}
	}
	args.Flags = append(first, args.Flags...)
	search := "disabled"
	if question.Profile.Name == work.WebProfile {
		search = "cached"
		launch.Caveats = append(launch.Caveats, searchUnseen.With())
	}
	launch.Limits = ownSandbox.With()
	if question.Profile.AllowsMCP() {
		launch.Limits = ownSandboxWithServers.With()
		loaded.MCPServers = nil
	}
	args.Add(slices.Concat(
		Override("approval_policy", "never"), Override("web_search", search), withoutOutsideTools(loaded.MCPServers),
		Override("developer_instructions", strings.TrimSpace(loaded.Instructions+"\n\n"+question.Policy)),
	)...)
	if question.Profile.Name == work.NoToolsProfile {
		args.Add(Override("features.shell_tool", false)...)
	}
	if question.Prompt != "" {
		args.Operands = append(args.Operands, question.Prompt)
	}
}
