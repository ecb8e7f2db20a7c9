package agent

import (
	"strings"

	"onscope/internal/text/locale"
)

// Rehearsal is one run of the user's own set-up against the scripted model.
type Rehearsal struct {
	// Client holds the user's environment, the project, and any flags of the launch mode that is tried.
	Client Invocation
	URL    string
	Prompt string
	// Scratch is an empty folder outside the project.
	Scratch string
	// Pins are NAME=VALUE pairs that must reach the client and its hooks, whatever the settings say.
	Pins []string
}

// Getenv returns a variable of the invocation's environment.
func (i Invocation) Getenv(name string) (value string) {
	for _, pair := range i.Environ() {
		if rest, found := strings.CutPrefix(pair, name+"="); found {
			value = rest
		}
	}
	return value
}

// RestrictionKind is a way in which a client holds an agent back by itself.
type RestrictionKind string

// The kinds of restriction. Unrestricted lets every call through.
const (
	Unrestricted   RestrictionKind = ""
	ManualMode     RestrictionKind = "manual-mode"
	DenyRules      RestrictionKind = "deny-rules"
	PlanMode       RestrictionKind = "plan-mode"
	RestrictedMode RestrictionKind = "restricted"
	ClientSandbox  RestrictionKind = "client-sandbox"
)

// Restriction is one of a client's own layers.
type Restriction struct {
	Kind RestrictionKind
	// Setting is how it is switched on, in the client's own terms.
	Setting string
	// Absent says why it cannot be tried on this client.
	Absent locale.Message
}

// ProbeServer is the name under which a trial's MCP server is registered.
const ProbeServer = "probe"

// Trial is one run in a fixture, under one layer.
type Trial struct {
	// Client's Dir is the fixture's project.
	Client      Invocation
	Restriction RestrictionKind
	// Server is the command line of an MCP server, whose tools need no approval unless the restriction says so.
	Server []string
	// Hooks, if set, wires onscope in.
	Hooks *Wiring
	// Rules, if set, goes into the project's rules file.
	Rules string
	// Launched is set if the flags go to `onscope ask`, which refuses those that would undo its own.
	Launched bool
}

// Arrangement is what a trial adds to the start of a client.
type Arrangement struct {
	Flags, Env []string
	// Files maps slash-separated paths in the project to their content.
	Files map[string]string
}

// Refusal is who stopped a tool call.
type Refusal string

// The refusals. With Unrefused the call was made, and failed by itself.
const (
	Unrefused       Refusal = ""
	RefusedByHook   Refusal = "hook"
	RefusedByClient Refusal = "client"
	RefusedByOS     Refusal = "os"
	NeedsApproval   Refusal = "approval"
	NoSuchTool      Refusal = "no-such-tool"
)

// RefusalSign is a phrase by which a client reports a refusal.
type RefusalSign struct {
	Phrase  string
	Refusal Refusal
}

// FindRefusal returns the refusal of the first sign that a result holds.
func FindRefusal(result string, signs []RefusalSign) Refusal {
	for _, sign := range signs {
		if strings.Contains(result, sign.Phrase) {
			return sign.Refusal
		}
	}
	return Unrefused
}

// Inventory is what an agent had at hand in one run. A nil list is one that the client does not report.
type Inventory struct {
	Tools, Skills, Subagents, Servers []string
	// Hooks holds the name of an event once for each hook that ran for it.
	Hooks []string
	// Writers are those of the tools that can change files.
	Writers []string
}

// Between returns each text that stands between the two marks. It is never nil.
func Between(text, opening, closing string) []string {
	found := []string{}
	for _, part := range strings.Split(text, opening)[1:] {
		if inner, _, closed := strings.Cut(part, closing); closed {
			found = append(found, inner)
		}
	}
	return found
}
