// Package cursor holds all that onscope knows about Cursor, which gets the rules text and no hooks.
package cursor

import (
	"path/filepath"

	"onscope/internal/agent"
)

// Client is Cursor.
type Client struct{}

// Name implements agent.Client.
func (Client) Name() string { return "cursor" }

// Title implements agent.Client.
func (Client) Title() string { return "Cursor" }

// Program implements agent.Client.
func (Client) Program() string { return "cursor" }

// ConfigDir implements agent.Installable.
func (Client) ConfigDir(places agent.Places) string { return places.UserDir("", ".cursor") }

// Layout implements agent.Installable. A user's own rules are typed into the editor, not kept in a file.
func (Client) Layout(scope agent.Scope, places agent.Places) agent.Layout {
	if scope == agent.User {
		return agent.Layout{}
	}
	return agent.Layout{Rules: filepath.Join(places.Root, ".cursor", "rules", "onscope.mdc"), Borrowed: true}
}

// RulesHeader implements agent.RulesHeaded. Without it a rule is loaded only when it is mentioned.
func (Client) RulesHeader(agent.Scope, agent.Places) (header string, needed bool) {
	return "---\nalwaysApply: true\n---\n", true
}
