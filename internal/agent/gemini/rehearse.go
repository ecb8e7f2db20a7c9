package gemini

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/tidwall/sjson"

	"onscope/internal/agent"
	"onscope/internal/system/files"
)

// keyAuth is the one way of signing in whose address a variable can change.
const keyAuth = "gemini-api-key"

// Only a settings file can choose the way to sign in, and no flag keeps a transcript from being saved.
// So the client gets a stand-in for the user's profile, which has their set-up and none of their logins.
func rehearse(r agent.Rehearsal) (agent.Invocation, error) {
	standIn := filepath.Join(r.Scratch, "profile")
	if err := mirrorProfile(profileHome(r.Client), standIn); err != nil {
		return agent.Invocation{}, err
	}
	run := r.Client
	run.Env = run.Environ(slices.Concat(r.Pins, scriptedEnv(r.URL), []string{
		homeVariable + "=" + standIn, "GOOGLE_VERTEX_BASE_URL=" + r.URL, "GOOGLE_API_KEY=" + agent.DummyKey,
		"GEMINI_CLI_CUSTOM_HEADERS=", "GEMINI_TELEMETRY_ENABLED=false", "GEMINI_SANDBOX=false",
	})...)
	flags := []string{"--include-directories=" + r.Scratch}
	// The client refuses to be given two modes.
	if agent.SplitArguments(r.Client.Args).Find("-y", "--yolo", "--approval-mode") == "" {
		flags = append(flags, "--approval-mode", "yolo")
	}
	run.Args = tracedArgs(r.Prompt, append(flags, r.Client.Args...))
	return run, nil
}

// profileHome returns the folder that holds the user's .gemini.
func profileHome(client agent.Invocation) string {
	return cmp.Or(client.Getenv(homeVariable), client.Getenv("HOME"), client.Getenv("USERPROFILE"))
}

// mirrorProfile gives the stand-in the user's set-up.
func mirrorProfile(from, to string) error {
	settings, err := rehearsalSettings(filepath.Join(from, profileFolder, settingsName))
	if err != nil {
		return err
	}
	if err := files.Write(filepath.Join(to, profileFolder, settingsName), settings, 0o600); err != nil {
		return err
	}
	return agent.Mirror(from, to,
		".gemini/trustedFolders.json", ".gemini/trusted_hooks.json", ".gemini/mcp-server-enablement.json",
		".gemini/GEMINI.md",
		".gemini/extensions", ".gemini/skills", ".gemini/agents", ".gemini/commands", ".gemini/policies", ".agents")
}

// rehearsalSettings returns the user's settings with another sign-in, and with nothing sent home.
func rehearsalSettings(path string) ([]byte, error) {
	settings, err := readProfileSettings(path)
	for key, value := range map[string]any{
		"security.auth":                        agent.Object{"selectedType": keyAuth},
		"privacy.usageStatisticsEnabled":       false,
		"general.enableAutoUpdate":             false,
		"general.enableAutoUpdateNotification": false,
	} {
		if err == nil {
			settings, err = sjson.SetBytes(settings, key, value)
		}
	}
	if err != nil {
		return nil, unreadableProfile.With(path, err)
	}
	return settings, nil
}
