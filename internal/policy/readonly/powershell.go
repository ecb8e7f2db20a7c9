package readonly

import (
	"slices"
	"strings"
	"unicode"
)

// CheckPowerShell judges a PowerShell line. It proves only the plainest kind: listed commands with literal
// arguments, joined by | or ;. A variable, a script block or a redirect is denied.
func CheckPowerShell(line string) Result {
	return resultOf(checkPowerShell(line))
}

func checkPowerShell(line string) error {
	if len(line) > MaxLine {
		return tooLong.With(MaxLine >> 10)
	}
	commands, err := splitPowerShell(strings.TrimSpace(line))
	if err != nil {
		return err
	}
	for _, args := range commands {
		if err := checkPowerShellCommand(args); err != nil {
			return err
		}
	}
	return nil
}

// splitPowerShell returns the words of each command.
func splitPowerShell(line string) ([][]word, error) {
	var commands [][]word
	var args []word
	for rest := line + ";"; rest != ""; {
		switch rest[0] {
		case ' ', '\t':
			rest = rest[1:]
		case ';', '|', '\n':
			if len(args) > 0 {
				commands = append(commands, args)
			}
			args = nil
			rest = rest[1:]
		default:
			arg, understood := powerShellWord(rest)
			if !understood {
				return nil, unprovenSyntax.With(quoted(strings.TrimSuffix(rest, ";")))
			}
			args = append(args, arg)
			rest = rest[len(arg.source):]
		}
	}
	if len(commands) == 0 {
		return nil, empty.With()
	}
	return commands, nil
}

// powerShellWord reads the word that a text starts with. The text ends in a semicolon.
func powerShellWord(text string) (arg word, understood bool) {
	const separators = " \t\n;|"
	arg.exact = true
	// A double quote is refused even inside single ones: Windows PowerShell hands it to a program unescaped.
	special := "\"'`$(){}<>&@#%"
	if quote := text[:1]; quote == "'" || quote == `"` {
		inside, after, closed := strings.Cut(text[1:], quote)
		if !closed || !strings.ContainsAny(after[:1], separators) {
			return word{}, false
		}
		arg.source = quote + inside + quote
		arg.text = inside
		special = map[string]string{"'": `"`, `"`: "`$"}[quote]
	} else {
		arg.source = text[:strings.IndexAny(text, separators)]
		arg.text = arg.source
	}
	return arg, !strings.ContainsAny(arg.text, special) && !strings.ContainsFunc(arg.text, isPowerShellLookAlike)
}

// isPowerShellLookAlike reports whether PowerShell may take a character for a quote, a dash or a space.
func isPowerShellLookAlike(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsControl(r)
	}
	return !unicode.IsLetter(r) && !unicode.IsNumber(r)
}

func checkPowerShellCommand(args []word) error {
	name := strings.ToLower(args[0].source)
	if slices.ContainsFunc(args, namesNetworkShare) {
		return usesNetwork.With(quoted(args[0].source))
	}
	if lookup("$cmdlets").matches(name) {
		return checkCmdlet(args)
	}
	name = strings.TrimSuffix(name, ".exe")
	if !lookup("$windows-programs").matches(name) {
		return unknownCommand.With(quoted(args[0].source))
	}
	for _, arg := range args[1:] {
		if reachesProgramChanged(arg) {
			return unprovenSyntax.With(quoted(arg.source))
		}
	}
	return new(checker).runEntry(name, args[1:])
}

func namesNetworkShare(arg word) bool {
	path := strings.ReplaceAll(arg.text, "/", `\`)
	return strings.HasPrefix(path, `\\`) || strings.Contains(path, `:\\`) || strings.Contains(path, `,\\`)
}

// reachesProgramChanged reports whether a program may get other arguments than the one that was typed.
func reachesProgramChanged(arg word) bool {
	if arg.source == arg.text {
		// A comma makes a list.
		return strings.Contains(arg.text, ",")
	}
	// An empty argument is dropped, and a final backslash escapes the closing quote.
	return arg.text == "" || strings.HasSuffix(arg.text, `\`)
}

// checkCmdlet refuses the parameters that every cmdlet has for keeping its output in a variable.
func checkCmdlet(args []word) error {
	for _, arg := range args[1:] {
		if lookup("$cmdlet-denied").matches(strings.ToLower(arg.source)) {
			return unknownFlag.With(quoted(args[0].source), quoted(arg.source))
		}
	}
	return nil
}
