// Package shell is the one reader of command lines. It parses a line as Bash, and never runs it.
//
// What it says is the likely meaning of a line. To prove that a line is harmless is the job of policy/readonly.
package shell

import (
	"errors"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Limits on a command line.
const (
	// MaxLine is how many bytes of a line are read. A line may carry a whole file in a here-document.
	MaxLine = 256 << 10
	// MaxBrackets is how deep parentheses and braces may nest. The parser recurses on each.
	MaxBrackets = 1000
	// MaxDepth is how deep inner shells may nest.
	MaxDepth = 16
)

// The errors for a line past the limits.
var (
	ErrTooLong = errors.New("the command line is too long")
	ErrTooDeep = errors.New("the brackets of the command line nest too deep")
)

// Parse returns the syntax tree of a line. After an error, the tree holds the statements before the fault.
func Parse(line string) (*syntax.File, error) {
	var pastLimit error
	if len(line) > MaxLine {
		line = line[:MaxLine]
		pastLimit = ErrTooLong
	}
	if end := shallowLength(line); end < len(line) {
		line = line[:end]
		pastLimit = ErrTooDeep
	}
	file, err := syntax.NewParser(syntax.Variant(syntax.LangBash)).Parse(strings.NewReader(line), "")
	if pastLimit != nil {
		return file, pastLimit
	}
	return file, err
}

// shallowLength returns the length of the line up to where its brackets nest too deep.
func shallowLength(line string) int {
	nesting := 0
	for at := range len(line) {
		switch line[at] {
		case '(', '{':
			nesting++
		case ')', '}':
			nesting = max(0, nesting-1)
		}
		if nesting > MaxBrackets {
			return at
		}
	}
	return len(line)
}

// Line is a command line, read.
type Line struct {
	// Commands are its simple commands in order, also those inside `sh -c`, `eval`, `find -exec` and `$(...)`.
	Commands []Command
	// Unparsed is set when the line has a fault or is past a limit. Commands then holds what stands before that.
	Unparsed bool
}

// Read reads a command line.
func Read(line string) Line {
	var r reader
	parsed := r.script(line, Status{ShowsPass: true, ShowsFailure: true})
	return Line{Commands: r.commands, Unparsed: !parsed}
}

// Has reports whether a condition holds for one of the line's commands, as in line.Has(shell.Command.Pushes).
func (l Line) Has(condition func(Command) bool) bool {
	return slices.ContainsFunc(l.Commands, condition)
}

// Command is one simple command.
type Command struct {
	// Words are the command as it was written, without quotes. What is computed when it runs stays as typed: $HOME.
	Words []string
	// Args are the words from the program on, without wrappers such as env, sudo and timeout. There is at least one.
	Args []string
	// Dir is where the line's `cd` commands have led. It is absolute, or relative to where the line started.
	Dir string
	// Outputs are the files to which it is redirected, as written.
	Outputs []string
	// Input is its here-document or here-string.
	Input string
	// Piped is set when its output goes to another command.
	Piped bool
	Status
}

// Status says what the exit status of the whole line proves about one of its commands.
type Status struct {
	// ShowsPass is set if the command passed whenever the line did. A pipe or `|| true` takes this away.
	ShowsPass bool
	// ShowsFailure is set if the command did not pass whenever the line failed.
	ShowsFailure bool
	// Detached is set for a command that was sent to the background.
	Detached bool
}

// Program is the name of the program without its folder.
func (c Command) Program() string { return path.Base(c.Args[0]) }

// String is the command on one line, without the rest of its line.
func (c Command) String() string { return strings.Join(c.Words, " ") }

// IsComputed reports whether the program is known only when the line runs, as in `$RUNNER -q`.
func (c Command) IsComputed() bool {
	return strings.HasPrefix(c.Program(), "$") || strings.HasPrefix(c.Args[0], "`")
}

// HasFlag reports whether one of the flags is among the arguments.
func (c Command) HasFlag(flags ...string) bool {
	return slices.ContainsFunc(c.Args[1:], func(arg string) bool { return slices.Contains(flags, arg) })
}

// Operands are the arguments that are no flags. A flag's value may be among them.
func (c Command) Operands() []string {
	return slices.DeleteFunc(slices.Clone(c.Args[1:]), isFlag)
}

func isFlag(arg string) bool { return strings.HasPrefix(arg, "-") }

// Is reports whether the program and the first operands are these, as in Is("git", "stash", "pop").
func (c Command) Is(program string, operands ...string) bool {
	if c.Program() != program {
		return false
	}
	own := c.withoutGitOptions().Operands()
	return len(own) >= len(operands) && slices.Equal(own[:len(operands)], operands)
}

// withoutGitOptions turns `git -C api -c a=b commit` into `git commit` in the folder api.
func (c Command) withoutGitOptions() Command {
	if c.Program() != "git" {
		return c
	}
	rest := c.Args[1:]
	for len(rest) > 1 && isFlag(rest[0]) {
		if rest[0] == "-C" {
			c.Dir = Join(c.Dir, rest[1])
		}
		if listed("git options with a value", rest[0]) {
			rest = rest[1:]
		}
		rest = rest[1:]
	}
	c.Args = append([]string{"git"}, rest...)
	return c
}

// Join returns the path that a name has when it is read in a folder.
func Join(dir, name string) string {
	if path.IsAbs(name) || strings.HasPrefix(name, "~") || strings.HasPrefix(name, "$") {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

// LeavesFolder reports whether the command may run outside the folder in which its line started.
func (c Command) LeavesFolder() bool {
	dir := c.withoutGitOptions().Dir
	return strings.HasPrefix(dir, "..") || strings.IndexAny(dir, "/~$") == 0
}
