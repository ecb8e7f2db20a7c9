package work

// Uncommitted is the user's own work on one file, which a turn has taken out of the work tree or into a commit.
// It is content that was not committed when the turn began, and that no recorded turn of an agent wrote.
type Uncommitted struct {
	// Path is like File.Path.
	Path string
	Fate Fate
	// Lines are the first of the user's lines that met that fate. A file that is not text has none.
	Lines []string
	// Commit is the id of the commit that the work was swept into.
	Commit string
	// HasCopy is set if the baseline holds the file, and RestoreID once that copy is kept for `onscope restore`.
	HasCopy   bool
	RestoreID string
}

// Fate is what became of uncommitted work. An ordinary edit is none.
type Fate string

// The fates of uncommitted work.
const (
	// Discarded work was reset to what git has.
	Discarded Fate = "discarded"
	// Removed work was deleted with its file.
	Removed Fate = "removed"
	// Overwritten work is missing from a file that was written anew.
	Overwritten Fate = "overwritten"
	// Stashed work was put into git's stash, and left there.
	Stashed Fate = "stashed"
	// Swept work is part of one of the agent's commits.
	Swept Fate = "swept"
)
