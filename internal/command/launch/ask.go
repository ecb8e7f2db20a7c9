package launch

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/evidence/git"
	"onscope/internal/evidence/snapshot"
	"onscope/internal/guard/session"
	"onscope/internal/system/files"
	"onscope/internal/system/sandbox"
	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

// Ask is a read-only session.
type Ask struct {
	Setting
	Client  *agent.Client
	Profile string
	// Prompt may be empty. ClientArgs are the user's own arguments for the client.
	Prompt      string
	ClientArgs  []string
	Print, Plan bool
	// Progress returns how to show that a large project is being recorded or compared, and how to clear that away.
	Progress func() (show func(snapshot.Progress), erase func())
}

// Run holds the session, and returns its receipt. After an error no session took place.
func (a Ask) Run(ctx context.Context) (Receipt, error) {
	if _, inside := pathname.Within(a.Root, files.Resolve(a.StateDir)); inside {
		return Receipt{}, stateInProject.With(a.Root, a.StateDir)
	}
	signals := newRelay()
	defer signals.close()
	receipt := Receipt{Client: a.Client, Profile: a.profile(), Interactive: !a.Print}
	settings := session.LaunchSettings{Root: a.Root, Config: a.Config, Profile: &receipt.Profile}
	record, err := session.NewLaunch(a.StateDir, settings)
	if err != nil {
		return receipt, err
	}
	defer record.Close()
	before, stop := signals.interruptible(ctx)
	defer stop()
	prepared, err := a.stackLayers(before, record, &receipt)
	if err != nil {
		return receipt, err
	}
	show, erase := a.Progress()
	notTheAgents := append(a.redirections(), a.Client.Launch.OwnFiles(files.Resolve(prepared.Dir))...)
	options := snapshot.Options{StatOnly: true, Exclude: notTheAgents, Progress: show}
	recorded, err := snapshot.Take(before, []string{a.Root}, options)
	if erase(); err != nil {
		return receipt, err
	}
	receipt.ExitCode, err = signals.execute(a.Setting, prepared, confinement{receipt.Sandbox, git.ProjectPaths(a.Root)})
	if err != nil {
		return receipt, err
	}
	receipt.Trace = record.Trace()
	after, stop := signals.interruptible(ctx)
	defer stop()
	receipt.Evidence, receipt.NoEvidence = recorded.Diff(after, options)
	erase()
	return receipt, nil
}

func (a Ask) profile() work.Profile {
	profile := a.Config.Profile(a.Profile)
	if planDir := a.Client.Launch.PlanDir; planDir != nil && a.Plan {
		profile.PlanDir = files.Resolve(planDir())
	}
	return profile
}

// stackLayers chooses the sandbox and prepares the client, and notes both in the receipt.
func (a Ask) stackLayers(ctx context.Context, record *session.Launch, receipt *Receipt) (agent.Launch, error) {
	setup, err := a.setup(record, append([]string{a.Client.Program}, a.ClientArgs...))
	if err != nil {
		return agent.Launch{}, err
	}
	receipt.Sandbox, receipt.NoSandbox = a.sandboxAround(ctx, sandbox.Need{}, a.Client, a.ClientArgs)
	switch {
	case receipt.NoSandbox != nil && a.Sandbox == SandboxRequire:
		return agent.Launch{}, sandboxRequired.With(receipt.NoSandbox)
	case receipt.NoSandbox != nil && a.Sandbox != SandboxOff:
		a.Warn(goesWithoutSandbox.With(receipt.NoSandbox))
	}
	setup.Wiring.Profile = a.Profile
	setup.Question = &agent.Question{
		Profile: receipt.Profile, Prompt: a.Prompt, Print: a.Print, Plan: a.Plan,
		Policy: policyText(receipt.Profile, a.Config.Language()),
	}
	prepared, err := a.prepare(ctx, a.Client, setup)
	receipt.Limits = prepared.Limits
	receipt.Caveats = prepared.Caveats
	return prepared, err
}

// policyText stands in the client's instructions for the whole session. The hook repeats the contract at each prompt.
func policyText(profile work.Profile, l locale.Locale) string {
	allowed := mayRead.With()
	switch profile.Name {
	case work.StrictProfile:
		allowed = mayOnlySee.With()
	case work.NoToolsProfile:
		allowed = mayNothing.With()
	case work.WebProfile:
		allowed = mayBrowse.With(strings.Join(profile.Domains, ", "))
	}
	text := sessionPolicy.In(l, allowed)
	if profile.PlanDir != "" {
		text += mayPlan.In(l)
	}
	return text
}

// redirections returns the files in the project that hold our own output, as after `ask --print ... > answer.md`.
func (a Ask) redirections() (paths []string) {
	outputs := a.ownOutputs()
	// Linux tells where a descriptor leads. Elsewhere only the current folder is searched.
	candidates := []string{files.Resolve("/dev/stdout"), files.Resolve("/dev/stderr")}
	if dir, err := os.Getwd(); err == nil && len(outputs) > 0 {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			candidates = append(candidates, filepath.Join(files.Resolve(dir), entry.Name()))
		}
	}
	for _, path := range candidates {
		_, inside := pathname.Within(a.Root, path)
		if inside && isAmong(outputs, path) && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}
