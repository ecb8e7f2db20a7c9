package work

import "time"

// OwedKind says what sort of thing is owed.
type OwedKind string

// The kinds of thing that can be owed.
const (
	// OwedFinding is a warning that was disclosed, or never answered.
	OwedFinding OwedKind = "finding"
	// OwedRequirement is a requirement of the spec that is blocked or missing.
	OwedRequirement OwedKind = "requirement"
	// OwedUndone is work that a SCOPE-DELTA block calls undone, and that no finding covers.
	OwedUndone OwedKind = "undone"
	// OwedQuestion is a decision that the agent left to the person.
	OwedQuestion OwedKind = "question"
)

// OwedItem is one thing that earlier work left undone or undecided. Its texts are short, and their secrets are masked.
type OwedItem struct {
	// ID is that of the finding, if the item is one.
	ID   string   `json:"id"`
	Kind OwedKind `json:"kind"`
	// State is Open or Disclosed. A question has none.
	State       State  `json:"state,omitempty"`
	Rule        string `json:"rule,omitempty"`
	Path        string `json:"path,omitempty"`
	Line        int    `json:"line,omitempty"`
	Symbol      string `json:"symbol,omitempty"`
	Requirement string `json:"requirement,omitempty"`
	Quote       string `json:"quote,omitempty"`
	// Message says what is owed, and Why is the agent's reason.
	Message string `json:"message"`
	Why     string `json:"why,omitempty"`
	// Request is the start of the prompt that the work was for.
	Request string    `json:"request,omitempty"`
	Branch  string    `json:"branch,omitempty"`
	Time    time.Time `json:"time"`

	Evidence OwedEvidence `json:"evidence,omitzero"`
}

// OwedEvidence is what it takes to tell later whether an item still stands. It holds hashes, and no code.
type OwedEvidence struct {
	Test OwedTest `json:"test,omitempty"`
	// File hashes the file as the work left it, Former the file before the work, and Lines the lines at fault.
	File   string `json:"file,omitempty"`
	Former string `json:"former,omitempty"`
	Lines  string `json:"lines,omitempty"`
	// Subject is the words that name what was left undone.
	Subject string `json:"subject,omitempty"`
	// About lists the items that a question came with.
	About []string `json:"about,omitempty"`
	// Root is the work tree that the work was done in, and Commit its HEAD afterwards.
	Root   string `json:"root,omitempty"`
	Commit string `json:"commit,omitempty"`
}

// OwedTest is the way to tell whether an item still stands. An item without one stands until a person closes it.
type OwedTest string

// The ways to tell whether an item still stands.
const (
	// WhileFound holds while the rules find the same fault in the file as it is now.
	WhileFound OwedTest = "found"
	// WhileAbsent holds while the project lacks the symbol or, if the item names none, the file.
	WhileAbsent OwedTest = "absent"
	// WhileUnchanged holds while the file has the lines at fault.
	WhileUnchanged OwedTest = "unchanged"
	// UntilWorkedOn holds until the subject is worked on, and then called done.
	UntilWorkedOn OwedTest = "worked-on"
	// UntilPassed holds until a later turn passes the check.
	UntilPassed OwedTest = "passed"
)

// Owed is what earlier work on the project has left.
type Owed struct {
	Items []OwedItem
	// Branch is the one that is checked out now.
	Branch string
	// EditedSince lists the files that anyone has changed since an item was left. It asks git, so ask sparingly.
	EditedSince func(OwedItem) (paths []string, known bool)
}
