// Package claude holds all that onscope knows about Claude Code.
package claude

// Client is Claude Code.
type Client struct{}

// Name implements agent.Client.
func (Client) Name() string { return "claude" }

// Title implements agent.Client.
func (Client) Title() string { return "Claude Code" }

// Program implements agent.Client.
func (Client) Program() string { return "claude" }
