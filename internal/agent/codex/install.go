package codex

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"onscope/internal/agent"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
)

func configDir(places agent.Places) string { return places.UserDir("CODEX_HOME", ".codex") }

func layoutOf(scope agent.Scope, places agent.Places) agent.Layout {
	dir := filepath.Join(places.Root, ".codex")
	rulesDir := places.Root
	if scope == agent.User {
		if dir = configDir(places); dir == "" {
			return agent.Layout{}
		}
		rulesDir = dir
	}
	return agent.Layout{
		Settings:      filepath.Join(dir, "hooks.json"),
		Options:       []string{filepath.Join(dir, "config.toml")},
		Rules:         filepath.Join(rulesDir, "AGENTS.md"),
		RulesOverride: filepath.Join(rulesDir, "AGENTS.override.md"),
		Borrowed:      scope != agent.User,
		Inherited:     true,
	}
}

// Trust is the user's to give, so init never writes it.
func nextSteps(scope agent.Scope) []locale.Message {
	if scope == agent.User {
		return []locale.Message{trustHooksStep.With(), askPrefixStep.With()}
	}
	return []locale.Message{trustHooksStep.With(), trustProjectStep.With(), askPrefixStep.With()}
}

// hookOptions is the part of config.toml that decides which hooks run.
type hookOptions struct {
	Features struct {
		Hooks      *bool `toml:"hooks"`
		CodexHooks *bool `toml:"codex_hooks"`
	} `toml:"features"`
	Hooks struct {
		State map[string]struct {
			Enabled     *bool  `toml:"enabled"`
			TrustedHash string `toml:"trusted_hash"`
		} `toml:"state"`
	} `toml:"hooks"`
}

func readSwitches(path, text string) agent.Switches {
	var (
		options  hookOptions
		switches agent.Switches
	)
	// The client refuses to start, and says why, on a config.toml that does not parse.
	if filepath.Ext(path) != ".toml" || toml.Unmarshal([]byte(text), &options) != nil {
		return switches
	}
	isOff := func(value *bool) bool { return value != nil && !*value }
	if isOff(options.Features.Hooks) || isOff(options.Features.CodexHooks) {
		switches.Off = append(switches.Off, "features.hooks = false")
	}
	for _, key := range slices.Sorted(maps.Keys(options.Hooks.State)) {
		switch state := options.Hooks.State[key]; {
		case !namesOnscope(key):
		case isOff(state.Enabled):
			switches.Off = append(switches.Off, fmt.Sprintf("hooks.state.%q.enabled = false", key))
		case state.TrustedHash != "":
			switches.On = append(switches.On, fmt.Sprintf("hooks.state.%q.trusted_hash", key))
		}
	}
	return switches
}

// namesOnscope reports whether a key of the form FILE:event:group:handler points into a file that calls onscope.
func namesOnscope(key string) bool {
	file, _, found := strings.Cut(key, "hooks.json:")
	if !found {
		return false
	}
	text, _ := files.ReadText(file + "hooks.json")
	return strings.Contains(text, " hook codex ")
}
