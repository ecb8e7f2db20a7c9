package agent

import "context"

// Reviewing is a client that can be started fresh and read-only, to answer one question with JSON.
type Reviewing interface {
	Client
	// ReviewCommand returns a command that takes the question on stdin.
	ReviewCommand(context.Context, ReviewSetup) (Invocation, error)
	// ReviewAnswer takes the model's answer out of the command's stdout. It is empty if there is none,
	// and the error is the client's own account of a failure.
	ReviewAnswer(stdout []byte) (string, error)
}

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
