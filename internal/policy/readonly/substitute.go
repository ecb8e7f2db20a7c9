package readonly

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"onscope/internal/read/shell"
)

func (c *checker) parameter(node *syntax.ParamExp) (word, error) {
	if evaluatesOrAssigns(node) {
		return word{}, evaluatesText.With(c.quote(node))
	}
	name := node.Param.Value
	index := node.Index
	if index != nil && !c.meansEveryElement(index) {
		if err := c.arithmetic(index); err != nil {
			return word{}, err
		}
	}
	var err error
	switch {
	case node.Slice != nil:
		err = c.arithmetic(node.Slice.Offset, node.Slice.Length)
	case node.Repl != nil:
		err = c.parameterWords(node.Repl.Orig, node.Repl.With)
	case node.Exp != nil:
		err = c.parameterWords(node.Exp.Word)
	case node.Length, name == "?", name == "#", name == "$":
		return word{number: true}, nil
	case index == nil && name != "@":
		return c.vars.value(name), nil
	}
	// "$@" and its kin make several arguments even in quotes.
	several := strings.Contains(shell.Source(c.line, node), "@")
	return word{many: several, split: several}, err
}

// evaluatesOrAssigns reports whether an expansion does more than read a variable, as ${!x}, ${x@P} and ${x:=y} do.
func evaluatesOrAssigns(node *syntax.ParamExp) bool {
	if node.Param == nil || node.Excl {
		return true
	}
	if node.Exp == nil {
		return false
	}
	op := node.Exp.Op
	return op == syntax.OtherParamOps || op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull
}

func (c *checker) meansEveryElement(index syntax.ArithmExpr) bool {
	typed := shell.Source(c.line, index)
	return typed == "@" || typed == "*"
}

// parameterWords checks the words inside ${…}, where shells and the parser disagree on what quotes mean.
func (c *checker) parameterWords(nodes ...*syntax.Word) error {
	for _, node := range nodes {
		if node == nil {
			continue
		}
		for _, part := range node.Parts {
			disputed := `'\`
			if _, isText := part.(*syntax.Lit); isText {
				disputed = "$`'\"({"
			}
			if strings.ContainsAny(shell.Source(c.line, part), disputed) {
				return unprovenSyntax.With(c.quote(part))
			}
		}
		if _, err := c.word(node); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) substitution(node *syntax.CmdSubst) (word, error) {
	typed := shell.Source(c.line, node)
	// Bash finds the closing backquote before it reads any quote, comment or here-document.
	endsPlainly := !strings.ContainsAny(typed, "\\#\n") && strings.Count(typed, "`") == 2
	oddBackquotes := node.Backquotes && !endsPlainly
	if node.TempFile || node.ReplyVar || oddBackquotes {
		return word{}, unprovenSyntax.With(quoted(typed))
	}
	if len(node.Stmts) != 1 {
		return word{}, c.statements(node.Stmts)
	}
	only := node.Stmts[0]
	if only.Cmd == nil && len(only.Redirs) == 1 {
		return word{}, c.redirect(only.Redirs[0])
	}
	return c.output(only), c.statements(node.Stmts)
}

// output returns what is known of the text that a statement prints.
func (c *checker) output(statement *syntax.Stmt) word {
	if pipe, ok := statement.Cmd.(*syntax.BinaryCmd); ok && pipe.Op == syntax.Pipe && len(statement.Redirs) == 0 {
		// An error message of an earlier command goes into the pipe or to the terminal, never into the result.
		return c.output(pipe.Y)
	}
	call, ok := statement.Cmd.(*syntax.CallExpr)
	if !ok {
		return word{}
	}
	for _, redirect := range statement.Redirs {
		if redirect.Op != syntax.RdrIn && redirect.Word.Lit() != "/dev/null" {
			return word{}
		}
	}
	typed := strings.Join(strings.Fields(shell.Source(c.line, call)), " ")
	switch {
	case lookup("$(number)").matchesLine(typed):
		return word{number: true}
	case lookup("$(commit)").matchesLine(typed):
		return word{dashless: true, solid: true}
	case lookup("$(folder)").matchesLine(typed):
		return word{dashless: true}
	case lookup("$(ref)").matchesLine(typed):
		return word{solid: true}
	}
	return word{}
}
