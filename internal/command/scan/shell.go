package scan

import (
	"cmp"
	"path"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/read/shell"
	"onscope/internal/read/syntax"
	"onscope/internal/work"
)

// applyCommand notes what a command did to the files.
// Its edits cannot be rebuilt, but they make the rebuilt text of a file untrue.
func (c *change) applyCommand(p *project, entry agent.Entry) {
	line := shell.Read(entry.Command.Line)
	if line.OnlyLooks() {
		return
	}
	c.partial = true
	dir := cmp.Or(entry.Dir, p.dir)
	for _, write := range line.Writes() {
		switch write.Effect {
		case shell.Written:
			c.overwrite(p, dir, write.Path, entry.Command)
		case shell.Removed:
			c.remove(p, dir, write.Path)
		case shell.Restored:
			c.restore(p, dir, write.Path)
		}
	}
	if line.Has(shell.Command.WritesUnnamed) {
		c.skip("", mayHaveEdited.With())
	}
}

// overwrite lists a source file as changed and unread.
func (c *change) overwrite(p *project, dir, name string, command work.Command) {
	file, inside := p.relative(dir, name)
	isComputed := strings.ContainsAny(join(dir, name), "$*~ ")
	if !inside || isComputed || syntax.Detect(file, "") == nil || command.Outcome == work.Failed {
		return
	}
	// The same line may go on to test what it wrote.
	f := c.file(file, command.Start)
	c.size -= f.size()
	f.isDeleted = false
	f.forget(editedByShell)
}

func (c *change) remove(p *project, dir, name string) {
	for _, file := range c.matching(p, dir, name) {
		c.size -= c.files[file].size()
		c.files[file].isDeleted = true
		c.files[file].forget(editedByShell)
	}
}

// restore forgets the edits that git undid. It leaves new files alone, as git does.
func (c *change) restore(p *project, dir, name string) {
	for _, file := range c.matching(p, dir, name) {
		if f := c.files[file]; !f.isNew {
			c.size -= f.size()
			delete(c.files, file)
		}
	}
}

// matching returns the changed files that have the name, lie below it, or match it as a glob.
func (c *change) matching(p *project, dir, name string) []string {
	below, inside := p.relative(dir, path.Join(name, "*"))
	if !inside {
		return nil
	}
	var found []string
	for file := range c.files {
		matches, _ := path.Match(path.Dir(below), file)
		if matches || strings.HasPrefix(file+"/", strings.TrimSuffix(below, "*")) {
			found = append(found, file)
		}
	}
	return found
}
