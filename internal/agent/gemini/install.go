package gemini

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"onscope/internal/agent"
	"onscope/internal/text/locale"
)

// GEMINI_CLI_HOME stands for the home folder, not for the client's.
func configDir(places agent.Places) string {
	if home := places.UserDir("GEMINI_CLI_HOME", ""); home != "" {
		return filepath.Join(home, ".gemini")
	}
	return ""
}

func layoutOf(scope agent.Scope, places agent.Places) agent.Layout {
	dir := filepath.Join(places.Root, ".gemini")
	rulesDir := places.Root
	if scope == agent.User {
		if dir = configDir(places); dir == "" {
			return agent.Layout{}
		}
		rulesDir = dir
	}
	return agent.Layout{
		Settings: filepath.Join(dir, "settings.json"),
		Rules:    filepath.Join(rulesDir, "GEMINI.md"),
		Ask:      filepath.Join(dir, "commands", "ask.toml"),
		Reviewer: filepath.Join(dir, "agents", "onscope-reviewer.md"),
		Borrowed: scope != agent.User,
	}
}

func nextSteps(agent.Scope) []locale.Message {
	return []locale.Message{trustFolderStep.With()}
}

func readSwitches(_, text string) agent.Switches {
	var settings struct {
		HooksConfig struct {
			Enabled  *bool    `json:"enabled"`
			Disabled []string `json:"disabled"`
		} `json:"hooksConfig"`
	}
	// A value of the wrong type is skipped, and the others are still read.
	_ = json.Unmarshal([]byte(text), &settings)
	var switches agent.Switches
	if enabled := settings.HooksConfig.Enabled; enabled != nil && !*enabled {
		switches.Off = append(switches.Off, `"hooksConfig": {"enabled": false}`)
	}
	if slices.Contains(settings.HooksConfig.Disabled, handlerName) {
		switches.Off = append(switches.Off, `"hooksConfig": {"disabled": ["`+handlerName+`"]}`)
	}
	return switches
}

// The hook sees the expanded prompt, so the command only adds the prefix.
func askCommand(file agent.PromptFile) string {
	return fmt.Sprintf("# %s\ndescription = %q\nprompt = \"ask: {{args}}\"\n", file.Comment, file.Description)
}

func reviewerAgent(file agent.PromptFile) string {
	return fmt.Sprintf(`---
# %s
name: %s
description: %q
tools: [read_file, list_directory, glob, grep_search]
---

%s
`, file.Comment, file.Name, file.Description, file.Body)
}
