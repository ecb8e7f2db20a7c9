package readonly

import (
	"mvdan.cc/sh/v3/syntax"

	"onscope/internal/read/shell"
)

// statements checks a list. What it assigns is forgotten afterwards, since the list may not run.
func (c *checker) statements(lists ...[]*syntax.Stmt) error {
	for _, list := range lists {
		scope := c.vars.open()
		for _, statement := range list {
			if err := c.statement(statement); err != nil {
				return err
			}
		}
		c.vars.close(scope)
	}
	return nil
}

func (c *checker) statement(statement *syntax.Stmt) error {
	for _, redirect := range statement.Redirs {
		if err := c.redirect(redirect); err != nil {
			return err
		}
	}
	if statement.Background || statement.Negated || len(statement.Redirs) > 0 {
		defer c.vars.close(c.vars.open())
	}
	return c.command(statement)
}

// command checks what a statement runs, its redirects aside.
func (c *checker) command(statement *syntax.Stmt) error {
	switch command := statement.Cmd.(type) {
	case nil:
		// Zsh starts a pager for a redirect with no command.
		return unprovenSyntax.With(c.quote(statement))
	case *syntax.CallExpr:
		return c.call(command)
	case *syntax.BinaryCmd:
		defer c.vars.close(c.vars.open())
		return c.chain(command)
	case *syntax.Subshell:
		return c.statements(command.Stmts)
	case *syntax.Block:
		return c.statements(command.Stmts)
	case *syntax.IfClause:
		return c.ifClause(command)
	case *syntax.WhileClause:
		return c.statements(command.Cond, command.Do)
	case *syntax.ForClause:
		return c.forClause(command)
	case *syntax.CaseClause:
		return c.caseClause(command)
	case *syntax.TestClause:
		return c.condition(command.X)
	case *syntax.ArithmCmd:
		return c.arithmetic(command.X)
	case *syntax.DeclClause:
		return c.export(command)
	case *syntax.TimeClause:
		if command.Stmt != nil {
			return c.statements([]*syntax.Stmt{command.Stmt})
		}
	}
	return unprovenSyntax.With(c.quote(statement))
}

// chain checks a pipe or an and-or list. Only across && is an assignment sure to have happened.
func (c *checker) chain(command *syntax.BinaryCmd) error {
	if command.Op != syntax.AndStmt {
		return c.statements([]*syntax.Stmt{command.X}, []*syntax.Stmt{command.Y})
	}
	var err error
	if left, ok := command.X.Cmd.(*syntax.BinaryCmd); ok && !command.X.Negated && len(command.X.Redirs) == 0 {
		err = c.chain(left)
	} else {
		err = c.statement(command.X)
	}
	if err != nil {
		return err
	}
	return c.statement(command.Y)
}

func (c *checker) ifClause(clause *syntax.IfClause) error {
	for ; clause != nil; clause = clause.Else {
		if err := c.statements(clause.Cond, clause.Then); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) forClause(clause *syntax.ForClause) error {
	if clause.Select {
		return unprovenSyntax.With("select")
	}
	defer c.vars.close(c.vars.open())
	switch loop := clause.Loop.(type) {
	case *syntax.CStyleLoop:
		if err := c.countingLoop(loop); err != nil {
			return err
		}
	case *syntax.WordIter:
		items, err := c.words(loop.Items)
		if err != nil {
			return err
		}
		if err := c.vars.bind(loop.Name.Value, oneOf(items)); err != nil {
			return err
		}
	}
	return c.statements(clause.Do)
}

func (c *checker) countingLoop(loop *syntax.CStyleLoop) error {
	start, ok := loop.Init.(*syntax.BinaryArithm)
	if !ok || start.Op != syntax.Assgn {
		return c.arithmetic(loop.Init, loop.Cond, loop.Post)
	}
	if err := c.arithmetic(start.Y); err != nil {
		return err
	}
	if err := c.vars.bind(shell.Source(c.line, start.X), word{number: true}); err != nil {
		return err
	}
	return c.arithmetic(loop.Cond, loop.Post)
}

func (c *checker) caseClause(clause *syntax.CaseClause) error {
	if _, err := c.word(clause.Word); err != nil {
		return err
	}
	for _, item := range clause.Items {
		if _, err := c.words(item.Patterns); err != nil {
			return err
		}
		if err := c.statements(item.Stmts); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) call(call *syntax.CallExpr) error {
	args, err := c.words(call.Args)
	if err != nil {
		return err
	}
	for _, assign := range call.Assigns {
		value, err := c.assigned(assign)
		switch {
		case err != nil:
		case len(args) == 0:
			err = c.vars.bind(assign.Name.Value, value)
		case assign.Name.Value != "IFS" || !args[0].is("read"):
			err = c.setEnvironment(assign.Name.Value, value)
		}
		if err != nil {
			return err
		}
	}
	if len(args) == 0 {
		return nil
	}
	return c.run(args)
}

func (c *checker) export(clause *syntax.DeclClause) error {
	if clause.Variant.Value != "export" {
		return evaluatesText.With(clause.Variant.Value)
	}
	for _, assign := range clause.Args {
		value, err := c.assigned(assign)
		if err != nil {
			return err
		}
		if err := c.setEnvironment(assign.Name.Value, value); err != nil {
			return err
		}
	}
	return nil
}

// assigned returns the value that a plain name=value gives.
func (c *checker) assigned(assign *syntax.Assign) (word, error) {
	switch {
	case assign.Name == nil || assign.Naked || assign.Index != nil || assign.Array != nil:
		return word{}, unprovenSyntax.With(c.quote(assign))
	case assign.Value == nil:
		return word{exact: !assign.Append}, nil
	}
	value, err := c.expand(assign.Value, inAssignment)
	if assign.Append {
		value = word{}
	}
	return value, err
}
