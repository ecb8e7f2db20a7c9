package readonly

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxCallsLine is how much of a line [Calls] reads. It also sees ordinary turns, where a line may carry a whole file.
const maxCallsLine = 256 << 10

// Calls returns the arguments of every simple command in a line, and of each command that those start:
// through wrappers such as env and sudo, sh -c, eval and find -exec. The first argument loses its folder.
// An argument that is computed when the line runs is given as typed. A line that cannot be parsed
// yields the commands before the fault.
func Calls(line string) [][]string {
	var found callList
	found.addLine(line, 0)
	return found
}

type callList [][]string

func (l *callList) addLine(line string, depth int) {
	line = shallowPart(line[:min(len(line), maxCallsLine)])
	// After a fault, the file holds the statements before it.
	file, _ := parse(line)
	if file == nil {
		return
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		statement, _ := node.(*syntax.Stmt)
		if statement == nil {
			return true
		}
		if call, ok := statement.Cmd.(*syntax.CallExpr); ok {
			args := make([]string, len(call.Args))
			for i, arg := range call.Args {
				args[i] = unquote(line, arg.Parts, inAssignment)
			}
			l.add(args, inputOf(line, statement), depth)
		}
		return true
	})
}

// unquote removes quotes and escapes, and leaves expansions as typed.
func unquote(line string, parts []syntax.WordPart, place quoting) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			for at := 0; at < len(part.Value); at++ {
				if part.Value[at] == '\\' && at+1 < len(part.Value) && escapes(part.Value[at+1], place) {
					at++
				}
				text.WriteByte(part.Value[at])
			}
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(unquote(line, part.Parts, inQuotes))
		default:
			text.WriteString(source(line, part))
		}
	}
	return text.String()
}

// inputOf returns the here-document or here-string of a statement.
func inputOf(line string, statement *syntax.Stmt) string {
	for _, redirect := range statement.Redirs {
		switch {
		case redirect.Hdoc != nil:
			return unquote(line, redirect.Hdoc.Parts, inQuotes)
		case redirect.Op == syntax.WordHdoc:
			return unquote(line, redirect.Word.Parts, inAssignment)
		}
	}
	return ""
}

func (l *callList) add(args []string, input string, depth int) {
	if len(args) == 0 || depth >= MaxDepth {
		return
	}
	name, rest := path.Base(args[0]), args[1:]
	*l = append(*l, append([]string{name}, rest...))
	e := lookup(name)
	flags, operands := skipFlags(e, rest)
	own, wraps := e.number("wraps")
	switch logic, _ := e.get("logic"); {
	case logic == "eval":
		l.addLine(strings.Join(rest, " "), depth+1)
	case logic == "shell" && len(operands) == 0:
		l.addLine(input, depth+1)
	case logic == "shell" && slices.ContainsFunc(flags, func(f string) bool { return !strings.HasPrefix(f, "--") && strings.Contains(f, "c") }):
		l.addLine(operands[0], depth+1)
	case logic == "find":
		l.addFindCommands(rest, depth+1)
	case wraps && !slices.ContainsFunc(flags, func(f string) bool { return e.lists("describes", f) }):
		operands = operands[min(own, len(operands)):]
		for len(operands) > 0 && strings.Contains(operands[0], "=") {
			operands = operands[1:]
		}
		l.add(operands, input, depth+1)
	}
}

func (l *callList) addFindCommands(args []string, depth int) {
	start := -1
	for i, arg := range args {
		switch {
		case start < 0 && slices.Contains([]string{"-exec", "-execdir", "-ok", "-okdir"}, arg):
			start = i + 1
		case start >= 0 && (arg == ";" || arg == "+"):
			l.add(args[start:i], "", depth)
			start = -1
		}
	}
}

// skipFlags splits off the leading flags and their values. Unlike parseArguments, it guesses at a flag that it does not know.
func skipFlags(e entry, args []string) (flags, operands []string) {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		name := args[0]
		flags, args = append(flags, name), args[1:]
		if len(name) > 2 && e.arity(name[:2]) == noValue {
			name = "-" + name[len(name)-1:]
		}
		if len(args) > 0 && e.arity(name) == oneValue {
			args = args[1:]
		}
	}
	return flags, args
}
