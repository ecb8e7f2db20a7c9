package opencode

import (
	"cmp"
	"context"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/system/files"
	"onscope/internal/work"
)

// ownConfigVariable keeps what configVariable held before a launch added its plugin.
const ownConfigVariable = "ONSCOPE_OPENCODE_CONFIG"

// The plugin is named in a variable, whose list is added to those of the settings. No setting takes one away.
func prepareLaunch(_ context.Context, setup agent.LaunchSetup) (launch agent.Launch, err error) {
	args := agent.SplitArguments(setup.Command.Args)
	launch.Caveats, err = setup.RefuseHazards(agent.Hazards{
		DropsHooks:    pluginsOff(setup.Command),
		LeavesProject: args.Find("--dir", "--attach"),
	})
	if err != nil {
		return launch, err
	}
	layout := layoutIn(setup.Scratch, "onscope")
	if err := files.Write(layout.Settings, []byte(renderPlugin(setup.Wiring)), 0o600); err != nil {
		return launch, err
	}
	ownConfig := setup.Command.Getenv(configVariable)
	config, err := withValues(configVariable, ownConfig, agent.Object{"plugin.-1": fileURL(layout.Settings)})
	if err != nil {
		return launch, err
	}
	launch.Invocation = setup.Command
	launch.Env = launch.Environ(config, ownConfigVariable+"="+cmp.Or(ownConfig, "{}"), startsIn(launch.Dir))
	if setup.Question == nil {
		return launch, nil
	}
	if err := addQuestion(&launch, *setup.Question); err != nil {
		return launch, err
	}
	if err := files.Write(layout.Rules, []byte(setup.Question.Policy), 0o600); err != nil {
		return launch, err
	}
	written, err := writeIgnoreLists(launch.Dir)
	launch.Caveats = append(launch.Caveats, written...)
	return launch, err
}

func fileURL(path string) string {
	// A path of Windows starts with its drive.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return address.String()
}

// addQuestion only takes tools away. To allow one would answer a question that the user's settings put to them.
func addQuestion(launch *agent.Launch, question agent.Question) error {
	args := agent.SplitArguments(launch.Args)
	if question.Plan {
		for _, chosen := range args.Take("--agent") {
			if chosen != "plan" {
				return planWithAgent.With(chosen)
			}
		}
		args.Add("--agent=plan")
		launch.Caveats = append(launch.Caveats, noPlanFile.With())
	}
	switch {
	case question.Print:
		args.Flags = slices.Insert(args.Flags, 0, "run")
		args.Operands = append(args.Operands, question.Prompt)
	case question.Prompt != "":
		args.Add("--prompt=" + question.Prompt)
	}
	launch.Args = args.Join()
	denied := deniedUnder(question.Profile)
	launch.Limits = permissionsDeny.With(strings.Join(denied, ", "))
	rules := agent.Object{}
	for _, permission := range denied {
		rules[permission] = "deny"
	}
	permissions, err := withValues(permissionVariable, launch.Getenv(permissionVariable), rules)
	launch.Env = launch.Environ(permissions)
	return err
}

// deniedUnder returns the client's permissions that no call needs under a profile. "edit" is every file tool's.
func deniedUnder(profile work.Profile) []string {
	denied := []string{"edit", "skill"}
	if profile.Name == work.WebProfile {
		return denied
	}
	denied = append(denied, "webfetch", "websearch")
	switch profile.Name {
	case work.StrictProfile:
		return append(denied, "bash", "task")
	case work.NoToolsProfile:
		return append(denied, "bash", "task", "read", "glob", "grep", "lsp")
	}
	return denied
}
