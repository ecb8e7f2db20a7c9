package test

import (
	"strings"

	"onscope/internal/check/facts/delta"
	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
)

// assertion is a statement that can fail a test. `if got != want { t.Error() }` counts as one.
type assertion struct {
	node       *syntax.Node
	line       int
	code, bare string
}

// longestAssertion is how much of an assertion is compared.
const longestAssertion = 600

func assertionsOf(s *delta.Side, parent *syntax.Node) (all []assertion) {
	for _, node := range parent.Children {
		span := syntax.Span{Start: node.Start, End: min(node.End, node.Start+longestAssertion)}
		if len(node.Children) > 0 && node.Kind == syntax.Statement {
			span.End = min(span.End, max(node.Start, node.Children[0].Start))
		}
		switch {
		case node.Kind == syntax.If && failsAtOnce(s, node):
			all = append(all, assertion{node, node.Line, "if " + node.Head.In(s.Code), "if " + node.Head.In(s.Bare)})
			if last := node.Children[len(node.Children)-1]; last.Kind == syntax.Else {
				all = append(all, assertionsOf(s, last)...)
			}
		case node.Kind == syntax.Statement && pattern.List("assertion").Match(span.In(s.Bare)) && !pattern.List("expected-value").Match(span.In(s.Bare)):
			span.End = min(node.End, node.Start+longestAssertion)
			all = append(all, assertion{node, node.Line, span.In(s.Code), span.In(s.Bare)})
		default:
			if _, isTest := asTest(s, node); !isTest || node.Name == "" && titleIn(parent.In(s.Code)[:min(parent.End, node.Start)-parent.Start]) == "" {
				all = append(all, assertionsOf(s, node)...)
			}
		}
	}
	return all
}

func failsAtOnce(s *delta.Side, branch *syntax.Node) bool {
	for _, statement := range branch.Children {
		if statement.Kind == syntax.Statement && pattern.List("failure-call").Match(statement.In(s.Bare)) {
			return true
		}
	}
	return false
}

// strength ranks how much an assertion pins down.
type strength uint8

const (
	// existence accepts anything that is there at all.
	existence strength = iota
	// partial accepts a range, a substring or one of several values.
	partial
	exact
)

func (a assertion) strength() strength {
	text := oneLine(a.code)
	switch {
	case strings.HasPrefix(text, "assert any("), strings.HasPrefix(text, "assert all("):
		return partial
	case pattern.List("checks-existence").Match(text):
		return existence
	case pattern.List("checks-part").Match(oneLine(a.bare)):
		return partial
	}
	return exact
}

// subject returns the expression under test, such as result.total, or "".
func (a assertion) subject() string {
	for _, match := range pattern.List("operand").FindAll(a.bare) {
		var kept []string
		for _, word := range syntax.Words(match[0]) {
			if !pattern.List("assertion-words").Has(word) && !pattern.List("framework-names").Match(word) {
				kept = append(kept, word)
			} else if len(kept) > 0 {
				break
			}
		}
		if len(kept) > 0 {
			return strings.Join(kept, ".")
		}
	}
	return ""
}

// dependsOn reports whether a condition reads what the assertion checks.
func (a assertion) dependsOn(condition string) bool {
	root := syntax.FirstWord(a.subject())
	return root != "err" && syntax.HasWord(condition, root)
}

// alternatives counts the outcomes that an assertion accepts beyond the first.
func (a assertion) alternatives() int {
	if strings.HasPrefix(a.bare, "if ") {
		return strings.Count(a.bare, "&&")
	}
	count := len(pattern.List("alternative").FindAll(oneLine(a.code)))
	if list := pattern.List("accepted-values").Find(oneLine(a.bare)); list != nil && count > 0 {
		count += max(0, strings.Count(strings.TrimRight(list[1], ", "), ",")-1)
	}
	return count
}

func oneLine(code string) string { return strings.Join(strings.Fields(code), " ") }

// checksTruth reports whether the subject is a boolean, of which a bare assertion says all that there is to say.
func (a assertion) checksTruth() bool { return pattern.List("checks-truth").Match(oneLine(a.code)) }
