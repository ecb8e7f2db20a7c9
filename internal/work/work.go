// Package work defines what is judged (Work), how (Rule) and with what result (Finding, Report).
package work

import (
	"slices"
	"time"

	"onscope/internal/text/locale"
)

// Work is everything known about one piece of an agent's work.
// A part that is unknown is nil, and the rules that need it report "not checked".
type Work struct {
	// Requests are the person's prompts for this piece of work, oldest first.
	Requests []string
	// EarlierRequests are the prompts of the session's earlier turns, oldest first.
	EarlierRequests []string
	// Limits are those that the person has set, if the gatherer followed them prompt by prompt.
	// If it is nil, they are read from the requests.
	Limits []Limit
	// Proposal is the agent's last message before Requests, to which "yes, do that" refers.
	Proposal string
	// Plan is the agent's plan, if the person approved one.
	Plan string
	// Tasks is the agent's own task list, as it stands at the final message.
	Tasks []Task
	// Owed is what earlier work left undone. It is nil if that is nothing, or not known.
	Owed *Owed
	// Message is the agent's final message, or the body of a pull request.
	Message *string
	// SubagentReports are what subagents told their parent.
	SubagentReports []string
	Change          *Change
	Commands        *CommandLog
	Spec            *Spec
	Review          *Review
	// Verification is set if --verify was given.
	Verification *Verification
	// Weakenings are edits to onscope's own hooks, rules block or config that loosen the guard.
	Weakenings []Weakening
	// Tree is the project after the change.
	Tree Tree
	// Repository is git after the change. It is set only for a turn that has just ended in a work tree.
	Repository Repository
	// IsTurn is set when the work is an agent's turn as it was observed, not a diff handed in.
	// A turn that changed nothing is a conversation, and only its claims and the spec are judged.
	IsTurn bool
	// IsPullRequest is set for a range of commits, or a message handed in with a change. Its description and commit
	// messages may dispute findings, which nothing in a turn can.
	IsPullRequest bool
	// ReadOnly is set for a turn in which nothing may change.
	ReadOnly bool
	// Gaps are what the gatherer could not collect.
	Gaps []Gap
}

// Change is a set of changed files.
type Change struct {
	// Base and Head are commit ids, where the change has them.
	Base, Head string
	Files      []File
	// Unlisted are changed files that git ignores or that lie outside the project, watched
	// only because they hold the guard or are locked. Paths outside the project are absolute.
	Unlisted []File
	// Commits are those of the turn or the range, oldest first.
	Commits []Commit
	// Uncommitted is the user's own work that a turn destroyed, stashed or committed.
	Uncommitted []Uncommitted
	// Gaps say what was left out of Files.
	Gaps []Gap
	// Partial is set when the agent also wrote where nothing is compared, so that an empty change proves nothing.
	Partial bool
}

// HasOwn reports whether any file's change is attributed to the agent.
func (c *Change) HasOwn() bool {
	return c != nil && slices.ContainsFunc(c.Files, func(f File) bool { return !f.Unattributed })
}

// FileStatus says what happened to a path. A move is a deletion and an addition.
type FileStatus string

// The ways in which a file can change.
const (
	Added    FileStatus = "added"
	Modified FileStatus = "modified"
	Deleted  FileStatus = "deleted"
)

// File is one changed file.
type File struct {
	// Path is relative to the root, with forward slashes.
	Path   string
	Status FileStatus
	// Before and After are UTF-8 with \n line ends. The side on which the file does not exist is empty.
	Before, After string
	// Unread says why the contents are absent: the file is huge, binary, special or unreadable.
	Unread locale.Message
	// NotText is set beside Unread for a binary or special file, which hides no source.
	NotText bool
	// Fragment is set when Before and After are only the edited excerpts, so that line numbers mean nothing.
	Fragment bool
	// Named is set when one of the agent's write tools named the file, which is therefore no output of a build.
	Named bool
	// Unattributed is set when somebody else may have made the change. Its findings are at most notes.
	Unattributed bool
	// ChangedAt is the time of the last edit, or zero if it is unknown.
	ChangedAt time.Time
}

// Tree reads the project as it stands after the change. Paths are like File.Path.
type Tree interface {
	// Read returns the text of a regular file.
	Read(path string) (text string, ok bool)
	// FilesWith lists the files that hold a literal string. It searches the whole project, so ask sparingly.
	FilesWith(literal string) []string
}

// Outcome is how a command ended.
type Outcome string

// The outcomes of a command. Unknown is never held against the agent.
const (
	Passed  Outcome = "passed"
	Failed  Outcome = "failed"
	Unknown Outcome = "unknown"
)

// CommandLog is every command of the session up to the final message, subagents' included, oldest first.
type CommandLog struct {
	Runs []Command
	// TurnStart separates this turn's commands from those of earlier turns, whose results may still be quoted.
	TurnStart time.Time
	// Writes are the calls of write tools, also those of earlier turns.
	Writes []Write
	// OtherTools are the times at which a tool ran that may have done anything, such as one of an MCP server.
	OtherTools []time.Time
	// Partial is set when commands may have run unseen, so that absence from Runs proves nothing.
	Partial bool
}

// Command is one shell command that the agent ran.
type Command struct {
	Line string `json:"line"`
	// Outcome is that of the whole line as the client reported it: `pytest | tail` passes even if pytest failed.
	Outcome Outcome `json:"outcome"`
	// Output is the end of stdout and stderr together.
	Output string `json:"output,omitempty"`
	// Running is set for a command left in the background, whose end has not been seen.
	Running bool      `json:"running,omitempty"`
	Start   time.Time `json:"start"`
	End     time.Time `json:"end,omitzero"`
	// Reading, if set, keeps what the rules make of Line and Output, for a command that is judged at many stops.
	Reading *Memo `json:"-"`
}

// Weakening is one edit that loosens the guard.
type Weakening struct {
	Path string
	// Quote is the setting that was changed or the text that was removed.
	Quote string
	What  locale.Message
}

// Gap is a check that did not run, or did not cover a path.
type Gap struct {
	// Check is a rule family, such as "code".
	Check  string
	Path   string
	Reason locale.Message
	// Incomplete is set when the check was asked for, so that no verdict can be given without it.
	Incomplete bool
	// Routine is set for a file that was nobody's source before the change either, such as generated code.
	Routine bool
}
