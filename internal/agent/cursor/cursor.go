// Package cursor holds all that onscope knows about Cursor, which gets the rules text and no hooks.
package cursor

import (
	"path/filepath"

	"onscope/internal/agent"
)

// Client is Cursor.
var Client = &agent.Client{
	Name:    "cursor",
	Title:   "Cursor",
	Program: "cursor",
	Install: agent.InstallPart{ConfigDir: configDir, Layout: layoutOf, RulesHeader: rulesHeader},
}

func configDir(places agent.Places) string { return places.UserDir("", ".cursor") }

// A user's own rules are typed into the editor, not kept in a file.
func layoutOf(scope agent.Scope, places agent.Places) agent.Layout {
	if scope == agent.User {
		return agent.Layout{}
	}
	return agent.Layout{Rules: filepath.Join(places.Root, ".cursor", "rules", "onscope.mdc"), Borrowed: true}
}

// Without the header a rule is loaded only when it is mentioned.
func rulesHeader(agent.Scope, agent.Places) (header string, needed bool) {
	return "---\nalwaysApply: true\n---\n", true
}
