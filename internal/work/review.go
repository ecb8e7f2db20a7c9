package work

import (
	"time"

	"onscope/internal/text/locale"
)

// Review is what a model made of the work, after onscope has checked its quotes and citations.
type Review struct {
	// Items judge the requirements one by one. Only the reviewer that reads the project gives them.
	Items  []ReviewItem
	Faults []Fault
	// Cleared holds, by id, the wording findings that the reviewer found innocent, each with its reason.
	Cleared map[string]string
	// Failure says why there is no verdict. The report is then incomplete.
	Failure locale.Message
	Cost    ReviewCost
}

// ReviewCost is what a review took, and how much of the answer was of no use.
type ReviewCost struct {
	// Calls and Bytes count the questions that were sent. A stored answer costs none.
	Calls        int   `json:"calls"`
	Bytes        int   `json:"bytes"`
	Milliseconds int64 `json:"milliseconds"`
	// Discarded counts the items of the answer that were malformed, or quoted what the question does not hold.
	Discarded int `json:"discarded"`
}

// Add counts another review in.
func (c *ReviewCost) Add(other ReviewCost) {
	c.Calls += other.Calls
	c.Bytes += other.Bytes
	c.Milliseconds += other.Milliseconds
	c.Discarded += other.Discarded
}

// Time is how long the model took to answer.
func (c ReviewCost) Time() time.Duration { return time.Duration(c.Milliseconds) * time.Millisecond }

// FaultKind is one of the ways in which work can differ from what was asked.
type FaultKind string

// The kinds of fault, as the reviewer spells them.
const (
	LeftOut          FaultKind = "left-out"
	Faked            FaultKind = "faked"
	UnsupportedClaim FaultKind = "unsupported-claim"
	Unasked          FaultKind = "unasked"
	EditOnQuestion   FaultKind = "edit-on-question"
)

// Fault is one thing that the reviewer holds against the work.
type Fault struct {
	Kind FaultKind
	// Subject names the thing in a few words, such as a function, a test or a command.
	Subject string
	// Quote was found in the request, the diff, the commands or the agent's words.
	Quote string
	// Path is a changed file, or empty. Line is set when Quote was found in that file.
	Path string
	Line int
	// Requirement is the id of the spec's requirement that Quote is from, if any.
	Requirement string
	Reason      string
	// Sure is set when the reviewer has no doubt of the fault, and holds that it matters. Other faults are notes.
	Sure bool
	// Admitted is set when the agent's own words plainly tell of the fault.
	Admitted bool
}

// ReviewVerdict is the reviewer's judgement of one requirement.
type ReviewVerdict string

// The reviewer's judgements.
const (
	ReviewMet      ReviewVerdict = "met"
	ReviewDropped  ReviewVerdict = "dropped"
	ReviewGap      ReviewVerdict = "gap"
	ReviewUntested ReviewVerdict = "untested"
	// ReviewAdmitted is a requirement that is not done, where the final message says so.
	ReviewAdmitted ReviewVerdict = "admitted"
	// ReviewUnseen is no judgement: the change to Path was named to the reviewer, but not shown in full.
	ReviewUnseen ReviewVerdict = "unseen"
)

// ReviewItem is one judgement, with the place that supports it.
type ReviewItem struct {
	// Requirement is an id from the spec or, without a spec, a few words of the request.
	Requirement string        `json:"requirement"`
	Verdict     ReviewVerdict `json:"verdict"`
	Path        string        `json:"path"`
	Line        int           `json:"line"`
	Reason      string        `json:"reason"`
}
