package opencode

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/jsonc"
	"github.com/tidwall/sjson"

	"onscope/internal/agent"
)

const (
	// configVariable holds settings that overrule the user's and the project's.
	configVariable = "OPENCODE_CONFIG_CONTENT"
	// permissionVariable holds permissions that are merged over those of the settings.
	permissionVariable = "OPENCODE_PERMISSION"
	// databaseVariable names the file that holds the sessions.
	databaseVariable = "OPENCODE_DB"
	// pureFlag and pureVariable each keep the client from loading any plugin.
	pureFlag     = "--pure"
	pureVariable = "OPENCODE_PURE"
	// noProjectVariable keeps it from loading the settings and plugins of a project.
	noProjectVariable = "OPENCODE_DISABLE_PROJECT_CONFIG"
)

// withValues returns a variable that holds a JSON object as NAME=VALUE, with values set in what it held.
// Their keys are sjson's paths.
func withValues(variable, held string, values agent.Object) (string, error) {
	text := jsonc.ToJSON([]byte(cmp.Or(strings.TrimSpace(held), "{}")))
	if !gjson.ValidBytes(text) || !gjson.ParseBytes(text).IsObject() {
		return "", notAnObject.With(variable)
	}
	for _, path := range slices.Sorted(maps.Keys(values)) {
		var err error
		if text, err = sjson.SetBytes(text, path, values[path]); err != nil {
			return "", err
		}
	}
	return variable + "=" + string(text), nil
}

// startsIn returns the variable that `opencode run` takes its folder from, in place of the process's own.
func startsIn(dir string) string { return "PWD=" + dir }

// pluginsOff returns the flag or the variable with which the client would load no plugin, or "".
func pluginsOff(client agent.Invocation) string {
	if value := strings.ToLower(client.Getenv(pureVariable)); value == "1" || value == "true" {
		return pureVariable
	}
	return agent.SplitArguments(client.Args).Find(pureFlag)
}

// readingOnly are the permissions of an agent that may read and search, and no more. The last rule that matches
// holds, and sorted keys put "*" first. By default the client asks before it reads secrets, and nobody is there.
func readingOnly() agent.Object {
	return agent.Object{
		"*": "deny", "glob": "allow", "grep": "allow",
		"read": agent.Object{"*": "allow", "*.env": "deny", "*.env.*": "deny"},
	}
}
