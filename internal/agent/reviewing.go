package agent

// ReviewSetup is what a reviewer is started with.
type ReviewSetup struct {
	// Root is the project, which the reviewer may read.
	Root string
	// Desk is a private folder outside the project. It is the same for every review, and holds nothing of any project.
	Desk string
	// Model is empty for the client's default.
	Model string
	// Schema is the JSON Schema of the answer.
	Schema string
}
