package agent

import (
	"slices"
	"strings"
)

// Arguments is a client's command line, as far as it can be read without knowing every flag.
type Arguments struct {
	// Flags is all before "--", and Operands is all after it.
	Flags, Operands []string
}

// SplitArguments parts a command line at "--".
func SplitArguments(args []string) Arguments {
	if end := slices.Index(args, "--"); end >= 0 {
		return Arguments{slices.Clone(args[:end]), slices.Clone(args[end+1:])}
	}
	return Arguments{Flags: slices.Clone(args)}
}

// Join returns the command line.
func (a Arguments) Join() []string {
	if len(a.Operands) == 0 {
		return a.Flags
	}
	return slices.Concat(a.Flags, []string{"--"}, a.Operands)
}

// Add puts flags after those that are there.
func (a *Arguments) Add(flags ...string) { a.Flags = append(a.Flags, flags...) }

// Find returns the first of the named flags that is given, or "".
func (a Arguments) Find(names ...string) string {
	for _, arg := range a.Flags {
		if name, _, _ := splitFlag(arg, names); name != "" {
			return name
		}
	}
	return ""
}

// Values returns the value of each use of a flag that takes one.
func (a Arguments) Values(names ...string) []string { return a.Take(names...) }

// Take removes each use of a flag that takes one value, and returns the values.
func (a *Arguments) Take(names ...string) (values []string) {
	var kept []string
	for i := 0; i < len(a.Flags); i++ {
		switch name, value, attached := splitFlag(a.Flags[i], names); {
		case attached:
			values = append(values, value)
		case name != "" && i+1 < len(a.Flags):
			i++
			values = append(values, a.Flags[i])
		default:
			// A flag that lacks its value stays, for the client to complain about.
			kept = append(kept, a.Flags[i])
		}
	}
	a.Flags = kept
	return values
}

// splitFlag reads NAME, NAME=VALUE and, for a flag of one letter, -xVALUE.
func splitFlag(arg string, names []string) (name, value string, attached bool) {
	for _, name := range names {
		switch rest, found := strings.CutPrefix(arg, name); {
		case found && rest == "":
			return name, "", false
		case found && rest[0] == '=', found && len(name) == 2:
			return name, strings.TrimPrefix(rest, "="), true
		}
	}
	return "", "", false
}
