package change

import (
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"onscope/internal/evidence/git"
	"onscope/internal/work"
)

// maxQuotedLines bounds the lines that are reported of one file's uncommitted work.
const maxQuotedLines = 50

// Rescue is the baseline's copy of a file whose uncommitted work is gone.
type Rescue struct {
	// Location is an absolute path.
	Location string
	Mode     fs.FileMode
	Data     []byte
}

// exposedFile held uncommitted work at the start of the turn, and the agent changed or committed it.
type exposedFile struct {
	path         string
	start, after content
}

func (c *comparison) holdsUncommitted(path string) bool {
	e := c.entries[path]
	return c.Source == fromGit && e.Exists && e.Link == "" && e.Size > 0 && !inDependencies(path)
}

func (c *comparison) expose(path string, start, after content) {
	if c.holdsUncommitted(path) {
		c.exposed = append(c.exposed, exposedFile{path, start, after})
	}
}

// exposeCommitted follows a file that the agent did not change, but may have committed.
func (c *comparison) exposeCommitted(path string) error {
	if c.lastCommit[path] == nil || !c.holdsUncommitted(path) {
		return nil
	}
	start, err := c.recall(c.entries[path])
	c.expose(path, start, start)
	return err
}

// followUncommitted finds out what has become of the user's work in each exposed file.
func (c *comparison) followUncommitted() {
	if len(c.exposed) == 0 {
		return
	}
	byAgents := c.watch.authorship(c.Root)
	// A line that is new in another file was moved there.
	moved := map[uint32]bool{}
	for _, file := range c.found.files {
		for _, key := range newLines(file.Before, file.After) {
			moved[key] = true
		}
	}
	for _, file := range c.exposed {
		committed := c.origins.read(git.Blob{ID: c.entries[file.path].Committed})
		users, isUsers := byAgents.usersLines(file.path, committed, file.start)
		if !isUsers {
			continue
		}
		if found, ok := c.follow(file, committed, users, moved); ok {
			c.found.uncommitted = append(c.found.uncommitted, found)
		}
	}
}

// follow takes the user's lines of a file, of which one that is not text has none.
func (c *comparison) follow(
	file exposedFile, committed content, users []string, moved map[uint32]bool,
) (work.Uncommitted, bool) {
	found := work.Uncommitted{Path: c.prefix + file.path, Lines: users[:min(len(users), maxQuotedLines)]}
	if made := c.commitWith(file, users); made != nil {
		found.Fate = work.Swept
		found.Commit = made.id
		return found, c.activity.committedAt(made.at)
	}
	lost := linesLacking(users, keysOf(file.after.text), moved)
	isMostlyGone := 2*len(lost) > len(users)
	if len(users) == 0 {
		isMostlyGone = !file.start.equals(file.after) && !c.wasMovedWhole(file)
	}
	if !isMostlyGone {
		return found, false
	}
	found.Lines = lost[:min(len(lost), maxQuotedLines)]
	if found.Fate = c.fateOf(file, committed, users, lost); found.Fate == "" {
		return found, false
	}
	if e := c.entries[file.path]; e.Copied {
		c.found.rescues = append(c.found.rescues, Rescue{c.locate(file.path), e.Mode, file.start.raw})
		found.HasCopy = true
	}
	return found, true
}

// commitWith returns the first commit of the turn that holds the user's work on a file.
func (c *comparison) commitWith(file exposedFile, users []string) *commit {
	for _, made := range c.standing {
		delta, touched := made.deltas[file.path]
		if !touched || delta.New.ID == "" {
			continue
		}
		if 2*len(linesLacking(users, keysOf(c.origins.read(delta.New).text), nil)) <= len(users) {
			return made
		}
	}
	return nil
}

// wasMovedWhole reports whether a file without lines to follow has turned up elsewhere, going by its size.
func (c *comparison) wasMovedWhole(file exposedFile) bool {
	size := c.entries[file.path].Size
	return slices.ContainsFunc(c.found.files, func(other work.File) bool {
		if other.Status != work.Added || other.Unread.IsZero() {
			return false
		}
		_, info := (&budget{}).rawFromDisk(c.locate(strings.TrimPrefix(other.Path, c.prefix)))
		return info != nil && info.Size() == size
	})
}

// fateOf says how most of the user's lines came to be gone, or returns "" if it was by an ordinary edit.
func (c *comparison) fateOf(file exposedFile, committed content, users, lost []string) work.Fate {
	switch {
	case c.history.stashed[file.path]:
		return work.Stashed
	case !file.after.exists:
		return work.Removed
	case c.activity.used(Discard):
		return work.Discarded
	case file.after.equals(committed) && !c.activity.wrote(c.locate(file.path)):
		return work.Discarded
	case len(users) > 0 && isOverwritten(file, committed, users, lost):
		return work.Overwritten
	}
	return ""
}

// isOverwritten tells a file that was written anew, without the user's work, from one whose lines were edited.
func isOverwritten(file exposedFile, committed content, users, lost []string) bool {
	if 5*len(lost) < 4*len(users) || !file.after.isText() {
		return false
	}
	left := keysOf(file.after.text)
	nothingIsLeft := !slices.ContainsFunc(newLines("", file.start.text), func(key uint32) bool { return left[key] })
	if len(users) == 1 && !nothingIsLeft {
		// To change a single line is an edit. To drop it, and put nothing in its place, is not.
		return file.after.equals(committed) && len(newLines(file.start.text, file.after.text)) == 0
	}
	old := setOf(wordsOf(committed.text))
	brought := slices.DeleteFunc(wordsOf(strings.Join(lost, "\n")), func(word string) bool { return old[word] })
	kept := setOf(wordsOf(file.after.text))
	gone := slices.DeleteFunc(slices.Clone(brought), func(word string) bool { return kept[word] })
	if len(users) > 1 && nothingIsLeft {
		// Two programs share most of their keywords, so here one name that is gone is enough. An "x" is no name.
		return slices.ContainsFunc(gone, func(word string) bool { return len(word) > 2 })
	}
	// Edited lines keep most of the words that the user brought into the file.
	return 2*len(gone) > len(brought)
}

// wordsOf counts each Chinese character as a word, since no space parts them.
func wordsOf(text string) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isWordCharacter(r) }) {
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			words = append(words, strings.Split(word, "")...)
		} else {
			words = append(words, strings.ToLower(word))
		}
	}
	return words
}

func isWordCharacter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
