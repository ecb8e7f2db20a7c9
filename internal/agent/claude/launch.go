package claude

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// hookSwitches are the variables behind --bare and --safe-mode.
func hookSwitches() []string { return []string{"CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE"} }

func planDir() string { return filepath.Join(profileDir(), "plans") }

// The hook travels in --settings, which holds under --restricted too.
func prepareLaunch(ctx context.Context, setup agent.LaunchSetup) (launch agent.Launch, err error) {
	args := agent.SplitArguments(setup.Command.Args)
	if launch.Caveats, err = setup.RefuseHazards(hazards(args)); err != nil {
		return launch, err
	}
	// The client reads only the last --settings, so the user's are merged into ours.
	settings, err := launchSettings(ctx, setup, args.Take("--settings"))
	if err != nil {
		return launch, err
	}
	path := filepath.Join(setup.Scratch, "client-settings.json")
	if err := os.WriteFile(path, settings, 0o600); err != nil {
		return launch, err
	}
	args.Flags = slices.Insert(args.Flags, 0, "--settings="+path)
	if isRestricted(args) {
		launch.Caveats = append(launch.Caveats, restrictedDrops.With())
	}
	if setup.Question != nil {
		if launch.Limits, err = addQuestion(&args, *setup.Question); err != nil {
			return launch, err
		}
	}
	launch.Caveats = append(launch.Caveats, versionCaveats(ctx, setup)...)
	launch.Invocation = setup.Command
	launch.Args = args.Join()
	// Under Landlock the client could not make its own folder.
	_ = os.MkdirAll(profileDir(), 0o700)
	return launch, nil
}

func hazards(args agent.Arguments) agent.Hazards {
	found := agent.Hazards{
		DropsHooks: args.Find("--bare", "--safe-mode"),
		LeavesProject: args.Find("--worktree", "-w", "--bg", "--background",
			"--cloud", "--environment", "--desktop", "--teleport"),
	}
	for _, variable := range hookSwitches() {
		if isOn(variable) {
			found.DropsHooks = cmp.Or(found.DropsHooks, variable)
		}
	}
	return found
}

func isOn(variable string) bool {
	return slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(strings.TrimSpace(os.Getenv(variable))))
}

func isRestricted(args agent.Arguments) bool {
	return args.Find("--restricted") != "" || isOn("CLAUDE_CODE_RESTRICTED")
}

// addQuestion adds the flags of a read-only session, and returns what they enforce.
func addQuestion(args *agent.Arguments, question agent.Question) (limits locale.Message, err error) {
	if question.Plan {
		if flag := args.Find("--dangerously-skip-permissions", "--allow-dangerously-skip-permissions"); flag != "" {
			return limits, planWithBypass.With(flag)
		}
		for _, mode := range args.Take("--permission-mode") {
			if mode != "plan" {
				return limits, planWithBypass.With("--permission-mode " + mode)
			}
		}
		args.Add("--permission-mode=plan")
	}
	instructions, err := takeInstructions(args)
	if err != nil {
		return limits, err
	}
	tools := narrow(offeredTools(question, isRestricted(*args)), takeTools(args))
	args.Add("--tools="+strings.Join(tools, ","),
		"--append-system-prompt="+strings.Join(append(instructions, question.Policy), "\n\n"))
	servers := keptServers
	if !question.Profile.AllowsMCP() {
		servers = strictServers
		args.Add("--strict-mcp-config")
	}
	if question.Print {
		args.Add("--print")
	}
	if prompt := question.Prompt; prompt != "" {
		// A single word, such as "update", would be taken for a subcommand even after "--".
		if !strings.Contains(prompt, " ") {
			prompt += " "
		}
		args.Operands = append(args.Operands, prompt)
	}
	if len(tools) == 0 {
		return offersNothing.With(servers), nil
	}
	return offersOnly.With(strings.Join(tools, ", "), servers), nil
}

// offeredTools names Grep and Glob, which the client otherwise leaves out.
func offeredTools(question agent.Question, restricted bool) []string {
	name := question.Profile.Name
	if name == work.NoToolsProfile {
		return nil
	}
	tools := []string{"Read", "Grep", "Glob"}
	if name != work.StrictProfile {
		tools = append(tools, "Agent")
		// Naming Bash would bring back what --restricted took away.
		if !restricted {
			tools = append(tools, "Bash")
		}
	}
	if name == work.WebProfile {
		tools = append(tools, "WebSearch", "WebFetch")
	}
	if question.Plan {
		// For the plan file; the hook refuses any other path.
		tools = append(tools, "Write", "Edit")
	}
	if !question.Print {
		tools = append(tools, "AskUserQuestion")
	}
	return tools
}

// takeTools removes the user's own --tools, which takes every word up to the next flag.
// It returns nil if there is none.
func takeTools(args *agent.Arguments) (tools []string) {
	var kept []string
	listing := false
	for _, arg := range args.Flags {
		value, attached := strings.CutPrefix(arg, "--tools=")
		if strings.HasPrefix(arg, "-") {
			listing = arg == "--tools"
		}
		if listing || attached {
			tools = append(tools, strings.Split(strings.ReplaceAll(value, " ", ","), ",")...)
		} else {
			kept = append(kept, arg)
		}
	}
	args.Flags = kept
	return tools
}

// narrow lets the user's list take tools away, and never add one.
func narrow(offered, wanted []string) []string {
	if wanted == nil || slices.Contains(wanted, "default") {
		return offered
	}
	return slices.DeleteFunc(offered, func(tool string) bool { return !slices.Contains(wanted, tool) })
}

// takeInstructions removes the user's additions to the system prompt, of which the client keeps only one.
func takeInstructions(args *agent.Arguments) ([]string, error) {
	texts := args.Take("--append-system-prompt")
	for _, path := range args.Take("--append-system-prompt-file") {
		text, err := files.ReadText(path)
		if err != nil {
			return nil, err
		}
		texts = append(texts, text)
	}
	return texts, nil
}
