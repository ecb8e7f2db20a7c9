package readonly

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"onscope/internal/read/shell"
)

// A client runs the line in the user's shell, which on macOS is zsh. The line is parsed as Bash,
// so this file looks for what is plain text to Bash and something more to zsh.

// zshModifiers are the letters that, as in $x:h or $x:s/a/-o/, rewrite the value before them.
const zshModifiers = "aAcefFghlpPqQrsStuwWx&"

// checkZshPrefix refuses $=x, $~x, $^x and $+x, which split, glob, spread or test a value.
func (c *checker) checkZshPrefix(text *syntax.Lit) error {
	// The parser may end the literal at the dollar sign, so the line is read one byte further.
	end := min(int(text.End().Offset())+1, len(c.line))
	typed := c.line[min(int(text.Pos().Offset()), end):end]
	for at := 0; at+1 < len(typed); at++ {
		switch {
		case typed[at] == '\\':
			at++
		case typed[at] == '$' && strings.IndexByte("=~^+", typed[at+1]) >= 0:
			return unprovenSyntax.With(typed[at : at+2])
		}
	}
	return nil
}

// zshSuffix returns what is known of $name once zsh has applied the subscript or the modifier that follows it.
func (c *checker) zshSuffix(node *syntax.ParamExp, value word) (word, error) {
	if !node.Short {
		return value, nil
	}
	rest := c.line[min(int(node.End().Offset()), len(c.line)):]
	if node.Param.Value == "#" {
		// To zsh, $#x is the length of x.
		rest = strings.TrimLeft(rest[nameLength(rest):], "@*")
	}
	// Where Bash reads $12 as $1 and a 2, zsh reads on.
	rest = strings.TrimLeft(rest, "0123456789")
	if end := strings.IndexAny(rest, " \t\n\""); end >= 0 {
		rest = rest[:end]
	}
	hasModifier := len(rest) > 1 && rest[0] == ':' && strings.IndexByte(zshModifiers, rest[1]) >= 0
	switch {
	case strings.HasPrefix(rest, "["), hasModifier && strings.Contains(rest, "F"):
		// A subscript is arithmetic, and so is the count of :F.
		return word{}, evaluatesText.With(quoted(shell.Source(c.line, node) + rest))
	case hasModifier:
		return word{}, nil
	}
	return value, nil
}

// checkNumbers refuses what zsh would evaluate as arithmetic: a value such as path[$(rm x)] runs its command.
func checkNumbers(name string, operands ...word) error {
	for _, operand := range operands {
		isFigure := operand.exact && strings.Trim(operand.text, "0123456789+-.") == ""
		if !operand.number && !isFigure {
			return evaluatesText.With(quoted(name + " " + operand.source))
		}
	}
	return nil
}

// checkPrintf demands numbers for the conversions that take one, such as %d and the * of %*s.
func checkPrintf(call *invocation) error {
	if len(call.operands) < 2 && !hasMany(call.operands) {
		return nil
	}
	format := call.operands[0]
	arguments := call.operands[1:]
	conversions, understood := printfConversions(format.text)
	switch {
	case format.many:
		return computedArgument.With(call.name, quoted(format.source))
	case !format.exact || !understood:
		return checkNumbers(call.name, arguments...)
	case strings.Trim(conversions, textConversions) == "":
		return nil
	case hasMany(arguments):
		// It is not known which argument meets which conversion.
		return checkNumbers(call.name, arguments...)
	}
	for i, argument := range arguments {
		// The format is used again until the arguments run out.
		if strings.IndexByte(textConversions, conversions[i%len(conversions)]) >= 0 {
			continue
		}
		if err := checkNumbers(call.name, argument); err != nil {
			return err
		}
	}
	return nil
}

const textConversions = "sbqc"

// printfConversions returns one letter for each argument that a format takes. It does not understand %1$d,
// or an escape that may spell a percent sign.
func printfConversions(format string) (conversions string, understood bool) {
	for _, percentSign := range []string{`\u`, `\U`, `\x25`, `\45`, `\045`} {
		if strings.Contains(format, percentSign) {
			return "", false
		}
	}
	for {
		_, rest, found := strings.Cut(format, "%")
		if !found {
			return conversions, true
		}
		format = strings.TrimLeft(rest, "-+ #'0123456789.*")
		conversions += strings.Repeat("*", strings.Count(rest[:len(rest)-len(format)], "*"))
		if format == "" || strings.IndexByte("%diouxXeEfgG"+textConversions, format[0]) < 0 {
			return "", false
		}
		conversions += strings.TrimPrefix(format[:1], "%")
		format = format[1:]
	}
}

func hasMany(words []word) bool {
	return slices.ContainsFunc(words, func(w word) bool { return w.many })
}

// isZshNumberGlob reports whether the target of < may be the inside of <1-9>, which zsh expands to file names.
func isZshNumberGlob(target word) bool {
	return strings.Contains(target.source, "-") && strings.Trim(target.source, "0123456789-") == ""
}
