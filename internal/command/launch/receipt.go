package launch

import (
	"maps"
	"slices"

	"onscope/internal/agent"
	"onscope/internal/evidence/snapshot"
	"onscope/internal/guard/session"
	"onscope/internal/system/files"
	"onscope/internal/system/sandbox"
	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

// Receipt is the account of a read-only session.
type Receipt struct {
	Client  *agent.Client
	Profile work.Profile
	// Limits are the client's own, and Caveats what the launch could not promise.
	Limits  locale.Message
	Caveats []locale.Message
	// Sandbox is empty if there was none, and NoSandbox says why.
	Sandbox   sandbox.Backend
	NoSandbox error
	// Trace is empty if no hook event arrived.
	Trace    []session.TraceEntry
	ExitCode int
	// Evidence means nothing if NoEvidence is set.
	Evidence   snapshot.Diff
	NoEvidence error
	// Interactive is set if the client will have offered its own way to resume.
	Interactive bool
	// Columns is the width at which the text is folded, or 0 for none.
	Columns int
}

// Outcome sums up a receipt.
type Outcome string

// The outcomes, in order of precedence. A session is incomplete if the client failed, or the evidence is not whole.
const (
	Changed    Outcome = "changed"
	Incomplete Outcome = "incomplete"
	Unchanged  Outcome = "unchanged"
)

// Outcome says whether the session is known to have changed nothing.
func (r Receipt) Outcome() Outcome {
	switch {
	case r.Evidence.Changed():
		return Changed
	case r.NoEvidence != nil, r.Evidence.Incomplete(), r.ExitCode != 0:
		return Incomplete
	}
	return Unchanged
}

// toolUse is how often the hook let one tool through.
type toolUse struct {
	Tool  string `json:"tool"`
	Calls int    `json:"calls"`
}

// denial is one call that the hook refused.
type denial struct {
	Tool   string `json:"tool"`
	Target string `json:"target,omitempty"`
	Reason string `json:"reason"`
}

// activity is what the trace tells. Its lists are never nil.
type activity struct {
	used      []toolUse
	denied    []denial
	planFiles []string
}

func (r Receipt) activity() activity {
	seen := activity{[]toolUse{}, []denial{}, []string{}}
	calls := map[string]int{}
	for _, entry := range r.Trace {
		switch {
		case entry.Kind != agent.ToolCall:
		case entry.Denied != "":
			seen.denied = append(seen.denied, denial{entry.Tool, entry.Target, entry.Denied})
		default:
			calls[entry.Tool]++
			_, isPlan := pathname.Within(r.Profile.PlanDir, files.Resolve(entry.Target))
			if isPlan && r.Profile.PlanDir != "" && !slices.Contains(seen.planFiles, entry.Target) {
				seen.planFiles = append(seen.planFiles, entry.Target)
			}
		}
	}
	for _, tool := range slices.Sorted(maps.Keys(calls)) {
		seen.used = append(seen.used, toolUse{tool, calls[tool]})
	}
	return seen
}
