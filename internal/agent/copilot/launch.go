package copilot

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/system/files"
	"onscope/internal/work"
)

const (
	// instructionsVariable lists further folders with instructions for the model.
	instructionsVariable = "COPILOT_CUSTOM_INSTRUCTIONS_DIRS"
	noServers            = "--disable-builtin-mcps"
)

// The hooks come as a plugin, which needs no trust and no change to any settings.
func prepareLaunch(_ context.Context, setup agent.LaunchSetup) (launch agent.Launch, err error) {
	args := agent.SplitArguments(setup.Command.Args)
	launch.Caveats, err = setup.RefuseHazards(agent.Hazards{
		LeavesProject: args.Find("-C", "--worktree", "-w", "--connect", "--cloud"),
		Loosens:       args.Find("--available-tools"),
	})
	if err != nil {
		return launch, err
	}
	offSwitch := findOffSwitch(setup.Root)
	if offSwitch != "" {
		launch.Caveats = append(launch.Caveats, hooksOff.With(offSwitch))
	}
	plugin := filepath.Join(setup.Scratch, "plugin")
	args.Add("--plugin-dir=" + plugin)
	launch.Invocation = setup.Command
	launch.Program = withoutLoader(launch.Program)
	if setup.Question != nil {
		limitTools(&launch, &args, setup.Question.Profile, offSwitch == "")
		err = addQuestion(&launch, &args, setup)
	}
	launch.Args = args.Join()
	for file, text := range pluginFiles(setup.Wiring) {
		err = errors.Join(err, files.Write(filepath.Join(plugin, file), []byte(text), 0o600))
	}
	return launch, err
}

// withoutLoader returns the binary that npm's loader would start. That script passes no signal on, so the agent would
// go on working after its run was ended.
func withoutLoader(program string) string {
	path, err := exec.LookPath(program)
	if path = files.Resolve(path); err != nil || filepath.Base(path) != "npm-loader.js" {
		return program
	}
	// The platform's package lies inside the loader's after a global install, and otherwise beside it.
	for _, folder := range []string{"node_modules/@github", ".."} {
		if found, _ := filepath.Glob(filepath.Join(filepath.Dir(path), folder, "copilot-*", name)); len(found) == 1 {
			return found[0]
		}
	}
	return program
}

func pluginFiles(wiring agent.Wiring) map[string]string {
	return map[string]string{
		"plugin.json": `{"name": "onscope-launch", "version": "1.0.0", "hooks": "hooks.json"}`,
		"hooks.json":  renderHooks(wiring),
	}
}

// findOffSwitch returns a file of a project that switches all hooks off, or "".
func findOffSwitch(root string) string {
	for _, path := range projectSettings(root) {
		if text, err := files.ReadText(path); err == nil && readSwitches(path, text).Off != nil {
			return path
		}
	}
	return ""
}

// limitTools offers only what the profile may use. Without the hook, that is only what is safe by its name.
func limitTools(launch *agent.Launch, args *agent.Arguments, profile work.Profile, hookRuns bool) {
	tools, checked := profileTools(profile)
	if hookRuns {
		tools = append(tools, checked...)
	} else if len(checked) > 0 {
		launch.Caveats = append(launch.Caveats, notOffered.With(strings.Join(checked, ", ")))
	}
	launch.Limits = offersNothing.With()
	if len(tools) > 0 {
		launch.Limits = offersOnly.With(strings.Join(tools, ", "))
	}
	args.Add(onlyTools(tools))
	if !profile.AllowsMCP() {
		args.Add(noServers)
	}
}

// onlyTools names a tool that does not exist if there is none to offer, since an empty list offers them all.
func onlyTools(tools []string) string {
	return "--available-tools=" + cmp.Or(strings.Join(tools, ","), "none")
}

// readingTools has both names of the search tool, which depend on the model.
func readingTools() []string { return []string{"view", "grep", "rg", "glob"} }

// profileTools returns the tools that are safe by their name, and those whose every call the hook must check.
func profileTools(profile work.Profile) (safe, checked []string) {
	switch profile.Name {
	case work.NoToolsProfile:
		return nil, nil
	case work.StrictProfile:
		return readingTools(), nil
	}
	safe = readingTools()
	checked = []string{"bash", "read_bash", "task", "read_agent"}
	if agent.NativeShell() == work.PowerShellAction {
		checked = []string{"powershell", "read_powershell", "task", "read_agent"}
	}
	if profile.Name == work.WebProfile {
		safe = append(safe, "web_search")
		checked = append(checked, "web_fetch")
	}
	// Anything else in the list is another client's name for a tool.
	listed := slices.DeleteFunc(slices.Clone(profile.Tools), func(tool string) bool { return !isMCP(tool) })
	return safe, append(checked, listed...)
}

func addQuestion(launch *agent.Launch, args *agent.Arguments, setup agent.LaunchSetup) error {
	question := setup.Question
	if question.Plan {
		if flag := args.Find("--mode", "--autopilot"); flag != "" {
			return planWithMode.With(flag)
		}
		args.Add("--plan")
		launch.Caveats = append(launch.Caveats, noPlanFile.With())
	}
	switch {
	case question.Print:
		args.Add("--silent", "--prompt="+question.Prompt)
	case question.Prompt != "":
		args.Add("--interactive=" + question.Prompt)
	}
	// No flag adds to the model's instructions.
	folder := filepath.Join(setup.Scratch, "instructions")
	folders := strings.TrimPrefix(setup.Command.Getenv(instructionsVariable)+","+folder, ",")
	launch.Env = setup.Command.Environ(instructionsVariable + "=" + folders)
	return files.Write(filepath.Join(folder, "onscope.instructions.md"), []byte(question.Policy), 0o600)
}
