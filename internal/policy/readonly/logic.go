package readonly

import (
	"slices"
	"strings"
	"unicode"
)

// applyLogic checks what a table cannot say: scripts, variable names and the meaning of operands.
func (c *checker) applyLogic(logic string, call *invocation) error {
	switch logic {
	case "shell":
		return c.innerShell(call)
	case "python":
		return c.pythonModule(call)
	case "read":
		return c.read(call)
	case "sed":
		return checkSedCall(call)
	case "awk":
		return checkAwkCall(call)
	case "git-config":
		return checkGitConfig(call)
	case "printf":
		return checkPrintf(call)
	case "numbers":
		return checkNumbers(call.name, call.operands...)
	case "date":
		return checkDate(call)
	case "plutil":
		return checkPlutil(call)
	}
	return checkValues(logic, call)
}

// checkValues is the logic of the programs that are harmless as long as certain of their arguments are.
func checkValues(logic string, call *invocation) error {
	switch logic {
	case "git":
		return call.demand(call.values("-c"), func(w word) bool {
			return w.exact && lookup("$git-settings").matches(strings.ToLower(w.text))
		})
	case "set":
		return call.demand(call.values("-o"), func(w word) bool {
			return w.is("pipefail", "errexit", "nounset", "xtrace")
		})
	case "sysctl":
		// sysctl name=value sets it.
		return call.demand(call.operands, func(w word) bool { return w.lacks("=") })
	case "tee":
		return call.demand(call.operands, word.isSink)
	case "yq":
		// The Python yq edits in place if the letter i is anywhere in a short flag.
		return call.demand(call.values("-I", "-o", "-p"), func(w word) bool { return w.lacks("i") })
	case "tar":
		// GNU tar fetches host:file over the network.
		return call.demand(call.values("-f", "--file"), func(w word) bool { return w.lacks(":") || w.path })
	}
	return nil
}

// demand refuses the first of the words that is not harmless.
func (call *invocation) demand(words []word, harmless func(word) bool) error {
	for _, w := range words {
		if !harmless(w) {
			return unknownFlag.With(call.name, quoted(w.source))
		}
	}
	return nil
}

func (c *checker) innerShell(call *invocation) error {
	inline := len(call.values("-c")) > 0
	parseOnly := len(call.values("-n")) > 0
	if err := checkValues("set", call); err != nil {
		return err
	}
	switch {
	case !inline && !parseOnly, len(call.operands) == 0, call.operands[0].many:
		return runsCode.With(call.name)
	case call.operands[0].mayStartWith("+"), call.operands[0].is("-"):
		// To a shell, +n is a flag too.
		return runsCode.With(call.name)
	case !inline:
		return nil
	case !call.operands[0].exact:
		return computedArgument.With(call.name, quoted(call.operands[0].source))
	}
	script := call.operands[0].text
	// Where sh is not Bash, these mean something else: [[ a > b ]] writes b.
	for construct := range call.entry.fields("foreign") {
		if strings.Contains(script, construct) {
			return unknownFlag.With(call.name, construct)
		}
	}
	return checkLine(script, c.depth)
}

// pythonModule allows a listed module of the standard library, when -I keeps the project's modules from replacing it.
func (c *checker) pythonModule(call *invocation) error {
	if len(call.values("-m")) != 1 || len(call.operands) == 0 || !call.operands[0].exact {
		return runsCode.With(call.name)
	}
	key := "python/-m/" + call.operands[0].text
	switch {
	case lookup(key) == "" || call.flags[len(call.flags)-1].name != "-m":
		return runsCode.With(call.name)
	case len(call.values("-I")) == 0:
		return needsFlag.With(call.name+" -m "+call.operands[0].text, "-I")
	}
	return c.runEntry(key, call.operands[1:])
}

// checkDate allows only a format as an operand, since any other sets the clock. BSD's -j promises not to.
func checkDate(call *invocation) error {
	if call.uses("listing") {
		return nil
	}
	return call.demand(call.operands, func(w word) bool { return strings.HasPrefix(w.text, "+") && !w.split })
}

// checkPlutil allows -convert and -extract only with -o -, without which they rewrite the file.
func checkPlutil(call *invocation) error {
	outputs := call.values("-o")
	if len(outputs) == 0 && len(call.values("-convert", "-extract")) > 0 {
		return needsFlag.With(call.name, "-o -")
	}
	return call.demand(outputs, func(w word) bool { return w.is("-") })
}

func (c *checker) read(call *invocation) error {
	// To zsh, a timeout is arithmetic, and what follows -n is a variable's name.
	if err := checkNumbers(call.name, call.values("-N", "-n", "-t", "-u")...); err != nil {
		return err
	}
	for _, name := range slices.Concat(call.values("-a"), call.operands) {
		if !name.exact || name.source != name.text {
			return evaluatesText.With(quoted("read " + name.source))
		}
		if err := c.vars.bind(name.text, word{}); err != nil {
			return err
		}
	}
	return nil
}

func checkGitConfig(call *invocation) error {
	operands := call.operands
	switch {
	case len(operands) == 0, call.uses("listing"), operands[0].is("get", "list"):
		return nil
	case len(operands) > 1:
		return extraOperand.With(call.name, quoted(operands[1].source))
	case operands[0].many || !strings.Contains(operands[0].text, "."):
		// A key has a dot; a word without one is a subcommand, such as edit.
		return extraOperand.With(call.name, quoted(operands[0].source))
	}
	return nil
}

// checkTest keeps -v from being given a name such as a[$(rm x)], which Bash would evaluate.
func checkTest(name string, args []word) error {
	for i, arg := range args {
		mayBeFlag := arg.hidesFlag() || arg.isFlag()
		if arg.many && mayBeFlag {
			return couldBeFlag.With(name, quoted(arg.source))
		}
		if i > 0 && mayBeDescriptor(args[i-1], arg) {
			if err := checkNumbers(name+" -t", arg); err != nil {
				return err
			}
		}
		asksVariable := arg.is("-v", "-R") || arg.mayBeAnyFlag()
		if asksVariable && i+1 < len(args) && !args[i+1].lacks("[") {
			return evaluatesText.With(quoted(name + " " + arg.source + " " + args[i+1].source))
		}
	}
	return nil
}

// mayBeDescriptor reports whether an argument of test may be the operand of -t, which zsh evaluates.
func mayBeDescriptor(previous, arg word) bool {
	isOperator := arg.isFlag() || !strings.ContainsFunc(arg.text, unicode.IsLetter)
	if previous.hidesFlag() && !isOperator {
		return true
	}
	return previous.is("-t")
}

// withTarDash turns the old form "tar tzf FILE" into flags. The forms agree if only the last letter takes a value.
func withTarDash(args []word) []word {
	if len(args) == 0 || args[0].isFlag() {
		return args
	}
	if !args[0].exact || strings.Trim(strings.TrimSuffix(args[0].text, "f"), "txvzjJO") != "" {
		return nil
	}
	return append([]word{literal("-" + args[0].text)}, args[1:]...)
}
