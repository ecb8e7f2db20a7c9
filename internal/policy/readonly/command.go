package readonly

import (
	"path"
	"slices"
	"strings"
)

// run checks one simple command.
func (c *checker) run(args []word) error {
	if c.depth >= MaxDepth {
		return tooDeep.With(MaxDepth)
	}
	c.depth++
	defer func() { c.depth-- }()
	if !args[0].exact {
		return computedName.With(quoted(args[0].source))
	}
	folder, name := path.Split(args[0].text)
	if folder != "" && !lookup("$folders").matches(folder) {
		return runsByPath.With(quoted(args[0].text))
	}
	if strings.HasPrefix(name, "$") {
		return unknownCommand.With(quoted(name))
	}
	return c.runEntry(name, args[1:])
}

// runEntry checks arguments against the entry with the given key, such as "git/stash/list".
func (c *checker) runEntry(key string, args []word) error {
	e := lookup(key)
	name := quoted(strings.ReplaceAll(key, "/", " "))
	if len(args) == 1 && args[0].exact && e.lists("alone", args[0].text) {
		return nil
	}
	if err := e.objection(name); err != nil {
		return err
	}
	if len(args) == 1 && args[0].is("--version", "--help") && !strings.Contains(key, "/") {
		return nil
	}
	return c.checkArguments(key, name, e, args)
}

// checkArguments checks the arguments of a command that is harmless with some of them.
func (c *checker) checkArguments(key, name string, e entry, args []word) error {
	logic, _ := e.get("logic")
	switch {
	case e.has("any"):
		return checkWrittenFlags(name, e, args)
	case logic == "find":
		return c.find(e, args)
	case logic == "test":
		return checkTest(name, args)
	case logic == "tar":
		args = withTarDash(args)
	}
	call, err := parseArguments(name, e, args)
	if err != nil {
		return err
	}
	if err := call.checkShape(); err != nil {
		return err
	}
	if err := c.applyLogic(logic, call); err != nil {
		return err
	}
	switch {
	case e.has("subcommands"):
		return c.subcommand(key, call)
	case e.has("wraps"):
		return c.wrapped(logic, call)
	}
	return nil
}

// objection returns why a command is denied whatever its arguments, if it is.
func (e entry) objection(name string) error {
	switch effect, _ := e.get("effect"); {
	case effect == "writes":
		return writes.With(name)
	case effect == "runs":
		return runsCode.With(name)
	case effect == "network":
		return usesNetwork.With(name)
	case e == "" || effect != "":
		return unknownCommand.With(name)
	}
	return nil
}

// checkWrittenFlags refuses the flags that only a look-alike of a harmless program has.
func checkWrittenFlags(name string, e entry, args []word) error {
	for _, arg := range args {
		if arg.isFlag() && fitsAny(e.fields("deny"), arg.text) {
			return unsafeFlag.With(name, quoted(arg.text))
		}
	}
	return nil
}

// checkShape applies the entry's demands on which flags and operands are present.
func (call *invocation) checkShape() error {
	e := call.entry
	if needed, found := e.get("need"); found && !call.hasNeededFlag() {
		return needsFlag.With(call.name, needed)
	}
	for i, operand := range call.operands {
		// "first" limits the ban to the first operand, but any may come first after one that expands to nothing.
		banned := i == 0 || !e.has("first") || call.operands[0].many
		for start := range e.fields("never") {
			if banned && operand.mayStartWith(start) {
				return extraOperand.With(call.name, quoted(operand.source))
			}
		}
	}
	return call.checkOperandCount()
}

// checkOperandCount refuses an operand past the entry's limit: the second one of uniq is a file to write.
func (call *invocation) checkOperandCount() error {
	e := call.entry
	limit, limited := e.number("operands")
	if !limited || call.uses("listing") {
		return nil
	}
	for i, operand := range call.operands {
		if i >= limit || operand.many {
			return extraOperand.With(call.name, quoted(operand.source))
		}
	}
	if at := slices.IndexFunc(call.flags, func(f flag) bool { return f.late }); at >= 0 && !e.has("permutes") {
		return extraOperand.With(call.name, quoted(call.flags[at].name))
	}
	return nil
}

// hasNeededFlag reports whether a flag under "need" is in force. In xz -t -d the last mode wins, and writes a file.
func (call *invocation) hasNeededFlag() bool {
	inForce := false
	for _, f := range call.flags {
		if call.entry.lists("cancels", f.name) {
			inForce = false
		} else if call.entry.lists("need", f.name) && call.isRead(f) {
			inForce = true
		}
	}
	return inForce || call.uses("lasts")
}

func (c *checker) subcommand(key string, call *invocation) error {
	switch {
	case len(call.operands) == 0 && call.entry.has("bare"):
		return nil
	case len(call.operands) == 0:
		return unknownCommand.With(call.name)
	case !call.operands[0].exact || strings.Contains(call.operands[0].text, "/"):
		return unknownFlag.With(call.name, quoted(call.operands[0].source))
	}
	return c.runEntry(key+"/"+call.operands[0].text, call.operands[1:])
}

// wrapped checks the command that a wrapper such as timeout starts.
func (c *checker) wrapped(logic string, call *invocation) error {
	own, _ := call.entry.number("wraps")
	inner := call.operands
	for len(inner) > 0 {
		setsVariable := logic == "env" && strings.Contains(inner[0].text, "=")
		if own <= 0 && !setsVariable {
			break
		}
		if inner[0].many {
			return computedArgument.With(call.name, quoted(inner[0].source))
		}
		if name, text, _ := strings.Cut(inner[0].text, "="); logic == "env" {
			if err := c.setEnvironment(name, word{text: text, exact: inner[0].exact}); err != nil {
				return err
			}
		}
		inner = inner[1:]
		own--
	}
	if len(inner) == 0 || call.uses("describes") {
		return nil
	}
	if logic == "xargs" {
		return c.xargs(call, slices.Clone(inner))
	}
	return c.run(inner)
}

func (c *checker) xargs(call *invocation, inner []word) error {
	markers := call.values("-I", "-i", "--replace")
	for _, marker := range markers {
		if !marker.exact {
			return computedArgument.With(call.name, quoted(marker.source))
		}
		if marker.text == "" {
			marker.text = "{}"
		}
		for i := range inner {
			inner[i] = inner[i].replace(marker.text, word{})
		}
	}
	// A later -n or -L cancels -I, and the input is appended after all.
	if len(markers) == 0 || len(call.values("-n", "-L", "--max-args")) > 0 {
		inner = append(inner, word{source: "<stdin>", many: true, split: true})
	}
	return c.run(inner)
}
