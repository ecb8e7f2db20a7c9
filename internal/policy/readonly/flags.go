package readonly

import (
	"slices"
	"strings"
)

// arity is how a flag takes its value. Each is also the keyword that lists such flags in a table.
type arity string

const (
	unlisted arity = ""
	noValue  arity = "switch"
	// oneValue is attached, or else the next argument.
	oneValue arity = "value"
	// optionalValue is only ever attached.
	optionalValue arity = "optional"
	denied        arity = "deny"
)

// flag is one flag of a command, by its full name.
type flag struct {
	name  string
	value word
	// late marks a flag after an operand, which a BSD program takes for another operand.
	late bool
}

// invocation is a command with its arguments told apart.
type invocation struct {
	// name is the command as a person would say it, such as "git log".
	name     string
	entry    entry
	flags    []flag
	operands []word

	rest []word
	// unsure is set after an unlisted flag, which may take the next argument for its value.
	unsure bool
}

// parseArguments sorts arguments into flags and operands, and refuses any flag that the entry does not allow.
func parseArguments(name string, e entry, args []word) (*invocation, error) {
	call := &invocation{name: name, entry: e, rest: args}
	for len(call.rest) > 0 {
		if err := call.readArgument(); err != nil {
			return nil, err
		}
	}
	return call, nil
}

func (call *invocation) readArgument() error {
	e := call.entry
	arg := call.rest[0]
	call.rest = call.rest[1:]
	unsure := call.unsure
	call.unsure = false
	switch {
	case arg.hidesFlag():
		return couldBeFlag.With(call.name, quoted(arg.source))
	case arg.is("--") && e.has("subcommands"):
		// To git stash, a word after -- is a file to stash.
		return unknownFlag.With(call.name, "--")
	case arg.is("--"):
		if !unsure && !e.has("forwards") {
			call.record("--", arg)
			call.endFlags()
		}
	case arg.many && arg.text == "":
		// It may expand to nothing, and leave its place to the next argument.
		call.operands = append(call.operands, arg)
		call.unsure = unsure
	case !arg.isFlag():
		call.operands = append(call.operands, arg)
		if e.has("ordered") || e.has("wraps") || e.has("subcommands") {
			call.endFlags()
		}
	case strings.HasPrefix(arg.text, "--") || e.has("whole"):
		return call.longFlag(arg, unsure)
	default:
		return call.shortFlags(arg, unsure)
	}
	return nil
}

// endFlags takes all the remaining arguments for operands.
func (call *invocation) endFlags() {
	call.operands = append(call.operands, call.rest...)
	call.rest = nil
}

func (call *invocation) longFlag(arg word, unsure bool) error {
	typed, text, attached := strings.Cut(arg.text, "=")
	// Only the value may be computed, as in --format="$f".
	mayMultiply := arg.many && !call.entry.has("open")
	nameIsKnown := attached && !mayMultiply
	if !arg.exact && !nameIsKnown {
		return couldBeFlag.With(call.name, quoted(arg.source))
	}
	name, kind := call.entry.resolve(typed)
	if err := call.admit(typed, kind); err != nil {
		return err
	}
	if kind == oneValue && !attached {
		return call.takeValue(name, unsure)
	}
	call.unsure = kind == unlisted && !attached
	call.record(name, word{source: arg.source, text: text, exact: arg.exact})
	return nil
}

func (call *invocation) shortFlags(arg word, unsure bool) error {
	if !arg.exact {
		return couldBeFlag.With(call.name, quoted(arg.source))
	}
	if isDigits(arg.text[1:]) && call.entry.has("counts") {
		return nil
	}
	for at := 1; at < len(arg.text); at++ {
		name := "-" + arg.text[at:at+1]
		rest := arg.text[at+1:]
		kind := call.entry.arity(name)
		if err := call.admit(name, kind); err != nil {
			return err
		}
		switch {
		case kind == oneValue && rest == "":
			return call.takeValue(name, unsure || call.unsure)
		case kind == oneValue, kind == optionalValue:
			call.record(name, literal(rest))
			return nil
		}
		call.unsure = call.unsure || kind == unlisted
		call.record(name, literal(""))
	}
	return nil
}

func (call *invocation) admit(name string, kind arity) error {
	switch {
	case kind == denied:
		return unsafeFlag.With(call.name, quoted(name))
	case kind != unlisted:
		return nil
	// Some programs strip any number of dashes: to rg, ---pre is --pre.
	case !call.entry.has("open"), name == "--", strings.HasPrefix(name, "---"):
		return unknownFlag.With(call.name, quoted(name))
	}
	return nil
}

// takeValue gives the next argument to a flag. If the flag may itself be a value, that argument is left to be judged.
func (call *invocation) takeValue(name string, unsure bool) error {
	call.unsure = unsure
	if unsure || len(call.rest) == 0 {
		call.record(name, literal(""))
		return nil
	}
	value := call.rest[0]
	open := call.entry.has("open")
	// The further matches of a glob such as src/*.go become operands, which an open entry allows.
	onlyPaths := open && value.path && !value.hidesFlag() && !value.isFlag()
	if value.many && !onlyPaths {
		return couldBeFlag.With(call.name, quoted(value.source))
	}
	// Git reads its arguments in several passes, and an early one may take a later one's value for a flag.
	if typed, _, _ := strings.Cut(value.text, "="); open && call.entry.arity(typed) == denied {
		return unsafeFlag.With(call.name, quoted(typed))
	}
	call.rest = call.rest[1:]
	call.record(name, value)
	return nil
}

func (call *invocation) record(name string, value word) {
	call.flags = append(call.flags, flag{name, value, len(call.operands) > 0})
}

// values returns what was given to any of the named flags, in order.
func (call *invocation) values(names ...string) []word {
	var values []word
	for _, f := range call.flags {
		if slices.Contains(names, f.name) {
			values = append(values, f.value)
		}
	}
	return values
}

// uses reports whether a flag listed under the keyword is surely in force.
func (call *invocation) uses(keyword string) bool {
	return slices.ContainsFunc(call.flags, func(f flag) bool {
		return call.entry.lists(keyword, f.name) && call.isRead(f)
	})
}

// isRead reports whether every system takes the flag for one.
func (call *invocation) isRead(f flag) bool { return !f.late || call.entry.has("permutes") }

func (e entry) arity(name string) arity {
	for _, kind := range []arity{denied, noValue, oneValue, optionalValue} {
		if e.lists(string(kind), name) {
			return kind
		}
	}
	return unlisted
}

// resolve completes a long flag as getopt_long and git do. The start of a denied flag is always denied.
func (e entry) resolve(typed string) (string, arity) {
	if kind := e.arity(typed); kind != unlisted {
		return typed, kind
	}
	name := typed
	found := unlisted
	for _, kind := range []arity{denied, noValue, oneValue, optionalValue} {
		for full := range e.fields(string(kind)) {
			switch {
			case !strings.HasPrefix(full, typed):
			case kind == denied:
				return full, denied
			case found != unlisted || !e.has("abbreviates"):
				return typed, unlisted
			default:
				name = full
				found = kind
			}
		}
	}
	return name, found
}
