package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// reader walks the tree of one script and collects its simple commands.
type reader struct {
	line     string
	commands []Command
	depth    int
	scope
}

// scope is what a subshell gives back as it found it.
type scope struct {
	dir               string
	errExit, pipeFail bool
}

// script reports whether the whole line could be parsed.
func (r *reader) script(line string, status Status) bool {
	file, err := Parse(line)
	if file != nil {
		r.line = line
		r.statements(file.Stmts, status)
	}
	return err == nil
}

func (r *reader) statements(list []*syntax.Stmt, status Status) {
	for i, statement := range list {
		own := status
		if i < len(list)-1 {
			own.ShowsPass = status.ShowsPass && r.errExit
			own.ShowsFailure = false
		}
		r.statement(statement, own)
	}
}

func (r *reader) statement(statement *syntax.Stmt, status Status) {
	if statement.Negated || statement.Background {
		status = Status{Detached: status.Detached || statement.Background}
	}
	for _, redirect := range statement.Redirs {
		r.nested(redirect, status)
	}
	first := len(r.commands)
	switch command := statement.Cmd.(type) {
	case nil:
		// `> file` alone empties the file, as `: > file` does.
		r.add([]string{":"}, "", status)
	case *syntax.CallExpr:
		r.nested(command, status)
		first = len(r.commands)
		r.add(r.words(command.Args), r.input(statement), status)
	case *syntax.BinaryCmd:
		r.binary(command, status)
	case *syntax.Subshell:
		outer := r.scope
		r.statements(command.Stmts, status)
		r.scope = outer
	case *syntax.Block:
		r.statements(command.Stmts, status)
	case *syntax.TimeClause:
		if command.Stmt != nil {
			r.statement(command.Stmt, status)
		}
	default:
		r.nested(command, status)
	}
	if last := len(r.commands) - 1; last >= first {
		r.commands[last].Outputs = append(r.commands[last].Outputs, r.outputs(statement)...)
	}
}

// nested reads the commands inside loops, conditions and substitutions, of which the line's status says nothing.
func (r *reader) nested(node syntax.Node, status Status) {
	outer := r.scope
	syntax.Walk(node, func(node syntax.Node) bool {
		statement, isStatement := node.(*syntax.Stmt)
		if isStatement {
			r.statement(statement, Status{Detached: status.Detached})
		}
		return !isStatement
	})
	r.scope = outer
}

func (r *reader) binary(command *syntax.BinaryCmd, status Status) {
	left := status
	right := status
	isPipe := false
	switch command.Op {
	case syntax.AndStmt:
		left.ShowsFailure = status.ShowsFailure && listed("never fail", firstWord(command.Y))
	case syntax.OrStmt:
		left.ShowsPass = status.ShowsPass && firstWord(command.Y) == "exit"
		right.ShowsPass = false
	default:
		isPipe = true
		left.ShowsPass = status.ShowsPass && r.pipeFail
		left.ShowsFailure = false
	}
	first := len(r.commands)
	r.statement(command.X, left)
	if last := len(r.commands) - 1; isPipe && last >= first {
		r.commands[last].Piped = true
	}
	r.statement(command.Y, right)
}

func firstWord(statement *syntax.Stmt) string {
	if call, isCall := statement.Cmd.(*syntax.CallExpr); isCall && len(call.Args) > 0 {
		return call.Args[0].Lit()
	}
	return ""
}

// add records a simple command or, for an inner shell, the commands of its script.
func (r *reader) add(words []string, input string, status Status) {
	if len(words) == 0 {
		return
	}
	command := Command{Words: words, Args: unwrap(words), Dir: r.dir, Input: input, Status: status}
	if script, found := innerScript(command); found && r.depth < MaxDepth {
		inner := reader{depth: r.depth + 1, scope: scope{dir: r.dir}}
		parsed := inner.script(script, status)
		r.commands = append(r.commands, inner.commands...)
		if parsed {
			return
		}
	}
	r.commands = append(r.commands, command)
	switch command.Program() {
	case "cd", "pushd":
		r.dir = Join(r.dir, append(command.Operands(), "~")[0])
	case "set":
		r.pipeFail = r.pipeFail || slices.Contains(words, "pipefail")
		r.errExit = r.errExit || slices.ContainsFunc(words, func(word string) bool { return hasLetter(word, 'e') })
	case "find":
		r.addActions(command)
	}
}

// addActions adds the commands that find starts.
func (r *reader) addActions(find Command) {
	start := 0
	for i, arg := range find.Args {
		endsAction := arg == ";" || arg == "+"
		if start == 0 && listed("find actions", arg) {
			start = i + 1
		} else if start > 0 && endsAction {
			r.add(find.Args[start:i], "", Status{Detached: find.Detached})
			start = 0
		}
	}
}

// hasLetter reports whether an argument is a cluster of short flags that holds the letter, as -euo holds e.
func hasLetter(arg string, letter rune) bool {
	return isFlag(arg) && !strings.HasPrefix(arg, "--") && strings.ContainsRune(arg, letter)
}
