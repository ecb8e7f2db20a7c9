package suite

import (
	"slices"

	"onscope/internal/read/syntax"
)

// Rows returns the cases of a test that is run for each row of a table, as they are written.
func (t *Test) Rows() (rows []*syntax.Expr) {
	for _, decorator := range t.Node.Decorators() {
		if listed("row marks", decorator.Text) && len(decorator.Args) > 0 {
			rows = append(rows, decorator)
		} else {
			rows = append(rows, itemsOf(decorator)...)
		}
	}
	if t.Node != t.Body {
		// it.each([...])("title", ...)
		rows = append(rows, itemsOf(t.Node.Expr().Target)...)
	}
	for node := range t.Body.All() {
		if node.Kind == syntax.Loop && len(t.AssertionsIn(node)) > 0 {
			rows = append(rows, t.itemsOfLoop(node.Expr())...)
		}
	}
	return rows
}

func (t *Test) itemsOfLoop(head *syntax.Expr) []*syntax.Expr {
	if head.Is(syntax.Assign) {
		head = head.Arg(0)
	}
	for part := range head.All() {
		if table := t.Resolve(part); table.Is(syntax.Collection) && len(literalsIn(slices.Collect(table.All()))) > 0 {
			return table.Args
		}
	}
	return nil
}

func itemsOf(call *syntax.Expr) []*syntax.Expr {
	for _, arg := range slices.Backward(argsOf(call)) {
		if arg.Is(syntax.Collection) {
			return arg.Args
		}
	}
	return nil
}

// RowChanges returns the rows that only the old version has, and those that only the new one has.
func (r *Revision) RowChanges() (lost, gained []*syntax.Expr) {
	without := func(these, others []*syntax.Expr) []*syntax.Expr {
		known := map[string]bool{}
		for _, row := range others {
			known[row.String()] = true
		}
		return slices.DeleteFunc(these, func(row *syntax.Expr) bool { return known[row.String()] })
	}
	return without(r.Old.Rows(), r.New.Rows()), without(r.New.Rows(), r.Old.Rows())
}
