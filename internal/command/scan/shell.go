package scan

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	shellsyntax "mvdan.cc/sh/v3/syntax"

	"onscope/internal/agent"
	"onscope/internal/check/rules/claim"
	"onscope/internal/policy/readonly"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

var (
	editedByShell = locale.T("a shell command changed the file", "檔案是由 shell 指令修改的", "文件是由 shell 命令修改的")
	mayHaveEdited = locale.T("a script ran that may have changed files", "執行過可能修改檔案的指令碼", "运行过可能修改文件的脚本")
)

// applyCommand notes what a command did to the files. Its edits cannot be rebuilt, but they make the rebuilt text of a file untrue.
func (c *change) applyCommand(p *project, entry agent.Entry) {
	line := entry.Command.Line
	if c.partial = c.partial || !readonly.Check(line).ReadOnly; !c.partial {
		return
	}
	dir := cmp.Or(entry.Dir, p.dir)
	calls := claim.Calls(line)
	for _, words := range calls {
		program, operands := path.Base(words[0]), slices.DeleteFunc(slices.Clone(words[1:]), func(word string) bool { return strings.HasPrefix(word, "-") })
		if program == "git" && len(operands) > 0 {
			program, operands = "git "+operands[0], operands[1:]
		}
		switch {
		case program == "cd" && len(operands) == 1:
			dir = join(dir, operands[0])
		case program == "rm", program == "git rm":
			c.remove(p, dir, operands)
		case program == "mv", program == "git mv":
			c.remove(p, dir, operands[:max(0, len(operands)-1)])
			c.overwrite(p, dir, entry, operands[max(0, len(operands)-1):])
		case program == "git checkout", program == "git restore" && !slices.Contains(words, "--staged"):
			c.restore(p, dir, operands)
		case program == "git reset" && slices.Contains(words, "--hard"):
			c.restore(p, dir, []string{"."})
		case program == "tee", program == "cp" && len(operands) > 1:
			c.overwrite(p, dir, entry, operands[max(0, len(operands)-1):])
		case (program == "sed" || program == "perl") && slices.ContainsFunc(words, isInPlaceFlag):
			c.overwrite(p, dir, entry, operands[min(1, len(operands)):])
			c.skip("", mayHaveEdited.With())
		case program == "patch", program == "git apply", isInlineScript(program, words):
			c.skip("", mayHaveEdited.With())
		}
	}
	// There are no calls in a line that is too long or too deep to parse.
	if len(calls) > 0 {
		c.overwrite(p, dir, entry, redirectTargets(line))
	}
}

func isInPlaceFlag(word string) bool {
	return strings.HasPrefix(word, "--in-place") || strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--") && strings.Contains(word, "i")
}

// isInlineScript reports whether an interpreter reads its script from a here-document, as agents do to edit files.
func isInlineScript(program string, words []string) bool {
	interprets := slices.Contains([]string{"python", "node", "ruby", "perl"}, strings.TrimRight(program, "0123456789."))
	return interprets && (len(words) == 1 || words[1] == "-")
}

func redirectTargets(line string) (targets []string) {
	if strings.Count(line, ">") == strings.Count(line, "2>") {
		return nil
	}
	script, err := shellsyntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil
	}
	shellsyntax.Walk(script, func(node shellsyntax.Node) bool {
		if redirect, ok := node.(*shellsyntax.Redirect); ok && (redirect.Op == shellsyntax.RdrOut || redirect.Op == shellsyntax.AppOut) {
			targets = append(targets, strings.Trim(line[redirect.Word.Pos().Offset():redirect.Word.End().Offset()], `"'`))
		}
		return true
	})
	return targets
}

// overwrite lists source files as changed and unread.
func (c *change) overwrite(p *project, dir string, entry agent.Entry, names []string) {
	for _, name := range names {
		file, inside := p.relative(dir, name)
		if !inside || strings.ContainsAny(join(dir, name), "$*~ ") || syntax.Detect(file, "") == nil || entry.Command.Outcome == work.Failed {
			continue
		}
		// The same line may go on to test what it wrote.
		f := c.file(file, entry.Command.Start)
		c.size -= f.size()
		f.isDeleted = false
		f.forget(editedByShell)
	}
}

func (c *change) remove(p *project, dir string, names []string) {
	for _, file := range c.matching(p, dir, names) {
		c.size -= c.files[file].size()
		c.files[file].isDeleted = true
		c.files[file].forget(editedByShell)
	}
}

// restore forgets the edits that git undid. It leaves new files alone, as git does.
func (c *change) restore(p *project, dir string, names []string) {
	for _, file := range c.matching(p, dir, names) {
		if f := c.files[file]; !f.isNew {
			c.size -= f.size()
			delete(c.files, file)
		}
	}
}

// matching returns the changed files that are one of names, lie below one, or match one as a glob.
func (c *change) matching(p *project, dir string, names []string) []string {
	var found []string
	for _, name := range names {
		below, inside := p.relative(dir, path.Join(name, "*"))
		for file := range maps.Keys(c.files) {
			if matches, _ := path.Match(path.Dir(below), file); inside && (matches || strings.HasPrefix(file+"/", strings.TrimSuffix(below, "*"))) {
				found = append(found, file)
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
