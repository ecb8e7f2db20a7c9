package claude

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
)

func readSwitches(_, text string) agent.Switches {
	settings := members(gjson.Parse(text))
	switches := agent.Switches{Invalid: invalidSetting(settings)}
	if settings["disableAllHooks"].Type == gjson.True {
		switches.Off = append(switches.Off, `"disableAllHooks": true`)
	}
	plugins := members(settings["enabledPlugins"])
	for _, name := range slices.Sorted(maps.Keys(plugins)) {
		switch {
		case !strings.HasPrefix(name, "onscope@"):
		case plugins[name].Type == gjson.False:
			switches.PluginOff = quoteSetting(name, plugins[name])
		default:
			switches.On = append(switches.On, quoteSetting(name, plugins[name]))
			switches.Plugin = true
		}
	}
	env := members(settings["env"])
	for _, name := range slices.Sorted(maps.Keys(env)) {
		if divertsHook(name, env[name].String()) {
			switches.Off = append(switches.Off, quoteSetting(name, env[name]))
		}
	}
	return switches
}

// divertsHook reports whether a variable in the settings' env, which hooks inherit,
// takes the hook from its binary, state or config.
func divertsHook(name, value string) bool {
	if name == "PATH" {
		return holdsOnscope(os.Getenv("PATH")) != holdsOnscope(value)
	}
	return strings.HasPrefix(name, "ONSCOPE_") ||
		slices.Contains([]string{"HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"}, name)
}

// holdsOnscope returns the first folder of a PATH that has the binary.
func holdsOnscope(path string) string {
	for _, dir := range filepath.SplitList(path) {
		if _, err := os.Stat(filepath.Join(dir, "onscope")); err == nil {
			return filepath.Clean(dir)
		}
	}
	return ""
}

// invalidSetting returns a value for which the client drops the whole file. It knows the common settings, not all.
func invalidSetting(settings map[string]gjson.Result) string {
	isText := func(value gjson.Result) bool { return value.Type == gjson.String }
	isNumber := func(value gjson.Result) bool { return value.Type == gjson.Number }
	isMode := func(value gjson.Result) bool {
		modes := strings.Fields("default manual acceptEdits plan dontAsk auto bypassPermissions")
		return slices.Contains(modes, value.Str)
	}
	permissions := members(settings["permissions"])
	for _, kind := range []struct {
		in    map[string]gjson.Result
		keys  string
		valid func(gjson.Result) bool
	}{
		{settings, "hooks env permissions statusLine enabledPlugins sandbox", gjson.Result.IsObject},
		{settings, "model apiKeyHelper outputStyle language plansDirectory", isText},
		{
			settings, "disableAllHooks includeCoAuthoredBy enableAllProjectMcpServers alwaysThinkingEnabled",
			gjson.Result.IsBool,
		},
		{settings, "enabledMcpjsonServers disabledMcpjsonServers", gjson.Result.IsArray},
		{settings, "cleanupPeriodDays", isNumber},
		{permissions, "allow ask deny additionalDirectories", gjson.Result.IsArray},
		{permissions, "defaultMode", isMode},
	} {
		for key := range strings.FieldsSeq(kind.keys) {
			if value, set := kind.in[key]; set && !kind.valid(value) {
				return quoteSetting(key, value)
			}
		}
	}
	return ""
}

// members reads an object as the client does: of two equal keys the last counts.
func members(object gjson.Result) map[string]gjson.Result {
	found := map[string]gjson.Result{}
	if object.IsObject() {
		for key, value := range object.ForEach {
			found[key.Str] = value
		}
	}
	return found
}

func quoteSetting(key string, value gjson.Result) string { return `"` + key + `": ` + value.Raw }
