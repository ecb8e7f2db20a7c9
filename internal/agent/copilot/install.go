package copilot

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/text/locale"
)

// homeVariable names the client's own folder.
const homeVariable = "COPILOT_HOME"

func configDir(places agent.Places) string { return places.UserDir(homeVariable, ".copilot") }

func layoutOf(scope agent.Scope, places agent.Places) agent.Layout {
	dir := filepath.Join(places.Root, ".github")
	if scope == agent.User {
		if dir = configDir(places); dir == "" {
			return agent.Layout{}
		}
	}
	layout := agent.Layout{
		Settings: filepath.Join(dir, "hooks", "onscope.json"),
		Rules:    filepath.Join(dir, "copilot-instructions.md"),
		Reviewer: filepath.Join(dir, "agents", "onscope-reviewer.agent.md"),
	}
	if scope != agent.User {
		layout.Options = projectSettings(places.Root)
		layout.Borrowed = true
		layout.OnlyAtRoot = true
	}
	return layout
}

// projectSettings lists the files in which disableAllHooks stops every hook, the user's and a launch's too.
// Claude Code's settings are among them. In the user's own settings it has no effect.
func projectSettings(root string) []string {
	var paths []string
	for _, folder := range []string{filepath.Join(".github", "copilot"), ".claude"} {
		for _, file := range []string{"settings.json", "settings.local.json"} {
			paths = append(paths, filepath.Join(root, folder, file))
		}
	}
	return paths
}

func readSwitches(_, text string) agent.Switches {
	// The client passes over a file that is not strict JSON.
	if json.Valid([]byte(text)) && gjson.Get(text, "disableAllHooks").Type == gjson.True {
		return agent.Switches{Off: []string{`"disableAllHooks": true`}}
	}
	return agent.Switches{}
}

func nextSteps(scope agent.Scope) []locale.Message {
	if scope == agent.User {
		return nil
	}
	return []locale.Message{trustFolderStep.With()}
}

func reviewerAgent(file agent.PromptFile) string {
	return fmt.Sprintf(`---
# %s
name: %s
description: %q
tools: [read, search]
---

%s
`, file.Comment, file.Name, file.Description, file.Body)
}
