package opencode

import (
	"fmt"
	"path/filepath"

	"onscope/internal/agent"
	"onscope/internal/text/locale"
)

// projectFolder holds a project's plugins, commands and agents.
const projectFolder = ".opencode"

func configDir(places agent.Places) string {
	if dir := places.UserDir("XDG_CONFIG_HOME", ".config"); dir != "" {
		return filepath.Join(dir, name)
	}
	return ""
}

func layoutOf(scope agent.Scope, places agent.Places) agent.Layout {
	dir := filepath.Join(places.Root, projectFolder)
	switch scope {
	case agent.Local:
		return layoutIn(dir, "onscope.local")
	case agent.User:
		if dir = configDir(places); dir == "" {
			return agent.Layout{}
		}
	}
	return layoutIn(dir, "onscope")
}

// layoutIn gives the rules a file of their own, which the plugin finds by its own name. They are not put in
// AGENTS.md, because a new one would keep the client from reading the CLAUDE.md that it falls back on.
func layoutIn(dir, stem string) agent.Layout {
	return agent.Layout{
		Settings:  filepath.Join(dir, "plugins", stem+".js"),
		Rules:     filepath.Join(dir, stem+".md"),
		Ask:       filepath.Join(dir, "commands", "ask.md"),
		Reviewer:  filepath.Join(dir, "agents", "onscope-reviewer.md"),
		Inherited: true,
	}
}

func nextSteps(agent.Scope) []locale.Message { return []locale.Message{restartStep.With()} }

// The hook sees the expanded prompt, so the command only adds the prefix.
func askCommand(file agent.PromptFile) string {
	return fmt.Sprintf("---\n# %s\ndescription: %q\n---\n\nask: $ARGUMENTS\n", file.Comment, file.Description)
}

// Of the permissions that match a call, the last one holds.
func reviewerAgent(file agent.PromptFile) string {
	return fmt.Sprintf(`---
# %s
description: %q
mode: subagent
permission: %s
---

%s
`, file.Comment, file.Description, agent.MustJSON(readingOnly()), file.Body)
}
