package readonly

import "strings"

// find checks the expression of find, whose flags are tests and actions.
func (c *checker) find(e entry, args []word) error {
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if arg.mayBeAnyFlag() {
			return couldBeFlag.With("find", quoted(arg.source))
		}
		var err error
		switch kind := e.arity(arg.text); {
		case !arg.isFlag(), kind == noValue:
		case arg.is("-exec", "-execdir"):
			// BSD's -execdir gives a bare name, with no ./ in front.
			args, err = c.findCommand(args, word{dashless: arg.is("-exec"), path: true})
		case kind == denied:
			err = unsafeFlag.With("find", arg.text)
		case kind == unlisted:
			err = unknownFlag.With("find", quoted(arg.text))
		case len(args) > 0 && args[0].many:
			err = couldBeFlag.With("find", quoted(args[0].source))
		case len(args) > 0:
			args = args[1:]
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// findCommand checks the command after -exec, and returns the arguments that follow it.
func (c *checker) findCommand(args []word, found word) ([]word, error) {
	var inner []word
	for i, arg := range args {
		batch := arg.is("+") && i > 0 && strings.Contains(args[i-1].text, "{}")
		ends := arg.is(";") || batch
		if ends && i > 0 {
			inner[i-1].many = inner[i-1].many || batch
			return args[i+1:], c.run(inner)
		}
		// A computed argument could end the command early and turn the rest into actions.
		mayEnd := arg.split || arg.text == "" || strings.ContainsAny(arg.text[:1], ";+{")
		if mayEnd && !arg.exact {
			return nil, computedArgument.With("find -exec", quoted(arg.source))
		}
		inner = append(inner, arg.replace("{}", found))
	}
	return nil, unknownFlag.With("find", "-exec")
}
