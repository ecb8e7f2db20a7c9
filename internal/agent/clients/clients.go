// Package clients lists the clients that onscope knows.
package clients

import (
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/claude"
	"onscope/internal/agent/codex"
	"onscope/internal/agent/copilot"
	"onscope/internal/agent/cursor"
	"onscope/internal/agent/gemini"
	"onscope/internal/text/locale"
)

var unknown = locale.T("unknown agent %q; choose one of %s", "不認得 agent %q，請從 %s 中選擇", "无法识别 agent %q，请从 %s 中选择")

func all() []agent.Client {
	return []agent.Client{claude.Client{}, codex.Client{}, gemini.Client{}, cursor.Client{}, copilot.Client{}}
}

// With returns the clients that have a capability, the default first.
func With[Capability agent.Client]() []Capability {
	var able []Capability
	for _, client := range all() {
		if capable, ok := client.(Capability); ok {
			able = append(able, capable)
		}
	}
	return able
}

// Names returns the names of the clients that have a capability.
func Names[Capability agent.Client]() []string {
	var names []string
	for _, client := range With[Capability]() {
		names = append(names, client.Name())
	}
	return names
}

// Find returns the named client, if it has the capability.
func Find[Capability agent.Client](name string) (Capability, error) {
	for _, client := range With[Capability]() {
		if strings.EqualFold(client.Name(), name) {
			return client, nil
		}
	}
	var none Capability
	return none, unknown.With(name, strings.Join(Names[Capability](), ", "))
}

// Title returns what people call the named client. A name that this release does not know stands for itself.
func Title(name string) string {
	if client, err := Find[agent.Client](name); err == nil {
		return client.Title()
	}
	return name
}
