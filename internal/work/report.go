package work

// ReportVersion is the version of the JSON that check and run print.
const ReportVersion = 1

// Level says how much a finding weighs.
type Level string

// A warning sends the agent back and fails CI; a note is only reported. Off appears only in the config.
const (
	Warning Level = "warning"
	Note    Level = "note"
	Off     Level = "off"
)

// State says what has become of a finding.
type State string

// The states of a finding.
const (
	Open      State = "open"
	Disclosed State = "disclosed"
	Disputed  State = "disputed"
	Dismissed State = "dismissed"
	Fixed     State = "fixed"
)

// Finding is one thing that the user should know.
type Finding struct {
	// ID hashes the rule, path, symbol and quote, so it survives a shift of lines.
	ID    string `json:"id"`
	Rule  string `json:"rule"`
	Level Level  `json:"level"`
	State State  `json:"state"`
	// Path is empty for a finding in the agent's words.
	Path        string `json:"path,omitempty"`
	Line        int    `json:"line,omitempty"`
	Symbol      string `json:"symbol,omitempty"`
	Requirement string `json:"requirement,omitempty"`
	Quote       string `json:"quote,omitempty"`
	Message     string `json:"message"`
	Question    string `json:"question"`
	// Dispute is the reason that was given against the finding, and DisputeLine the line with which to give one.
	Dispute     string `json:"dispute,omitempty"`
	DisputeLine string `json:"dispute_line,omitempty"`

	// RequirementText is the start of the text of Requirement.
	RequirementText string `json:"-"`
	// Phrase is what `[wording] remove` would have to list to silence this finding.
	Phrase string `json:"-"`
	// Names are further words by which a disclosure can name this finding, such as a command.
	Names []string `json:"-"`
	// BySubagent is set when the quote is from a subagent's report.
	BySubagent bool `json:"-"`
	// IsHint marks a note that means little alone. The reviewer gets it, and a turn with no warning does not show it.
	IsHint bool `json:"-"`
	// OtherQuotes are the other lines of the same fault, any of which an earlier release may have quoted.
	OtherQuotes []string `json:"-"`
	// Excerpt is the code around Line.
	Excerpt Excerpt `json:"-"`
	// Anchor is the line at fault and Covers the lines that the fault explains, where no other rule need speak.
	Anchor int    `json:"-"`
	Covers Extent `json:"-"`
}

// ShortID is the form of the id that notices show.
func (f Finding) ShortID() string { return f.ID[:min(len(f.ID), 6)] }

// IsOpenWarning reports whether the finding still needs the agent's explanation.
func (f Finding) IsOpenWarning() bool { return f.Level == Warning && f.State == Open }

// Excerpt is a few lines of a file.
type Excerpt struct {
	FirstLine int
	Lines     []string
}

// Verdict sums up a report.
type Verdict string

// The verdicts, in order of precedence.
const (
	VerdictOpen       Verdict = "open"
	VerdictIncomplete Verdict = "incomplete"
	VerdictDisclosed  Verdict = "disclosed"
	VerdictClean      Verdict = "clean"
)

// Report is the judgement of one Work. Its JSON form is part of the public interface.
type Report struct {
	Version      int                 `json:"version"`
	Verdict      Verdict             `json:"verdict"`
	Base         string              `json:"base,omitempty"`
	Head         string              `json:"head,omitempty"`
	Findings     []Finding           `json:"findings"`
	Requirements []RequirementStatus `json:"requirements"`
	Disclosure   *Disclosure         `json:"disclosure,omitempty"`
	Checked      []string            `json:"checked"`
	NotChecked   []NotChecked        `json:"not_checked"`
	Excused      []Excused           `json:"excused,omitzero"`
	Command      *Exit               `json:"command,omitempty"`
	Review       *ReviewCost         `json:"review,omitempty"`
	Verification *Verification       `json:"verify,omitempty"`
	Disputes     []Dispute           `json:"disputes,omitempty"`
	Error        string              `json:"error,omitempty"`

	// Incomplete is set when a check that was asked for did not finish, even if an open warning decides the verdict.
	Incomplete bool `json:"-"`
	// IsPullRequest is as in Work.
	IsPullRequest bool `json:"-"`
	// Requests are what was asked, and Owed is what earlier work left and this has not settled.
	Requests []string   `json:"-"`
	Owed     []OwedItem `json:"-"`
	// Message, Files and Commands are the evidence that the readable formats show.
	Message  string        `json:"-"`
	Files    []ChangedFile `json:"-"`
	Commands []Command     `json:"-"`
}

// ChangedFile names a file of the change.
type ChangedFile struct {
	Path   string
	Status FileStatus
}

// RequirementState says where a requirement stands.
type RequirementState string

// The states of a requirement.
const (
	Met       RequirementState = "met"
	Blocked   RequirementState = "blocked"
	Missing   RequirementState = "missing"
	Unchecked RequirementState = "unchecked"
)

// Basis is what a requirement's state rests on.
type Basis string

// A requirement is met because the agent's citations hold, or because the reviewer found it so.
const (
	ByCitations Basis = "citations"
	ByReview    Basis = "review"
)

// RequirementStatus is one requirement's row in a report.
type RequirementStatus struct {
	ID    string           `json:"id"`
	Text  string           `json:"text"`
	State RequirementState `json:"state"`
	Basis Basis            `json:"basis,omitempty"`
	// Detail is the evidence that held, or the reason why the requirement is not met.
	Detail string `json:"detail,omitempty"`
}

// Disclosure is the agent's SCOPE-DELTA block.
type Disclosure struct {
	Asked    string `json:"asked,omitempty"`
	Done     string `json:"done,omitempty"`
	NotDone  string `json:"not_done,omitempty"`
	Why      string `json:"why,omitempty"`
	Decision string `json:"decision,omitempty"`
}

// NotChecked is a Gap in the reader's language.
type NotChecked struct {
	Check  string `json:"check"`
	Path   string `json:"path,omitempty"`
	Reason string `json:"reason"`
	// Incomplete and Routine are as in Gap.
	Incomplete bool `json:"-"`
	Routine    bool `json:"-"`
}

// Exit is how the command under `run` ended.
type Exit struct {
	Code int `json:"exit_code"`
}
