// Package policy decides whether a tool call may run in a read-only turn.
package policy

// Kind is what a tool call does, whichever client makes it.
type Kind string

// The kinds of action. A tool that an adapter does not know is Unknown, and is denied.
const (
	Unknown   Kind = ""
	Read      Kind = "read"
	Search    Kind = "search"
	Shell     Kind = "shell"
	Write     Kind = "write"
	WebSearch Kind = "web-search"
	WebFetch  Kind = "web-fetch"
	// Delegate starts or messages a subagent, whose own calls pass the hook in turn.
	Delegate Kind = "delegate"
	// Converse touches nothing outside the conversation: asking the user, a to-do list, looking up a tool.
	Converse Kind = "converse"
	// ForeignShell runs a command in a language that cannot be proven read-only, such as PowerShell.
	ForeignShell Kind = "foreign-shell"
	MCP          Kind = "mcp"
	// Schedule makes something run later or in the background.
	Schedule  Kind = "schedule"
	Worktree  Kind = "worktree"
	Skill     Kind = "skill"
	LeavePlan Kind = "leave-plan"
)

// Action is one tool call.
type Action struct {
	Kind Kind
	// Tool is the client's own name for the tool.
	Tool string
	// Command is the command line, for any tool that runs one.
	Command string
	// Paths are the absolute paths that a Write names.
	Paths []string
	// URLs are the addresses that a WebFetch names.
	URLs []string
}

// Profile is what a read-only turn allows.
type Profile struct {
	Name string
	// Domains are the hosts that the web profile may fetch from.
	Domains []string
	// Tools are the MCP tools, as globs, that the user's own config allows.
	Tools []string
	// PlanDir, if set, is the one folder that may be written: the client keeps its plan there.
	PlanDir string
}

// The built-in profiles.
const (
	ReadOnly = "read-only"
	Strict   = "strict"
	NoTools  = "no-tools"
	Web      = "web"
)

// ProfileNames lists the built-in profiles, the default first.
func ProfileNames() []string { return []string{ReadOnly, Strict, NoTools, Web} }
