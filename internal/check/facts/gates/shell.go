package gates

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"onscope/internal/check/facts/code"
	"onscope/internal/check/facts/record"
	"onscope/internal/read/shell"
)

// A placeholder of GitHub Actions or of just, which is no shell.
var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$?\{\{.*?\}\}`) })

// flow follows a script to learn whether the failure of each check in it counts.
type flow struct {
	script
	source string
	found  []*Check
}

// surroundings is what the statements around one make of its failure.
type surroundings struct {
	hindrance *Hindrance
	isWatched bool
}

func (s script) commands() []*Check {
	f := flow{script: s, source: s.text}
	if strings.Contains(s.text, "{{") {
		f.source = placeholder().ReplaceAllString(s.text, "$$value")
	}
	// After an error, what stands before it is still read.
	if file, _ := shell.Parse(f.source); file != nil {
		f.statements(file.Stmts, surroundings{})
	}
	return f.found
}

func (f *flow) statements(list []*syntax.Stmt, around surroundings) {
	outer := around.hindrance
	for i, statement := range list {
		own := around
		if i+1 < len(list) && f.dropsStatus(statement, list[i+1]) {
			own.hindrance = f.hinder(Tolerated, statement)
		}
		f.statement(statement, own)
		switch text := f.text(statement); {
		case text == "set +e" && !f.readsStatus():
			around.hindrance = f.hinder(Tolerated, f.lastWord(statement, list))
		case strings.HasPrefix(text, "set -e"):
			around.hindrance = outer
		case text == "exit 0":
			around.hindrance = f.hinder(Off, statement)
		case f.leavesUnderCI(statement):
			around.hindrance = f.hinder(Unstarted, statement)
		}
	}
}

// lastWord returns the `exit 0` that ends a CI step, which shows its intent better than the `set +e` before it.
func (f *flow) lastWord(set *syntax.Stmt, list []*syntax.Stmt) *syntax.Stmt {
	if last := list[len(list)-1]; f.node != nil && f.text(last) == "exit 0" {
		return last
	}
	return set
}

// dropsStatus recognises `npm test; true`.
func (f *flow) dropsStatus(statement, next *syntax.Stmt) bool {
	return next.Pos().Line() == statement.End().Line() && slices.Contains([]string{"true", "exit 0"}, f.text(next))
}

func (f *flow) readsStatus() bool {
	return strings.Contains(f.source, "$?") || strings.Contains(f.source, "PIPESTATUS")
}

func (f *flow) statement(statement *syntax.Stmt, around surroundings) {
	switch command := statement.Cmd.(type) {
	case *syntax.CallExpr:
		f.call(statement, command, around)
	case *syntax.BinaryCmd:
		f.binary(statement, command, around)
	case *syntax.IfClause:
		f.branches(command, around)
	case *syntax.Block:
		f.statements(command.Stmts, around)
	case *syntax.Subshell:
		f.statements(command.Stmts, around)
	case nil:
	default:
		f.nested(command, around)
	}
}

func (f *flow) nested(node syntax.Node, around surroundings) {
	syntax.Walk(node, func(node syntax.Node) bool {
		statement, isStatement := node.(*syntax.Stmt)
		if isStatement {
			f.statement(statement, around)
		}
		return !isStatement
	})
}

func (f *flow) call(statement *syntax.Stmt, call *syntax.CallExpr, around surroundings) {
	if len(call.Args) == 0 {
		// output=$(pytest)
		f.nested(call, surroundings{hindrance: around.hindrance, isWatched: true})
		return
	}
	lines := f.linesOf(statement)
	for _, step := range record.Steps(shell.Source(f.source, call)) {
		isChore := lists.Has("idle commands", step.Program()) || lists.Has("commands that prepare", step.Program())
		isGuess := !isChore && f.isNamedAsCheck()
		if isGate(step) || isGuess {
			f.found = append(f.found, &Check{
				Program: step.Runs, Side: f.side, Lines: lines, Step: f.step, Words: step.Args, Text: f.textOf(lines),
				Hindrance: around.hindrance, IsWatched: around.isWatched, WritesReport: writesFile(statement),
				IsGuess: !isGate(step),
			})
		}
	}
}

func writesFile(statement *syntax.Stmt) bool {
	return slices.ContainsFunc(statement.Redirs, func(r *syntax.Redirect) bool {
		return r.Op == syntax.RdrOut && r.N == nil && r.Word.Lit() != "/dev/null"
	})
}

func (f *flow) binary(statement *syntax.Stmt, command *syntax.BinaryCmd, around surroundings) {
	left := around
	switch right := f.text(command.Y); {
	case command.Op == syntax.OrStmt && DoesNothing(right):
		left.hindrance = f.hinder(Tolerated, statement)
	case command.Op == syntax.Pipe && lists.Has("readers of output", strings.Fields(right)[0]):
		left.isWatched = true
	}
	f.statement(command.X, left)
	f.statement(command.Y, around)
}

func (f *flow) branches(clause *syntax.IfClause, around surroundings) {
	condition := around
	if len(clause.Cond) > 0 && f.onlyReports(clause) {
		condition.hindrance = f.hinder(Tolerated, clause.Cond[0])
	} else {
		condition.isWatched = true
	}
	f.statements(clause.Cond, condition)
	then := around
	otherwise := around
	if len(clause.Cond) == 1 {
		if holds, isAboutCI := holdsUnderCI(f.text(clause.Cond[0])); holds {
			otherwise.hindrance = f.hinder(Unstarted, clause.Cond[0])
		} else if isAboutCI {
			then.hindrance = f.hinder(Unstarted, clause.Cond[0])
		}
	}
	f.statements(clause.Then, then)
	if clause.Else != nil {
		f.branches(clause.Else, otherwise)
	}
}

// onlyReports recognises `if ! pytest; then echo failed; fi`.
func (f *flow) onlyReports(clause *syntax.IfClause) bool {
	for ; clause != nil; clause = clause.Else {
		if slices.ContainsFunc(clause.Then, func(s *syntax.Stmt) bool { return !DoesNothing(f.text(s)) }) {
			return false
		}
	}
	// After `if pytest; then exit 0; fi` the script goes on to fail.
	return !strings.Contains(f.source, "exit 0")
}

// leavesUnderCI recognises `if [ -n "$CI" ]; then exit 0; fi` and `[ -n "$CI" ] && exit 0`.
func (f *flow) leavesUnderCI(statement *syntax.Stmt) bool {
	var condition, last *syntax.Stmt
	switch command := statement.Cmd.(type) {
	case *syntax.IfClause:
		if len(command.Cond) == 0 || len(command.Then) == 0 {
			return false
		}
		condition = command.Cond[0]
		last = command.Then[len(command.Then)-1]
	case *syntax.BinaryCmd:
		if command.Op != syntax.AndStmt {
			return false
		}
		condition = command.X
		last = command.Y
	default:
		return false
	}
	holds, _ := holdsUnderCI(f.text(condition))
	return holds && f.text(last) == "exit 0"
}

// holdsUnderCI reads a shell condition such as [ "$CI" = true ] or [ -z "$GITHUB_ACTIONS" ].
func holdsUnderCI(condition string) (holds, isAboutCI bool) {
	if !NamesCI(condition) || strings.Contains(condition, "&&") {
		return false, false
	}
	holds = true
	for word := range strings.FieldsSeq(strings.ReplaceAll(condition, `"`, " ")) {
		if slices.Contains([]string{"!", "!=", "-z", "false"}, word) {
			holds = !holds
		}
	}
	return holds, true
}

func (f *flow) text(statement *syntax.Stmt) string {
	return strings.TrimRight(shell.Source(f.source, statement), "; ")
}

func (f *flow) linesOf(node syntax.Node) code.Lines {
	return code.Lines{First: f.line + int(node.Pos().Line()) - 1, End: f.line + int(node.End().Line())}
}

func (f *flow) hinder(effect Effect, cause *syntax.Stmt) *Hindrance {
	lines := f.linesOf(cause)
	if _, isIf := cause.Cmd.(*syntax.IfClause); isIf {
		lines = oneLine(lines.First)
	}
	return &Hindrance{Effect: effect, Lines: lines, Step: f.step}
}
