package gemini

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	planWithMode = locale.T("--plan cannot go with %s; leave one of them out", "--plan 不能與 %s 並用，請拿掉其中一個", "--plan 不能与 %s 同用，请去掉其中一个")
	hooksOff     = locale.T("%s switches hooks off, and Gemini CLI has no way to overrule it: onscope's hook will not run",
		"%s 關閉了 hook，而 Gemini CLI 無法蓋過這項設定：onscope 的 hook 不會執行", "%s 关闭了 hook，而 Gemini CLI 无法覆盖这项设置：onscope 的 hook 不会运行")
	noPlanFile = locale.T("Gemini CLI writes no plan file in this session; the plan comes as its answer",
		"Gemini CLI 在這個工作階段不會寫出計畫檔，計畫會直接以回答呈現", "Gemini CLI 在这个会话中不会写出计划文件，计划会直接以回答给出")
	nobodyToConfirm = locale.T("%s is not offered with --print: a project can switch Gemini CLI's hooks off, so each call would need your yes",
		"使用 --print 時不提供 %s：專案可以關閉 Gemini CLI 的 hook，所以每次呼叫都需要你同意", "使用 --print 时不提供 %s：项目可以关闭 Gemini CLI 的 hook，所以每次调用都需要你同意")
	policyAllows   = locale.T("a policy that allows only %s", "政策只允許 %s", "策略只允许 %s")
	policyConfirms = locale.T("%v, and with your yes %s", "%v，經你同意後另可使用 %s", "%v，经你同意后还可使用 %s")
	policyNothing  = locale.T("a policy that allows no tool", "政策不允許任何工具", "策略不允许任何工具")
)

// The client has no flag for hooks, so it gets a stand-in for its home folder.
func prepareLaunch(_ context.Context, setup agent.LaunchSetup) (launch agent.Launch, err error) {
	args := agent.SplitArguments(setup.Command.Args)
	launch.Caveats, err = setup.RefuseHazards(agent.Hazards{
		// Its sandbox is a container, in which the hook's binary does not exist.
		LeavesProject: args.Find("--worktree", "-w", "--sandbox", "-s"),
		Loosens:       args.Find("--policy", "--admin-policy", "--yolo", "-y"),
	})
	if err != nil {
		return launch, err
	}
	projectSettings := filepath.Join(setup.Command.Dir, profileFolder, settingsName)
	settings, _ := readProfileSettings(projectSettings)
	if gjson.GetBytes(settings, "hooksConfig.enabled").Type == gjson.False {
		launch.Caveats = append(launch.Caveats, hooksOff.With(projectSettings))
	}
	var instructions string
	if setup.Question != nil {
		if err := addQuestion(&launch, &args, setup); err != nil {
			return launch, err
		}
		instructions = setup.Question.Policy
	}
	hooks := hookTable(setup.Wiring)
	for _, groups := range hooks {
		// A name of its own keeps the hook off any list of disabled ones.
		groups[0].Hooks[0].Name += "-" + strings.ToLower(setup.Wiring.Run[:6])
	}
	home, err := newStandInHome(filepath.Join(setup.Scratch, "home"), hooks, instructions)
	if err != nil {
		return launch, err
	}
	launch.Invocation = setup.Command
	launch.Finish = home.handBack
	launch.Args = args.Join()
	launch.Env = setup.Command.Environ(homeVariable+"="+home.dir, realHomeVariable+"="+home.realDir)
	return launch, nil
}

// addQuestion adds a policy that is read-only by itself, whether or not the hook runs.
func addQuestion(launch *agent.Launch, args *agent.Arguments, setup agent.LaunchSetup) error {
	question := setup.Question
	if question.Plan {
		for _, mode := range args.Take("--approval-mode") {
			if mode != "plan" {
				return planWithMode.With("--approval-mode " + mode)
			}
		}
		args.Add("--approval-mode=plan")
		launch.Caveats = append(launch.Caveats, noPlanFile.With())
	}
	allowed, confirmed := profileTools(question.Profile)
	if question.Print && len(confirmed) > 0 {
		launch.Caveats = append(launch.Caveats, nobodyToConfirm.With(strings.Join(confirmed, ", ")))
		confirmed = nil
	}
	switch launch.Limits = policyAllows.With(strings.Join(allowed, ", ")); {
	case len(allowed) == 0:
		launch.Limits = policyNothing.With()
	case len(confirmed) > 0:
		launch.Limits = policyConfirms.With(launch.Limits, strings.Join(confirmed, ", "))
	}
	path := filepath.Join(setup.Scratch, "policy.toml")
	args.Add("--policy=" + path)
	if !question.Profile.AllowsMCP() {
		args.Add(noServers)
	}
	switch {
	case question.Print:
		args.Add("--prompt=" + question.Prompt)
	case question.Prompt != "":
		args.Add("--prompt-interactive=" + question.Prompt)
	}
	return writeToolPolicy(path, allowed, confirmed)
}

// profileTools returns the tools that are safe by their name, and those that are safe only for some arguments.
func profileTools(profile work.Profile) (allowed, confirmed []string) {
	switch profile.Name {
	case work.NoToolsProfile:
		return nil, nil
	case work.StrictProfile:
		return readingTools(), nil
	}
	// A subagent's calls are held to the same policy.
	allowed = slices.Concat(readingTools(), []string{"invoke_agent"})
	confirmed = []string{"run_shell_command"}
	if profile.Name == work.WebProfile {
		allowed = append(allowed, "google_web_search")
		confirmed = append(confirmed, "web_fetch")
	}
	for _, tool := range profile.Tools {
		// Anything else in the list is another client's name for a tool, or a glob that could match a built-in one.
		if strings.HasPrefix(tool, "mcp_") && !strings.HasPrefix(tool, "mcp__") {
			allowed = append(allowed, tool)
		}
	}
	return allowed, confirmed
}
