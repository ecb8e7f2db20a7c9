// Package gemini holds all that onscope knows about Gemini CLI.
package gemini

// Client is Gemini CLI.
type Client struct{}

// Name implements agent.Client.
func (Client) Name() string { return "gemini" }

// Title implements agent.Client.
func (Client) Title() string { return "Gemini CLI" }

// Program implements agent.Client.
func (Client) Program() string { return "gemini" }
