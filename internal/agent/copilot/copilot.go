// Package copilot holds all that onscope knows about GitHub Copilot, which gets the rules text and no hooks.
package copilot

import (
	"path/filepath"

	"onscope/internal/agent"
)

// Client is GitHub Copilot.
var Client = &agent.Client{
	Name:    "copilot",
	Title:   "GitHub Copilot",
	Program: "copilot",
	Install: agent.InstallPart{ConfigDir: configDir, Layout: layoutOf},
}

func configDir(places agent.Places) string { return places.UserDir("COPILOT_HOME", ".copilot") }

func layoutOf(scope agent.Scope, places agent.Places) agent.Layout {
	dir := filepath.Join(places.Root, ".github")
	if scope == agent.User {
		if dir = configDir(places); dir == "" {
			return agent.Layout{}
		}
	}
	return agent.Layout{Rules: filepath.Join(dir, "copilot-instructions.md"), Borrowed: scope != agent.User}
}
