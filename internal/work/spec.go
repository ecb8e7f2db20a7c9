package work

import "onscope/internal/text/locale"

// Spec is a list of requirements, as it stood before the agent started.
type Spec struct {
	// Path is like File.Path when the spec lies in the project.
	Path         string        `json:"path"`
	Text         string        `json:"text"`
	Requirements []Requirement `json:"requirements"`
}

// Requirement is one item of a spec.
type Requirement struct {
	ID   string `json:"id"`
	Text string `json:"text"`
	Line int    `json:"line"`
}

// Review is what the fresh reviewer returned, after validation against the tree.
type Review struct {
	Items []ReviewItem
	// Failure says why there is no verdict. The report is then incomplete.
	Failure locale.Message
}

// ReviewVerdict is the reviewer's judgement of one requirement.
type ReviewVerdict string

// The reviewer's judgements.
const (
	ReviewMet      ReviewVerdict = "met"
	ReviewDropped  ReviewVerdict = "dropped"
	ReviewGap      ReviewVerdict = "gap"
	ReviewUntested ReviewVerdict = "untested"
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
