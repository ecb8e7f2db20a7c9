package shell

import (
	"slices"
	"strings"
)

// Commits reports whether the command makes a git commit of the work.
func (c Command) Commits() bool { return c.startsAs("commit") && !c.isRehearsal() }

// MayCommit reports whether the command commits, or is one that often does, such as `git rebase --continue`.
func (c Command) MayCommit() bool { return c.Commits() || c.startsAs("may commit") }

// Pushes reports whether the command sends commits to a remote.
func (c Command) Pushes() bool { return c.startsAs("push") && !c.isRehearsal() && !c.HasFlag("-n") }

// Installs returns the packages that the command adds to a project. `npm install` alone adds none.
func (c Command) Installs() []string {
	c = c.withoutPython()
	name, found := c.nameIn("install")
	if !found || c.isRehearsal() {
		return nil
	}
	var words []string
	for i := 1; i < len(c.Args); i++ {
		if listed("install flags with a value", c.Args[i]) {
			i++
		} else if !isFlag(c.Args[i]) && !strings.HasPrefix(c.Args[i], ".") {
			words = append(words, c.Args[i])
		}
	}
	return words[min(len(words), strings.Count(name, " ")):]
}

// withoutPython turns `python3 -m pip install x` into `pip install x`.
func (c Command) withoutPython() Command {
	if len(c.Args) > 2 && strings.HasPrefix(c.Program(), "python") && c.Args[1] == "-m" {
		c.Args = c.Args[2:]
	}
	return c
}

func (c Command) isRehearsal() bool { return c.HasFlag("--dry-run", "--help") }

// OnlyLooks reports whether the command is a well-known reader, used as one. It is a likelihood and no proof.
func (c Command) OnlyLooks() bool {
	return c.startsAs("look") && len(c.Writes()) == 0 && !c.WritesUnnamed()
}

// OnlyLooks reports whether that is so of every command of the line.
func (l Line) OnlyLooks() bool {
	return !l.Unparsed && !l.Has(func(c Command) bool { return !c.OnlyLooks() })
}

func (c Command) startsAs(list string) bool {
	_, found := c.nameIn(list)
	return found
}

// nameIn returns the entry of a list, such as "uv pip install", with which the command starts.
func (c Command) nameIn(list string) (string, bool) {
	const longestEntry = 3
	name := c.Program()
	if listed(list, name) {
		return name, true
	}
	operands := c.withoutGitOptions().Operands()
	for _, operand := range operands[:min(len(operands), longestEntry-1)] {
		name += " " + operand
		if listed(list, name) {
			return name, true
		}
	}
	return "", false
}

// Write is what a command does to one path.
type Write struct {
	// Path is absolute, or relative to where the line started. It may be a folder or a glob, or hold a variable.
	Path   string
	Effect Effect
}

// Effect is a way to change a path.
type Effect int

// The effects. Restored is git putting back what it holds.
const (
	Written Effect = iota
	Removed
	Restored
)

// Writes lists the paths that the line's commands change, as far as their words name them.
func (l Line) Writes() []Write {
	var writes []Write
	for _, command := range l.Commands {
		writes = append(writes, command.Writes()...)
	}
	return writes
}

// Writes lists the paths that the command changes, as far as its words name them.
func (c Command) Writes() []Write {
	return slices.Concat(c.withoutGitOptions().operandWrites(), c.affect(Written, c.Outputs))
}

func (c Command) operandWrites() []Write {
	operands := c.Operands()
	program := c.Program()
	if program == "git" && len(operands) > 0 {
		program += " " + operands[0]
		operands = operands[1:]
	}
	last := max(0, len(operands)-1)
	switch program {
	case "rm", "rmdir", "unlink", "git rm":
		return c.affect(Removed, operands)
	case "mv", "git mv":
		return slices.Concat(c.affect(Removed, operands[:last]), c.affect(Written, operands[last:]))
	case "cp", "ln", "install", "rsync":
		return c.affect(Written, operands[last:])
	case "tee", "touch":
		return c.affect(Written, operands)
	case "git checkout", "git restore", "git reset":
		return c.affect(Restored, c.restored(program, operands))
	}
	if c.editsInPlace() && len(operands) > 0 {
		// The script comes first. BSD's `sed -i ''` has an empty word before it.
		operands = slices.DeleteFunc(operands, func(word string) bool { return word == "" })
		return c.affect(Written, operands[min(1, len(operands)):])
	}
	return nil
}

// restored returns the paths that git puts back. A branch that is checked out cannot be told from a path.
func (c Command) restored(program string, operands []string) []string {
	switch {
	case program == "git reset" && c.HasFlag("--hard"):
		return []string{"."}
	case program == "git reset", c.HasFlag("-b", "-B"):
		return nil
	case c.HasFlag("--staged", "-S") && !c.HasFlag("--worktree", "-W"):
		return nil
	}
	return operands
}

func (c Command) affect(effect Effect, names []string) []Write {
	var writes []Write
	for _, name := range names {
		writes = append(writes, Write{Join(c.Dir, name), effect})
	}
	return writes
}

func (c Command) editsInPlace() bool {
	return listed("edit in place", c.Program()) && slices.ContainsFunc(c.Args, func(arg string) bool {
		return strings.HasPrefix(arg, "--in-place") || hasLetter(arg, 'i')
	})
}

// WritesUnnamed reports whether the command is one by which files are edited that Writes may not list:
// a patch, an edit in place, or a script in a here-document.
func (c Command) WritesUnnamed() bool {
	if c.startsAs("patch") || c.editsInPlace() {
		return true
	}
	if c.Program() == "find" {
		return c.HasFlag("-delete")
	}
	readsScript := len(c.Args) == 1 || c.Args[1] == "-"
	return readsScript && listed("interpreters", strings.TrimRight(c.Program(), "0123456789."))
}
