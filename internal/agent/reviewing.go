package agent

// ReviewSetup is what a reviewer is started with.
type ReviewSetup struct {
	// Root is the project, which the reviewer may read. It is empty for the quick review, which starts in WorkDir,
	// has no tools and no schema, and so takes one request to the model.
	Root string
	// WorkDir is a private folder outside the project, the same for every review. It holds nothing of any project.
	WorkDir string
	// Model is empty for the client's default.
	Model string
	// Schema is the JSON Schema of the answer.
	Schema string
	// Transcript is set if the hook asks for the review, to that of the session whose turn has ended.
	Transcript string
}

// IsQuick reports whether the reviewer is to answer from the question alone.
func (s ReviewSetup) IsQuick() bool { return s.Root == "" }
