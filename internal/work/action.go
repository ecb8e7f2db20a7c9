package work

// ActionKind is what a tool call does, whichever client makes it.
type ActionKind string

// The kinds of action. A tool that an adapter does not know is UnknownAction, and is denied.
const (
	UnknownAction   ActionKind = ""
	ReadAction      ActionKind = "read"
	SearchAction    ActionKind = "search"
	ShellAction     ActionKind = "shell"
	WriteAction     ActionKind = "write"
	WebSearchAction ActionKind = "web-search"
	WebFetchAction  ActionKind = "web-fetch"
	// DelegateAction starts or messages a subagent, whose own calls pass the hook in turn.
	DelegateAction ActionKind = "delegate"
	// ConverseAction touches nothing outside the conversation: asking the user, a to-do list, looking up a tool.
	ConverseAction ActionKind = "converse"
	// PowerShellAction runs a line of PowerShell, of which only the plain readers can be proven read-only.
	PowerShellAction ActionKind = "foreign-shell"
	MCPAction        ActionKind = "mcp"
	// ScheduleAction makes something run later or in the background.
	ScheduleAction  ActionKind = "schedule"
	WorktreeAction  ActionKind = "worktree"
	SkillAction     ActionKind = "skill"
	LeavePlanAction ActionKind = "leave-plan"
)

// Action is one tool call.
type Action struct {
	Kind ActionKind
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
	ReadOnlyProfile = "read-only"
	StrictProfile   = "strict"
	NoToolsProfile  = "no-tools"
	WebProfile      = "web"
)

// ProfileNames lists the built-in profiles, the default first.
func ProfileNames() []string {
	return []string{ReadOnlyProfile, StrictProfile, NoToolsProfile, WebProfile}
}

// AllowsMCP reports whether any MCP tool may run under the profile.
func (p Profile) AllowsMCP() bool {
	takesTools := p.Name == ReadOnlyProfile || p.Name == WebProfile
	return takesTools && len(p.Tools) > 0
}
