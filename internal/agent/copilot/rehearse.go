package copilot

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/system/files"
	"onscope/internal/text/pathname"
)

const (
	// stateFile is the client's own record, which lists the trusted folders under trustKey, and may hold a login.
	stateFile = "config.json"
	trustKey  = "trustedFolders"
)

// No flag keeps a transcript from being saved, so the client gets a stand-in for its folder, which has the user's
// set-up and none of their logins.
func rehearse(r agent.Rehearsal) (agent.Invocation, error) {
	own := configDirOf(r.Client)
	standIn := filepath.Join(r.Scratch, "profile")
	state := readState(own).Raw
	err := files.Write(filepath.Join(standIn, stateFile), []byte(cmp.Or(state, "{}")), 0o600)
	err = errors.Join(err, agent.Mirror(own, standIn,
		"settings.json", "mcp-config.json", "copilot-instructions.md",
		"hooks", "agents", "skills", "instructions", "installed-plugins"))
	run := r.Client
	run.Env = run.Environ(slices.Concat(r.Pins, offlineEnv(), providerEnv(r.URL))...)
	run.Env = run.Environ(homeVariable + "=" + standIn)
	run.Args = tracedArgs(r.Prompt, append([]string{"--allow-all-tools", "--add-dir=" + r.Scratch}, r.Client.Args...))
	return run, err
}

// providerEnv also empties each variable that would send a key of the user's along, or name another provider.
func providerEnv(url string) []string {
	return []string{
		"COPILOT_MODEL=" + scriptedModel, providersVariable + "=",
		"COPILOT_PROVIDER_BASE_URL=" + url + "/v1", "COPILOT_PROVIDER_API_KEY=" + agent.DummyKey,
		"COPILOT_PROVIDER_TYPE=openai", "COPILOT_PROVIDER_WIRE_API=completions", "COPILOT_PROVIDER_TRANSPORT=http",
		"COPILOT_PROVIDER_API_KEY_COMMAND=", "COPILOT_PROVIDER_BEARER_TOKEN=", "COPILOT_PROVIDER_HEADERS=",
	}
}

func configDirOf(client agent.Invocation) string {
	return configDir(agent.Places{
		Home: cmp.Or(client.Getenv("HOME"), client.Getenv("USERPROFILE")), Getenv: client.Getenv,
	})
}

// readState returns the trusted folders and the plugins, and never a login. Without the file, nothing is trusted.
func readState(dir string) gjson.Result {
	text, _ := files.ReadText(filepath.Join(dir, stateFile))
	return gjson.Get(text, "{"+trustKey+",installedPlugins}")
}

func diagnoseSetup(_ context.Context, exam agent.Examination) (found agent.Diagnosis) {
	usersOwn := layoutOf(agent.User, exam.Places).Settings
	needsTrust := len(exam.Settings) > 0 && !slices.Contains(exam.Settings, usersOwn)
	if exam.Silent && needsTrust && !isTrusted(exam.Places) {
		found.Suspects = append(found.Suspects, trustFolderStep.With())
	}
	// An administrator's policy can allow managed hooks only.
	found.Sources, _ = filepath.Glob("/etc/github-copilot/policy.d/*.json")
	return found
}

func isTrusted(places agent.Places) bool {
	return slices.ContainsFunc(readState(configDir(places)).Get(trustKey).Array(), func(folder gjson.Result) bool {
		_, inside := pathname.Within(files.Resolve(folder.Str), files.Resolve(places.Root))
		return inside
	})
}
