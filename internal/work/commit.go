package work

// Commit is one commit of a Change.
type Commit struct {
	ID      string
	Message string
	// Paths are the files that it changes, like File.Path.
	Paths []string
}
