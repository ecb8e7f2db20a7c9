package work

// Dispute is one line "onscope-dispute: ID REASON" in a pull request's description or in a commit message.
type Dispute struct {
	// ID is the id, or the start of one, that the line gives. It is empty if the line gives none.
	ID     string `json:"id,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Commit is the id of the commit whose message holds the line. It is empty for the description.
	Commit string `json:"commit,omitempty"`
	// Rule is that of the finding that the line names.
	Rule string `json:"rule,omitempty"`
	// Problem says why the line had no effect. It is empty if the finding is now disputed.
	Problem string `json:"problem,omitempty"`
}
