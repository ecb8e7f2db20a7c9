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
	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

var (
	noPlanMode = locale.T("Codex's plan mode enforces nothing and has no flag; leave out --plan, and ask for a plan in the prompt",
		"Codex 的計畫模式不具強制力，也沒有對應的選項；請拿掉 --plan，改在提示中要求計畫", "Codex 的计划模式没有强制力，也没有对应的选项；请去掉 --plan，改在提示中要求计划")
	noReadTool = locale.T("Codex reads files only through the shell, which the profile strict forbids; use read-only or no-tools",
		"Codex 只能透過 shell 讀檔，而權限組合 strict 不允許 shell；請改用 read-only 或 no-tools",
		"Codex 只能通过 shell 读文件，而权限方案 strict 不允许 shell；请改用 read-only 或 no-tools")
	hooksTaken = locale.T("-c %s and onscope's hook would replace each other; move it to hooks.json",
		"-c %s 與 onscope 的 hook 會互相覆蓋，請把它移到 hooks.json", "-c %s 与 onscope 的 hook 会互相覆盖，请把它移到 hooks.json")
	hookNotListed = locale.T("Codex did not load onscope's hook, so it cannot be trusted for this launch; update Codex, or ask who manages it",
		"Codex 沒有載入 onscope 的 hook，因此無法在這次啟動中信任它；請更新 Codex，或洽詢管理者",
		"Codex 没有加载 onscope 的 hook，因此无法在这次启动中信任它；请更新 Codex，或咨询管理员")
	searchUnseen = locale.T("Codex's web search runs at its provider and passes no hook, so [ask] domains does not limit it; it is held to cached results",
		"Codex 的網路搜尋在供應商端執行，不經過 hook，因此不受 [ask] domains 限制；已限定只用快取結果",
		"Codex 的网络搜索在服务商一侧运行，不经过 hook，因此不受 [ask] domains 限制；已限定只用缓存结果")
	ownSandbox = locale.T("its own read-only sandbox, no approvals; no plugins, apps or MCP servers",
		"自身的唯讀沙箱，不開放核准；沒有外掛、app 與 MCP 伺服器", "自身的只读沙箱，不开放批准；没有插件、应用和 MCP 服务器")
	ownSandboxWithServers = locale.T("its own read-only sandbox, no approvals; MCP servers start outside it, for the tools under [ask] tools",
		"自身的唯讀沙箱，不開放核准；為了 [ask] tools 所列的工具，MCP 伺服器會在沙箱外啟動", "自身的只读沙箱，不开放批准；为了 [ask] tools 所列的工具，MCP 服务器会在沙箱外启动")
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
