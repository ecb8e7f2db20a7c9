// Package copilot holds all that onscope knows about GitHub Copilot, which gets the rules text and no hooks.
package copilot

import (
	"path/filepath"

	"onscope/internal/agent"
)

// Client is GitHub Copilot.
type Client struct{}

// Name implements agent.Client.
func (Client) Name() string { return "copilot" }

// Title implements agent.Client.
func (Client) Title() string { return "GitHub Copilot" }

// Program implements agent.Client.
func (Client) Program() string { return "copilot" }

// ConfigDir implements agent.Installable.
func (Client) ConfigDir(places agent.Places) string {
	return places.UserDir("COPILOT_HOME", ".copilot")
}

// Layout implements agent.Installable.
func (c Client) Layout(scope agent.Scope, places agent.Places) agent.Layout {
	dir := filepath.Join(places.Root, ".github")
	if scope == agent.User {
		if dir = c.ConfigDir(places); dir == "" {
			return agent.Layout{}
		}
	}
	return agent.Layout{Rules: filepath.Join(dir, "copilot-instructions.md"), Borrowed: scope != agent.User}
}
