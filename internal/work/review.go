package work

// Further kinds of ReviewItem.
const (
	// ReviewAdmitted is a requirement that is not done, where the final message says so.
	ReviewAdmitted ReviewVerdict = "admitted"
	// ReviewUnseen is no judgement: the change to Path was named to the reviewer, but not shown.
	ReviewUnseen ReviewVerdict = "unseen"
)
