// Package codex holds all that onscope knows about Codex.
package codex

// Client is Codex.
type Client struct{}

// Name implements agent.Client.
func (Client) Name() string { return "codex" }

// Title implements agent.Client.
func (Client) Title() string { return "Codex" }

// Program implements agent.Client.
func (Client) Program() string { return "codex" }
