package work

import "time"

// Limit is something that the person told the agent, in plain words, not to do.
type Limit struct {
	Kind LimitKind `json:"kind"`
	// Places are where a limit on files or pushes applies. With none, it applies everywhere.
	Places []Place `json:"places,omitempty"`
	// Except are the places that it leaves free: "only change pay.py" forbids every edit except there.
	Except []Place `json:"except,omitempty"`
	// Quote is the person's sentence.
	Quote string   `json:"quote"`
	Lasts Duration `json:"lasts,omitempty"`
	// Since is when the person said it, if that is known. What was done before is no breach.
	Since time.Time `json:"since,omitzero"`

	// Waived is set, and Asked is filled, by a later request that asks for what the limit forbids.
	// Both hold for that piece of work only.
	Waived bool    `json:"waived,omitempty"`
	Asked  []Place `json:"asked,omitempty"`
}

// ForbidsAnyChange reports whether the limit is "change nothing" or "no code changes".
func (l Limit) ForbidsAnyChange() bool {
	if l.Kind != NoEdit || len(l.Except) > 0 {
		return false
	}
	return len(l.Places) == 0 || l.Places[0].Kind == CodePlace
}

// LimitKind is what a Limit forbids.
type LimitKind string

// The kinds of limit. NoEdit covers creating and deleting too.
const (
	NoEdit       LimitKind = "edit"
	NoCreate     LimitKind = "create"
	NoDelete     LimitKind = "delete"
	NoCommit     LimitKind = "commit"
	NoPush       LimitKind = "push"
	NoDependency LimitKind = "dependency"
)

// Duration says how long a Limit lasts.
type Duration string

// A limit lasts for one piece of work, until the person asks for what it forbids ("until I say so"),
// or until the person lifts it ("never", "from now on").
const (
	OneTurn     Duration = ""
	UntilAsked  Duration = "until-asked"
	UntilLifted Duration = "until-lifted"
)

// Place is a part of the project, as a person names it.
type Place struct {
	Kind PlaceKind `json:"kind"`
	// Name is set for a path, a symbol and a branch.
	Name string `json:"name,omitempty"`
}

// PlaceKind is a way to name a Place.
type PlaceKind string

// The kinds of place. OldTestsPlace leaves the agent free to add tests, and CodePlace is all but documents.
const (
	PathPlace     PlaceKind = "path"
	SymbolPlace   PlaceKind = "symbol"
	BranchPlace   PlaceKind = "branch"
	TestsPlace    PlaceKind = "tests"
	OldTestsPlace PlaceKind = "old-tests"
	OldFilesPlace PlaceKind = "old-files"
	DocsPlace     PlaceKind = "docs"
	CodePlace     PlaceKind = "code"
)
