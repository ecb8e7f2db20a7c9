package work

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
