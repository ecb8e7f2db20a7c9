// Package clients lists the clients that onscope knows.
package clients

import (
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/claude"
	"onscope/internal/agent/codex"
	"onscope/internal/agent/copilot"
	"onscope/internal/agent/cursor"
	"onscope/internal/agent/gemini"
	"onscope/internal/agent/opencode"
)

// List is some of the clients, the default first.
type List []*agent.Client

// All returns every client.
func All() List {
	return List{claude.Client, codex.Client, gemini.Client, cursor.Client, copilot.Client, opencode.Client}
}

// With returns the clients that have a part, such as agent.HasHooks.
func With(hasPart func(*agent.Client) bool) List {
	return slices.DeleteFunc(All(), func(client *agent.Client) bool { return !hasPart(client) })
}

// Names returns the clients' names.
func (l List) Names() []string {
	var names []string
	for _, client := range l {
		names = append(names, client.Name)
	}
	return names
}

// Find returns the named client.
func (l List) Find(name string) (*agent.Client, error) {
	for _, client := range l {
		if strings.EqualFold(client.Name, name) {
			return client, nil
		}
	}
	return nil, unknown.With(name, strings.Join(l.Names(), ", "))
}

// FirstInstalled returns the first client whose program is on PATH.
func (l List) FirstInstalled() (*agent.Client, error) {
	if onPath := l.OnPath(); len(onPath) > 0 {
		return onPath[0], nil
	}
	return nil, noneInstalled.With(strings.Join(l.Names(), ", "))
}

// Title returns what people call the named client. A name that this release does not know stands for itself.
func Title(name string) string {
	if client, err := All().Find(name); err == nil {
		return client.Title
	}
	return name
}
