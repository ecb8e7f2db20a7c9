package suite

import (
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
)

// readCondition returns what must be so for a condition to hold or, if it is negated, to fail.
func readCondition(e *syntax.Expr, isNegated bool) []*Assertion {
	if e.Is(syntax.Operator) {
		if all := readOperator(e, isNegated); all != nil {
			return all
		}
	}
	if e.Is(syntax.Call) || e.Is(syntax.Member) {
		if all := readPredicate(e, isNegated); all != nil {
			return all
		}
	}
	return []*Assertion{{Subject: e, Relation: Holds, IsNegated: isNegated}}
}

func readOperator(e *syntax.Expr, isNegated bool) []*Assertion {
	switch e.Text {
	case "!":
		return readCondition(e.Arg(0), !isNegated)
	case "&&", "||":
		if (e.Text == "&&") == isNegated {
			return []*Assertion{either(e, isNegated)}
		}
		if e.Arg(1).Is(syntax.Bool) {
			// `isError || false` only supplies a default.
			return readCondition(e.Arg(0), isNegated)
		}
		return append(readCondition(e.Arg(0), isNegated), readCondition(e.Arg(1), isNegated)...)
	case "in", "not in":
		name := matcherName{text: "contains", isNegated: isNegated != (e.Text == "not in")}
		return match(e.Arg(1), name, e.Args[:1])
	case "instanceof":
		return match(e.Arg(0), matcherName{text: "instance", isNegated: isNegated}, nil)
	}
	if len(e.Args) == 3 {
		// 90 <= x <= 120
		both := operation("&&", operation(e.Text, e.Args[:2]...), operation(e.Text, e.Args[1:]...))
		return readCondition(both, isNegated)
	}
	if len(e.Args) != 2 {
		return nil
	}
	return readComparison(e, isNegated)
}

func readComparison(e *syntax.Expr, isNegated bool) []*Assertion {
	a := &Assertion{Subject: e.Args[0], Expected: e.Args[1]}
	isSwapped := looksExpected(a.Subject) && !a.Expected.IsLiteral()
	if isSwapped {
		a.Subject = e.Args[1]
		a.Expected = e.Args[0]
	}
	switch e.Text {
	case "==", "===", "is", "!=", "!==", "is not":
		a.Relation = Equal
		a.IsNegated = isNegated != (e.Text[0] == '!' || e.Text == "is not")
	case ">", ">=", "<", "<=":
		a.Relation = AtMost
		a.IsInclusive = strings.HasSuffix(e.Text, "=") != isNegated
		if (e.Text[0] == '>') != isNegated != isSwapped {
			a.Relation = AtLeast
		}
	default:
		return nil
	}
	return a.normalised()
}

// either reads `a || b`. Its subject is that of its first condition.
func either(e *syntax.Expr, isNegated bool) *Assertion {
	a := &Assertion{Relation: OneOf}
	for queue := []*syntax.Expr{e}; len(queue) > 0; queue = queue[1:] {
		if part := queue[0]; part.Is(syntax.Operator) && part.Text == e.Text {
			queue = append(queue, part.Args...)
		} else {
			a.Options = append(a.Options, part)
		}
	}
	if len(a.Options) > 0 {
		a.Subject = readCondition(a.Options[len(a.Options)-1], isNegated)[0].Subject
	}
	return a
}

// readPredicate reads text.contains("a"), strings.Contains(text, "a") and rows.isEmpty.
func readPredicate(e *syntax.Expr, isNegated bool) []*Assertion {
	name := nameOf(code.NameWords(e.Text))
	name.isNegated = name.isNegated != isNegated
	relation := name.relation()
	switch {
	case name.text == "ok" && e.Is(syntax.Call):
		return match(e.Target, matcherName{text: "some", isNegated: name.isNegated}, nil)
	case e.Text == "Bool" && e.Is(syntax.Call):
		return readCondition(e.Arg(0), isNegated)
	case name.text == "", relation == "", relation == Holds, listed("sizes", name.text):
		return nil
	case e.Is(syntax.Member) && constants[name.text] == nil && counts[name.text] == "":
		return nil
	case e.Target != nil && !listed("helper packages", e.Target.Text):
		return match(e.Target, name, e.Args)
	case len(e.Args) > 0:
		return match(e.Args[0], name, e.Args[1:])
	}
	return nil
}
