package scan

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"onscope/internal/agent"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Limits, in bytes, on the text that is held of one file and of all the files of a turn.
const (
	maxFile   = 1 << 20
	maxChange = 16 << 20
)

// change rebuilds what a turn did to the files from its edit calls.
type change struct {
	files map[string]*rebuiltFile
	// partial is set when the turn may also have changed something else.
	partial bool
	gaps    []work.Gap
	size    int
}

// rebuiltFile is known whole, by the excerpts that were edited, or not at all.
type rebuiltFile struct {
	// parts are the excerpts, or the one whole text.
	parts   []part
	isWhole bool
	// unread says why there are no parts, or why they leave something out.
	unread           locale.Message
	isNew, isDeleted bool
	changedAt        time.Time
}

type part struct{ before, after string }

func (c *change) applyEdits(p *project, entry agent.Entry) {
	for _, edit := range entry.Edits {
		path, inside := p.relative(entry.Dir, edit.Path)
		if !inside {
			c.partial = true
			continue
		}
		f := c.file(path, entry.Time)
		c.size -= f.size()
		f.apply(edit)
		if f.size() > 2*maxFile || c.size+f.size() > maxChange {
			f.forget(tooLarge)
		}
		c.size += f.size()
		if target, inside := p.relative(entry.Dir, edit.MoveTo); edit.MoveTo != "" && inside {
			delete(c.files, path)
			c.files[target] = f
		}
	}
}

func (c *change) file(path string, editedAt time.Time) *rebuiltFile {
	if c.files == nil {
		c.files = map[string]*rebuiltFile{}
	}
	f := cmp.Or(c.files[path], &rebuiltFile{})
	c.files[path] = f
	f.changedAt = editedAt
	return f
}

func (f *rebuiltFile) size() (bytes int) {
	for _, p := range f.parts {
		bytes += len(p.before) + len(p.after)
	}
	return bytes
}

func (f *rebuiltFile) forget(why locale.Text) {
	f.parts = nil
	f.isWhole = false
	f.unread = why.With()
}

func (f *rebuiltFile) apply(edit agent.Edit) {
	isFirst := f.parts == nil && f.unread.IsZero()
	if isFirst && edit.Kind == agent.EditCreate {
		f.isNew = true
	}
	f.isDeleted = edit.Kind == agent.EditDelete
	if !f.isWhole {
		f.learnWholeText(edit)
	}
	switch {
	case edit.Kind == agent.EditReplace && len(edit.Replacements) > 0:
		f.replaceAll(edit)
	case edit.Kind != agent.EditReplace && f.isWhole:
		f.parts[0].after = normal(edit.Content)
	default:
		f.forget(notShown)
	}
}

// learnWholeText takes the file as it stood before an edit, if the transcript shows that.
func (f *rebuiltFile) learnWholeText(edit agent.Edit) {
	text := ""
	if isCreated := f.isNew && edit.Kind == agent.EditCreate; !isCreated {
		if f.parts != nil {
			return
		}
		var known bool
		if text, known = original(edit); !known {
			return
		}
	}
	f.parts = []part{{text, text}}
	f.isWhole = true
	if f.isNew {
		// Whatever a command did to it in between, the turn began without this file.
		f.parts[0].before = ""
		f.unread = locale.Message{}
	}
}

func original(edit agent.Edit) (string, bool) {
	if edit.Original == nil {
		return "", false
	}
	text, known := edit.Original()
	return normal(text), known
}

// normal returns a copy with the line ends that the rules expect.
func normal(text string) string {
	if strings.Contains(text, "\r\n") {
		return strings.ReplaceAll(text, "\r\n", "\n")
	}
	return strings.Clone(text)
}

// replaceAll applies replacements to the text as the agent's own edits left it,
// so that nobody else's count as the agent's.
func (f *rebuiltFile) replaceAll(edit agent.Edit) {
	for i, r := range edit.Replacements {
		r.Old = normal(r.Old)
		r.New = normal(r.New)
		if f.replace(r) {
			continue
		}
		// A formatter, a checkout or a person has changed the file in between.
		if f.isWhole && i == 0 {
			if text, known := original(edit); known && strings.Contains(text, r.Old) {
				f.parts[0].after = text
				f.replace(r)
				continue
			}
		}
		f.parts = append(f.parts, part{r.Old, r.New})
		f.isWhole = false
	}
}

func (f *rebuiltFile) replace(r agent.Replacement) bool {
	for i, p := range slices.Backward(f.parts) {
		switch at := strings.Index(p.after, r.Old); {
		case r.Old == "" && p.after != "":
		case r.All && r.Old != "" && at >= 0:
			if strings.Count(p.after, r.Old)*len(r.New) > maxFile {
				f.forget(tooLarge)
			} else {
				f.parts[i].after = strings.ReplaceAll(p.after, r.Old, r.New)
			}
			return true
		case at >= 0:
			f.parts[i].after = p.after[:at] + r.New + p.after[at+len(r.Old):]
			return true
		case !f.isWhole && p.after != "" && strings.Contains(r.Old, p.after):
			// The new excerpt surrounds an earlier one.
			f.parts[i] = part{strings.Replace(r.Old, p.after, p.before, 1), r.New}
			return true
		}
	}
	return false
}

func (c *change) skip(path string, reason locale.Message) {
	if !slices.ContainsFunc(c.gaps, func(gap work.Gap) bool { return gap.Path == path }) {
		c.gaps = append(c.gaps, work.Gap{Check: "code", Path: path, Reason: reason})
	}
}

func (c *change) rebuilt() *work.Change {
	rebuilt := &work.Change{Partial: c.partial}
	for _, path := range slices.Sorted(maps.Keys(c.files)) {
		f := c.files[path]
		file := work.File{Path: path, Status: work.Modified, Fragment: !f.isWhole, ChangedAt: f.changedAt}
		file.Before, file.After = f.texts()
		isRestored := f.isWhole && f.unread.IsZero() && file.Before == file.After
		switch {
		case f.isNew && f.isDeleted, isRestored && !f.isNew && !f.isDeleted:
			// The turn did something, and left no trace of it.
			rebuilt.Partial = true
			continue
		case f.isDeleted:
			file.Status = work.Deleted
		case f.isNew:
			file.Status = work.Added
		}
		if f.parts == nil {
			file.Unread = f.unread
		} else if !f.unread.IsZero() {
			c.skip(path, f.unread)
		}
		rebuilt.Files = append(rebuilt.Files, file)
	}
	return rebuilt
}

func (f *rebuiltFile) texts() (before, after string) {
	if len(f.parts) == 1 {
		return f.parts[0].before, f.parts[0].after
	}
	var joinedBefore, joinedAfter strings.Builder
	for _, p := range f.parts {
		joinedBefore.WriteString(p.before + "\n\n")
		joinedAfter.WriteString(p.after + "\n\n")
	}
	return joinedBefore.String(), joinedAfter.String()
}
