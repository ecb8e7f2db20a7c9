package readonly

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// variables tracks the shell variables that a line sets.
type variables struct {
	// known holds the variables that are surely set here, and order their names, oldest first.
	known map[string]word
	order []string
	// rebound holds those that were set again while known. Nothing is assumed of them.
	rebound map[string]bool
	// textual holds those that are anywhere given something other than a number.
	textual map[string]bool
	// counters lists those that arithmetic reads.
	counters []string
}

func (v *variables) open() int { return len(v.order) }

// close forgets the variables set since the matching call of open.
func (v *variables) close(scope int) {
	for _, name := range v.order[scope:] {
		delete(v.known, name)
	}
	v.order = v.order[:scope]
}

// bind records an assignment to a shell variable.
func (v *variables) bind(name string, value word) error {
	if !isOrdinary(name) {
		return steersPrograms.With(quoted(name))
	}
	v.note(name, value)
	if _, again := v.known[name]; !again {
		v.order = append(v.order, name)
		put(&v.known, name, value)
	}
	return nil
}

// note records that a variable may hold a value from here on.
func (v *variables) note(name string, value word) {
	if _, again := v.known[name]; again {
		put(&v.rebound, name, true)
	}
	if !value.number {
		put(&v.textual, name, true)
	}
}

func put[V any](into *map[string]V, name string, value V) {
	if *into == nil {
		*into = map[string]V{}
	}
	(*into)[name] = value
}

func (v *variables) value(name string) word {
	switch value, known := v.known[name]; {
	case name == "HOME":
		return word{text: "/", path: true, solid: true}
	case name == "PWD":
		return word{text: "/"}
	case known && !v.rebound[name] && name != "_":
		return value
	}
	return word{}
}

// checkCounters refuses arithmetic on a variable that may hold text:
// Bash runs the command in a value such as a[$(rm x)].
func (v *variables) checkCounters() error {
	for _, name := range v.counters {
		if v.textual[name] || name == "_" {
			return evaluatesText.With("$((" + quoted(name) + "))")
		}
	}
	return nil
}

// isOrdinary reports whether a variable means nothing to the shell or to a program that it starts.
func isOrdinary(name string) bool {
	if !isName(name) || lookup("$reserved").matches(name) {
		return false
	}
	return name == "_" || name != strings.ToUpper(name) || lookup("$ordinary").matches(name)
}

// isHarmlessSetting reports whether a variable is listed with any value, or with this one, as in PAGER=cat.
func isHarmlessSetting(name string, value word) bool {
	if !isName(name) {
		return false
	}
	harmless := lookup("$environment")
	if harmless.matches(name) || lookup("$ordinary").matches(name) {
		return true
	}
	return value.exact && harmless.matches(name+"="+value.text)
}

// setEnvironment checks a variable that a program will see.
func (c *checker) setEnvironment(name string, value word) error {
	if !isHarmlessSetting(name, value) {
		return steersPrograms.With(quoted(name))
	}
	c.vars.note(name, value)
	if lookup("$integers").matches(name) {
		return checkNumbers(name, value)
	}
	return nil
}

func (c *checker) arithmetic(nodes ...syntax.ArithmExpr) error {
	for _, node := range nodes {
		var err error
		switch node := node.(type) {
		case nil:
		case *syntax.BinaryArithm:
			err = c.arithmetic(node.X, node.Y)
		case *syntax.UnaryArithm:
			err = c.arithmetic(node.X)
		case *syntax.ParenArithm:
			err = c.arithmetic(node.X)
		case *syntax.Word:
			err = c.operand(node)
		default:
			err = evaluatesText.With(c.quote(node))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// operand checks a word that the shell evaluates as arithmetic.
func (c *checker) operand(node *syntax.Word) error {
	value, err := c.expand(node, inQuotes)
	if err != nil || value.number {
		return err
	}
	name := strings.TrimPrefix(strings.Trim(value.source, `"`), "$")
	if strings.HasPrefix(name, "{") {
		name = strings.TrimSuffix(name[1:], "}")
	}
	// A variable that this line has not set may hold anything.
	if _, known := c.vars.known[name]; !known {
		return evaluatesText.With(c.quote(node))
	}
	c.vars.counters = append(c.vars.counters, name)
	// The expression may also assign to it.
	c.vars.note(name, word{number: true})
	return nil
}

// condition checks the inside of [[ … ]].
func (c *checker) condition(node syntax.TestExpr) error {
	switch node := node.(type) {
	case *syntax.Word:
		_, err := c.word(node)
		if err == nil && hidesSubstitution(node) {
			return unprovenSyntax.With(c.quote(node))
		}
		return err
	case *syntax.ParenTest:
		return c.condition(node.X)
	case *syntax.UnaryTest:
		if descriptor, isWord := node.X.(*syntax.Word); isWord && node.Op == syntax.TsFdTerm {
			return c.operand(descriptor)
		}
		if node.Op != syntax.TsVarSet && node.Op != syntax.TsRefVar {
			return c.condition(node.X)
		}
	case *syntax.BinaryTest:
		numeric := slices.Contains([]string{"-eq", "-ne", "-le", "-ge", "-lt", "-gt"}, node.Op.String())
		for _, side := range []syntax.TestExpr{node.X, node.Y} {
			var err error
			if operand, isWord := side.(*syntax.Word); isWord && numeric {
				err = c.operand(operand)
			} else {
				err = c.condition(side)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	return evaluatesText.With(c.quote(node))
}

// hidesSubstitution reports whether the parser took a process substitution for part of a regular expression.
func hidesSubstitution(node *syntax.Word) bool {
	return slices.ContainsFunc(node.Parts, func(part syntax.WordPart) bool {
		text, isText := part.(*syntax.Lit)
		return isText && strings.ContainsAny(text.Value, "<>")
	})
}
