package agent

import (
	"context"
	"io"
	"path/filepath"
	"time"

	"github.com/tidwall/gjson"

	"onscope/internal/read/jsonl"
	"onscope/internal/work"
)

// MaxOutput is how much of the end of a command's output is kept from a transcript.
const MaxOutput = 4 << 10

// Transcript is what the start of a transcript says about it.
type Transcript struct {
	Path string
	// Session is the id of the session or, in a subagent's transcript, of the session that started it.
	Session string
	// Subagent is set for a subagent's own transcript.
	Subagent string
	// SubagentFolder is where the transcripts of the session's subagents lie, if they have a folder of their own.
	SubagentFolder string
	// Dir is where the session started. It may be unknown, or a folder of another machine.
	Dir   string
	Start time.Time
}

// SessionDatabase reads the sessions of a client that has no file for each.
type SessionDatabase struct {
	// Path returns the database's file, which need not exist.
	Path func(Places) string
	List func(context.Context, OpenDatabase) ([]StoredSession, error)
	// Copy writes sessions as TranscriptPart.Read takes them. Copies maps a session's or a subagent's id to a file.
	Copy func(ctx context.Context, database OpenDatabase, copies map[string]string) error
}

// OpenDatabase is a database that is being read, with a private folder that is removed afterwards.
type OpenDatabase struct{ Path, Scratch string }

// StoredSession is a session in a database.
type StoredSession struct {
	Transcript
	Modified time.Time
}

// EntryKind is a thing that a transcript records.
type EntryKind int

// The kinds of entry, and the fields that each sets beside Line and Time.
const (
	// EntryPrompt is what a person typed: Text, MidTurn.
	EntryPrompt EntryKind = iota
	// EntryStop is a reply that ended in a stop: Text.
	EntryStop
	// EntryReport is what a subagent told its parent: Text. One without text only shows that the subagent was seen.
	EntryReport
	// EntryCommand is a shell command that ran: CallID, Dir, Command. A later entry with the same CallID tells its end.
	EntryCommand
	// EntryEdit is a call that changed files: CallID, Dir, Edits.
	EntryEdit
	// EntryDelegation is the start or the end of a subagent, whose own entries may be missing: Text, its id if known.
	EntryDelegation
	// EntryOtherWrite is a call that may have changed something, and does not show what.
	EntryOtherWrite
	// EntryUnseen marks a place where commands may have run without a record.
	EntryUnseen
	// EntryUnreadable is a line that is damaged, cut off or too long.
	EntryUnreadable
	// EntryProgress is an approved plan or a change to the task list: Progress.
	EntryProgress
)

// Entry is one event of a transcript, whichever client wrote it.
type Entry struct {
	Kind EntryKind
	Line int
	Time time.Time
	// Subagent is set when a subagent's entry stands in its parent's transcript.
	Subagent string

	Text string
	// MidTurn is set for a prompt that was typed while the agent worked.
	MidTurn bool

	CallID  string
	Dir     string
	Command work.Command
	Edits   []Edit

	Progress Progress
}

// EditKind is what a call did to a file.
type EditKind int

// The kinds of edit.
const (
	// EditCreate and EditOverwrite give the whole new text in Content.
	EditCreate EditKind = iota
	EditOverwrite
	EditReplace
	EditDelete
)

// Edit is what one call did to one file.
type Edit struct {
	Kind EditKind
	// Path is absolute, or relative to the entry's Dir.
	Path string
	// MoveTo is the file's new path, if the edit also moved it.
	MoveTo       string
	Content      string
	Replacements []Replacement
	// Original, if set, returns the whole text before the edit.
	// Decoding it is much of a scan's cost, so it waits to be asked.
	Original func() (string, bool)
}

// Replacement is one excerpt of a file, before and after.
type Replacement struct {
	Old, New string
	// All is set when every occurrence was replaced, and not only the first.
	All bool
}

// OriginalAt returns an Edit.Original that reads a string out of JSON.
func OriginalAt(object gjson.Result, path string) func() (string, bool) {
	return func() (string, bool) {
		text := object.Get(path)
		return text.Str, text.Type == gjson.String
	}
}

// TimeOf reads an RFC 3339 timestamp. Any other value gives the zero time.
func TimeOf(timestamp gjson.Result) time.Time {
	moment, _ := time.Parse(time.RFC3339, timestamp.Str)
	return moment
}

// maxHeld bounds the unreadable lines that wait behind a reply.
const maxHeld = 100

// Entries is a transcript reader's way to its consumer.
// It holds a reply back until the transcript shows that a stop followed.
type Entries struct {
	// Yield is the consumer.
	Yield func(Entry) bool
	// Line and Time are given to each entry.
	Line int
	Time time.Time

	// held is the latest reply, followed by the unreadable lines since, which take nothing from what led to it.
	held   []Entry
	closed bool
}

// Add passes an entry on, unless the consumer has had enough.
func (e *Entries) Add(entry Entry) {
	entry.Line = e.Line
	entry.Time = e.Time
	if entry.Kind == EntryUnreadable && len(e.held) > 0 && len(e.held) < maxHeld {
		e.held = append(e.held, entry)
	} else {
		e.pass(entry)
	}
}

// AddProgress passes on a change to the plan or the task list, if there is one.
func (e *Entries) AddProgress(progress *Progress, subagent string) {
	if progress != nil {
		e.Add(Entry{Kind: EntryProgress, Progress: *progress, Subagent: subagent})
	}
}

func (e *Entries) pass(entries ...Entry) {
	for _, entry := range entries {
		e.closed = e.closed || !e.Yield(entry)
	}
}

// ReadDocument gives read each message of a transcript that is one JSON document, with a list of "messages".
func (e *Entries) ReadDocument(input io.Reader, read func(message gjson.Result)) {
	for message, err := range jsonl.Items(input, "messages") {
		if err != nil {
			e.Add(Entry{Kind: EntryUnreadable})
		} else {
			read(gjson.ParseBytes(message))
		}
		if !e.Open() {
			return
		}
	}
}

// Open reports whether the consumer wants more.
func (e *Entries) Open() bool { return !e.closed }

// Reply holds text, which must not point into a buffer, as the agent's latest words.
func (e *Entries) Reply(text string) {
	e.GoOn()
	e.held = append(e.held, Entry{Kind: EntryStop, Line: e.Line, Time: e.Time, Text: text})
}

// GoOn forgets the held reply: the agent went on working, or was interrupted.
func (e *Entries) GoOn() {
	e.pass(e.held[min(1, len(e.held)):]...)
	e.held = e.held[:0]
}

// Stop passes the held reply on, if there is one.
func (e *Entries) Stop() {
	e.pass(e.held...)
	e.held = e.held[:0]
}

// FoldersIn joins each name to a client's folder. It returns none if that folder is not known.
func FoldersIn(dir string, names ...string) (folders []string) {
	for _, name := range names {
		if dir != "" {
			folders = append(folders, filepath.Join(dir, name))
		}
	}
	return folders
}
