package snapshot

import (
	"strconv"
	"unicode/utf8"

	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
	"onscope/internal/text/plain"
)

// ChangeKind is how something changed.
type ChangeKind string

// The kinds of change.
const (
	Added        ChangeKind = "added"
	Removed      ChangeKind = "removed"
	Modified     ChangeKind = "modified"
	Replaced     ChangeKind = "replaced"
	ModeChanged  ChangeKind = "mode"
	OwnerChanged ChangeKind = "owner"
	// Touched is a file whose change time moved, and whose content was not read both times.
	Touched ChangeKind = "touched"
)

// Subject is what changed.
type Subject string

// The subjects of a change.
const (
	File       Subject = "file"
	Folder     Subject = "folder"
	Link       Subject = "link"
	Special    Subject = "special"
	Head       Subject = "head"
	Ref        Subject = "ref"
	Stash      Subject = "stash"
	IndexEntry Subject = "index"
)

// EntryChange is one difference between a snapshot and the present.
type EntryChange struct {
	Kind    ChangeKind `json:"kind"`
	Subject Subject    `json:"subject"`
	// Path is relative to the snapshot's first folder if it lies within, with forward slashes.
	// For a part of git's state it is the work tree, and Name is the ref, the stash's commit or the index entry.
	Path   string `json:"path"`
	Name   string `json:"name,omitempty"`
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
}

// Message describes the change in one line that is safe for a terminal.
func (c EntryChange) Message() locale.Message {
	what := c.what()
	switch {
	case c.Kind == Replaced:
		what = fromTo.With(what, Subject(c.Before).word(), Subject(c.After).word())
	case c.Before != "" && c.After != "" && c.Subject != IndexEntry:
		what = fromTo.With(what, plain.Line(c.Before), plain.Line(c.After))
	}
	lines := map[ChangeKind]locale.Text{
		Added: addedLine, Removed: removedLine, Modified: modifiedLine, Replaced: replacedLine,
		ModeChanged: modeLine, OwnerChanged: ownerLine, Touched: touchedLine,
	}
	return lines[c.Kind].With(what)
}

func (c EntryChange) what() locale.Message {
	path := plain.Line(c.Path)
	name := plain.Line(c.Name)
	var part locale.Message
	switch c.Subject {
	case Head:
		part = headName.With()
	case Ref:
		part = refName.With(name)
	case Stash:
		part = stashName.With(name)
	case IndexEntry:
		part = indexName.With(name)
	case Folder:
		return verbatim.With(path + "/")
	default:
		return verbatim.With(path)
	}
	if path == "." {
		return part
	}
	return inRepository.With(part, path)
}

func (s Subject) word() locale.Text {
	return map[Subject]locale.Text{File: fileWord, Folder: folderWord, Link: linkWord, Special: specialWord}[s]
}

// display returns a path as reports show it.
func (s *Snapshot) display(path string) string {
	relative, inside := pathname.Within(s.roots[0], path)
	// A snapshot of one file names it in full, not as ".".
	isOnlyFile := relative == "." && !s.rootIsFolder()
	if inside && !isOnlyFile {
		path = relative
	}
	return readable(path)
}

func (s *Snapshot) rootIsFolder() bool {
	at, found := s.find(s.roots[0], "")
	return found && s.entries[at].kind == folder
}

// readable quotes a name that is not UTF-8, so that JSON keeps two such names apart.
func readable(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return strconv.Quote(name)
}
