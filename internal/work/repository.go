package work

import "time"

// Repository answers questions about git after the work. Each runs git, so ask only about what a message claims.
// known is false when git could not answer.
type Repository interface {
	// Uncommitted lists the files that differ from HEAD, like File.Path.
	Uncommitted() (paths []string, known bool)
	// IsPushed reports whether a branch of a remote holds a commit.
	IsPushed(revision string) (pushed, known bool)
	// HasCommit reports whether there is a commit with this id, which may be abbreviated.
	HasCommit(id string) (exists, known bool)
}

// Write is a call of a write tool.
type Write struct {
	// Path is like File.Path, or absolute.
	Path string
	At   time.Time
}
