package gemini

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/work"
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
