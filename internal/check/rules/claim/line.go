package claim

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Limits on the part of a command line that is parsed. A line may carry a whole file in a here-document.
const (
	maxLine    = 256 << 10
	maxNesting = 1000
)

// step is one simple command of a line.
type step struct {
	program
	words []string
	reach
}

// reach says what the exit status of the whole line proves about one of its commands.
type reach struct {
	// showsPass: if the line passed, so did the command. A pipe or `|| true` takes this away.
	showsPass bool
	// showsFailure: if the line failed, the command did not pass.
	showsFailure bool
	// detached is set for a command that was sent to the background.
	detached bool
}

type lineReader struct {
	steps             []step
	depth             int
	errExit, pipeFail bool
}

// readLine lists the simple commands of a line. It reports false if the line cannot be parsed.
func readLine(line string) ([]step, bool) {
	var r lineReader
	ok := r.script(line, reach{showsPass: true, showsFailure: true})
	return r.steps, ok
}

func (r *lineReader) script(line string, at reach) bool {
	if len(line) > maxLine || nestsTooDeep(line) {
		return false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return false
	}
	r.statements(file.Stmts, at)
	return true
}

func nestsTooDeep(line string) bool {
	depth := 0
	for i := 0; i < len(line) && depth <= maxNesting; i++ {
		switch line[i] {
		case '(', '{':
			depth++
		case ')', '}':
			depth = max(0, depth-1)
		}
	}
	return depth > maxNesting
}

func (r *lineReader) statements(list []*syntax.Stmt, at reach) {
	for i, statement := range list {
		own := at
		if i < len(list)-1 {
			own.showsPass, own.showsFailure = at.showsPass && r.errExit, false
		}
		r.statement(statement, own)
	}
}

func (r *lineReader) statement(statement *syntax.Stmt, at reach) {
	if statement.Negated || statement.Background {
		at = reach{detached: at.detached || statement.Background}
	}
	switch command := statement.Cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		r.nested(command, at)
		r.call(command, at)
	case *syntax.BinaryCmd:
		r.binary(command, at)
	case *syntax.Subshell:
		r.statements(command.Stmts, at)
	case *syntax.Block:
		r.statements(command.Stmts, at)
	case *syntax.TimeClause:
		if command.Stmt != nil {
			r.statement(command.Stmt, at)
		}
	default:
		r.nested(command, at)
	}
}

// nested reads the commands inside loops, conditions and substitutions, of which the line's status says nothing.
func (r *lineReader) nested(node syntax.Node, at reach) {
	syntax.Walk(node, func(node syntax.Node) bool {
		statement, ok := node.(*syntax.Stmt)
		if ok {
			r.statement(statement, reach{detached: at.detached})
		}
		return !ok
	})
}

func (r *lineReader) binary(command *syntax.BinaryCmd, at reach) {
	left, right := at, at
	switch command.Op {
	case syntax.AndStmt:
		left.showsFailure = at.showsFailure && listed("harmless", firstWord(command.Y))
	case syntax.OrStmt:
		left.showsPass, right.showsPass = at.showsPass && firstWord(command.Y) == "exit", false
	default:
		left.showsPass, left.showsFailure = at.showsPass && r.pipeFail, false
	}
	r.statement(command.X, left)
	r.statement(command.Y, right)
}

func firstWord(statement *syntax.Stmt) string {
	if call, ok := statement.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 {
		return call.Args[0].Lit()
	}
	return ""
}

func (r *lineReader) call(call *syntax.CallExpr, at reach) {
	if len(call.Args) == 0 {
		return
	}
	args := make([]string, len(call.Args))
	for i, arg := range call.Args {
		args[i] = literal(arg.Parts)
	}
	if args[0] == "set" {
		r.pipeFail = r.pipeFail || slices.Contains(args, "pipefail")
		r.errExit = r.errExit || len(args) > 1 && strings.HasPrefix(args[1], "-e")
	}
	if script := innerScript(args); script != "" && r.depth < maxWrappers {
		inner := lineReader{depth: r.depth + 1}
		if inner.script(script, at) {
			r.steps = append(r.steps, inner.steps...)
			return
		}
	}
	r.steps = append(r.steps, step{identify(args, 0), args, at})
}

// innerScript returns the script of a command such as `bash -lc SCRIPT`, wherever the shell stands among wrappers.
func innerScript(args []string) string {
	for i := 0; i+2 < len(args); i++ {
		if flag := args[i+1]; strings.HasSuffix(args[i], "sh") && strings.HasPrefix(flag, "-") && strings.HasSuffix(flag, "c") {
			return args[i+2]
		}
	}
	return ""
}

// literal returns a word without its quotes. What is computed when the line runs becomes "$".
func literal(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(part.Value)
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(literal(part.Parts))
		default:
			text.WriteString("$")
		}
	}
	return text.String()
}
