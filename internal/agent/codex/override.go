package codex

import (
	"strings"

	"github.com/pelletier/go-toml/v2"

	"onscope/internal/agent"
)

// Override returns the flag that sets one config key for one launch.
func Override(key string, value any) []string {
	var line strings.Builder
	// Strings, booleans, and lists and tables of them always encode.
	_ = toml.NewEncoder(&line).SetTablesInline(true).Encode(map[string]any{"v": value})
	return []string{"-c", key + "=" + strings.TrimSpace(strings.TrimPrefix(line.String(), "v = "))}
}

// TrustOverride returns the flag that trusts these hooks, and no others, for one launch.
func TrustOverride(hooks []ListedHook) []string {
	type state struct {
		Enabled bool   `toml:"enabled"`
		Hash    string `toml:"trusted_hash"`
	}
	states := map[string]state{}
	for _, hook := range hooks {
		states[hook.Key] = state{true, hook.Hash}
	}
	return Override("hooks.state", states)
}

// hookOverride returns the flag that adds one event's handlers for one launch.
func hookOverride(event string, groups []agent.HookGroup) []string {
	type handler struct {
		Type    string `toml:"type"`
		Command string `toml:"command"`
		Timeout int    `toml:"timeout,omitempty"`
	}
	type group struct {
		Matcher string    `toml:"matcher,omitempty"`
		Hooks   []handler `toml:"hooks"`
	}
	converted := make([]group, len(groups))
	for i, source := range groups {
		converted[i].Matcher = source.Matcher
		for _, hook := range source.Hooks {
			converted[i].Hooks = append(converted[i].Hooks, handler{hook.Type, hook.Command, hook.Timeout})
		}
	}
	return Override("hooks."+event, converted)
}

// withoutOutsideTools returns the flags that drop the tools which act outside Codex's own sandbox:
// plugins, apps and these MCP servers.
func withoutOutsideTools(servers []string) []string {
	flags := append(Override("features.plugins", false), Override("features.apps", false)...)
	if len(servers) == 0 {
		return flags
	}
	disabled := map[string]map[string]bool{}
	for _, name := range servers {
		disabled[name] = map[string]bool{"enabled": false}
	}
	return append(flags, Override("mcp_servers", disabled)...)
}
