package suite

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/code"
	"onscope/internal/read/syntax"
)

// How the three styles of assertion are read:
//
//	assertEquals(3, total)           a function
//	expect(total).toBe(3)            a chain after the subject, also total.Should().Be(3)
//	assertThat(total, equalTo(3))    a matcher, also expect(total).to eq(3)

func readStatement(e *syntax.Expr) []*Assertion {
	isResultUsed := e.Is(syntax.Assign) || e.Is(syntax.Return)
	if isResultUsed && isAlsoProductVerb(e.Arg(0).Path()) {
		return nil
	}
	for e.Is(syntax.Assign) || e.Is(syntax.Return) || e.Is(syntax.Other) {
		e = e.Arg(0)
	}
	if isFailure(e) {
		return []*Assertion{{Relation: Fails}}
	}
	if e.Is(syntax.Call) && listed("passes", e.Path()) {
		return readCondition(constants["true"], false)
	}
	return readCalls(chain(e))
}

func readCalls(links []*syntax.Expr) []*Assertion {
	if all := readRequest(links); all != nil {
		return all
	}
	for i, link := range links {
		rest := links[i+1:]
		switch {
		case i > 0 && isShould(link.Text):
			return readChain(links[i-1], links[i:])
		case !link.Is(syntax.Call):
		case takesSubject(links[:i+1]):
			return readSubjectCall(link, rest)
		case isAssertingCall(links[:i+1]):
			return readFunction(links[:i+1], rest)
		}
	}
	return nil
}

// readRequest reads what is expected of a response, by supertest's .expect(200) or MockMvc's .andExpect(...).
func readRequest(links []*syntax.Expr) (all []*Assertion) {
	for _, link := range links {
		switch matcher := link.Arg(0); {
		case link.Target == nil:
		case link.Text == "expect" && matcher.Is(syntax.Number):
			all = append(all, &Assertion{Subject: link.Root(), Expected: matcher, Relation: Equal})
		case link.Text != "andExpect" || !matcher.Is(syntax.Call):
		case matcher.Target.Path() == "status" && len(matcher.Args) == 0:
			status := &syntax.Expr{Kind: syntax.String, Text: matcher.Text}
			all = append(all, &Assertion{Subject: matcher.Target, Expected: status, Relation: Equal})
		default:
			all = append(all, readChain(matcher.Target, []*syntax.Expr{matcher})...)
		}
	}
	return all
}

// chain returns the links of a.b(c).d from left to right.
func chain(e *syntax.Expr) (links []*syntax.Expr) {
	for at := e; at != nil; at = at.Target {
		links = append(links, at)
		if !at.Is(syntax.Call) && !at.Is(syntax.Member) {
			break
		}
	}
	slices.Reverse(links)
	return links
}

func isShould(name string) bool {
	words := code.NameWords(name)
	if len(words) > 1 && words[0] == "should" {
		return listed("after should", words[1])
	}
	return strings.EqualFold(name, "should") || strings.HasPrefix(name, "must_") || strings.HasPrefix(name, "wont_")
}

func isAsserting(name string) bool {
	// MockK's coVerify
	words := code.NameWords(strings.Replace(name, "coVerify", "verify", 1))
	const longestPrefix = 2
	return slices.ContainsFunc(words[:min(len(words), longestPrefix)], func(word string) bool {
		return word == "assert" || listed("asserting words", words[0])
	})
}

// takesSubject recognises expect(x) and Assert.That(x), and not Rust's result.expect("...").
func takesSubject(links []*syntax.Expr) bool {
	call := links[len(links)-1]
	if !listed("subject calls", call.Text) || len(call.Args) == 0 {
		return false
	}
	return len(links) == 1 || isAsserting(links[0].Text) || listed("test objects", links[0].Text)
}

func isAssertingCall(links []*syntax.Expr) bool {
	call := links[len(links)-1]
	if call.Text == "require" && call.Arg(0).Is(syntax.String) {
		return false
	}
	if len(links) == 1 || listed("test objects", links[0].Text) {
		return slices.ContainsFunc(links, func(link *syntax.Expr) bool { return isAsserting(link.Text) })
	}
	// A product's own object may well have a method such as checkAccess, but none such as assertStatus.
	return listed("asserting objects", links[len(links)-2].Text) ||
		strings.HasPrefix(call.Text, "assert") || call.Text == "Verify"
}

func readSubjectCall(call *syntax.Expr, rest []*syntax.Expr) []*Assertion {
	subject := call.Args[0]
	switch {
	case len(rest) > 0:
		return readChain(subject, rest)
	case len(call.Args) > 1 && !call.Args[1].Is(syntax.Pair):
		return readMatcher(subject, call.Args[1], false)
	case call.Text == "expect" && subject.Is(syntax.Operator):
		return []*Assertion{{Subject: subject, Relation: Nothing}}
	}
	return readCondition(subject, false)
}

func readChain(subject *syntax.Expr, links []*syntax.Expr) (all []*Assertion) {
	var words []string
	for i, link := range links {
		words = append(words, code.NameWords(link.Text)...)
		switch {
		case link.Text == "catch":
			// await expect(button).toBeVisible().catch(() => {})
			return []*Assertion{{Subject: subject, Relation: Nothing}}
		case link.Is(syntax.Call) && listed("before a matcher", link.Text) && len(link.Args) > 0:
			all = append(all, readMatcher(subject, link.Args[0], nameOf(words).isNegated)...)
		case i == len(links)-1, link.Is(syntax.Call) && !listed("links", link.Text):
			all = append(all, match(subject, nameOf(words), link.Args)...)
		default:
			continue
		}
		words = nil
	}
	return all
}

// readMatcher reads eq(3), Is.Not.Null or be_within(0.1).of(3). Anything else is the expected value itself.
func readMatcher(subject, matcher *syntax.Expr, isNegated bool) []*Assertion {
	if matcher.Is(syntax.Operator) && matcher.Arg(0).Path() == "be" {
		return readCondition(operation(matcher.Text, subject, matcher.Arg(1)), isNegated)
	}
	if matcher.Is(syntax.Call) && matcher.Text == "or" {
		return match(subject, matcherName{text: "one"}, []*syntax.Expr{matcher.Target, matcher.Arg(0)})
	}
	var words []string
	var args []*syntax.Expr
	for _, link := range chain(matcher) {
		words = append(words, code.NameWords(link.Text)...)
		args = append(args, link.Args...)
	}
	name := nameOf(words)
	name.isNegated = name.isNegated != isNegated
	switch {
	case matcher.Path() == "" || name.relation() == "":
		return match(subject, matcherName{isNegated: isNegated}, []*syntax.Expr{matcher})
	case name.text == "" && len(args) == 1:
		// is(notNullValue()), isNot(contains(x))
		return readMatcher(subject, args[0], name.isNegated)
	}
	return match(subject, name, args)
}

func readFunction(links, rest []*syntax.Expr) []*Assertion {
	call := links[len(links)-1]
	name := nameOf(code.NameWords(call.Text))
	args := call.Args
	if len(args) > 1 && listed("test objects", args[0].Path()) {
		args = args[1:]
	}
	switch receiver := call.Target; {
	case slices.ContainsFunc(args, isAnyNumberOfCalls):
		return []*Assertion{{Relation: Exists}}
	case len(rest) > 0 && name.relation() != Throws:
		// verify(gateway).charge(order)
		return verified(call.Arg(0), rest[len(rest)-1])
	case call.Text == "Verify" && call.Arg(0).Is(syntax.Block):
		return verified(receiver, call)
	case receiver != nil && !listed("test objects", links[0].Text) && !listed("asserting objects", receiver.Text):
		// response.assertStatus(200), or its shorthand assertOk()
		if name.relation() == Holds {
			return []*Assertion{{Subject: receiver, Relation: Holds, Matcher: name.text}}
		}
		return match(receiver, name, args)
	}
	return readArguments(call.Text, name, args)
}

// readArguments reads a function that is given its subject, such as assertEquals(3, total).
func readArguments(function string, name matcherName, args []*syntax.Expr) []*Assertion {
	switch {
	case len(args) == 0:
		return []*Assertion{{Relation: Holds, Matcher: name.text}}
	case name.text == "":
		return readCondition(args[0], name.isNegated)
	case name.relation() == Throws:
		return []*Assertion{throwing(nil, name.isNegated, args)}
	case len(args) > 1 && putsExpectedFirst(function, name, args):
		return match(args[1], name, slices.Concat(args[:1], args[2:]))
	}
	return match(args[0], name, args[1:])
}

func verified(mock, calls *syntax.Expr) []*Assertion {
	isNever := code.Holds(calls, func(e *syntax.Expr) bool { return strings.EqualFold(e.Text, "never") })
	return []*Assertion{{Subject: mock, Expected: calls, Relation: Equal, IsNegated: isNever, Matcher: "verified"}}
}

// isAnyNumberOfCalls recognises atLeast(0) and atLeast = 0 in the verification of a mock.
func isAnyNumberOfCalls(arg *syntax.Expr) bool {
	return arg.Text == "atLeast" && arg.Arg(0).String() == "0"
}

// putsExpectedFirst tells assertEquals(3, total) from assert_eq!(total, 3). Frameworks differ, and people mix them up.
func putsExpectedFirst(function string, name matcherName, args []*syntax.Expr) bool {
	switch name.relation() {
	case Equal, Near:
		return looksExpected(args[0]) && !args[1].IsLiteral()
	case Contains:
		return args[0].Is(syntax.String) || args[1].Is(syntax.Collection)
	case AtLeast, AtMost:
		return lists.Match("bound first", function)
	}
	return false
}

func looksExpected(e *syntax.Expr) bool {
	if e.IsLiteral() || e.Constructs || e.Is(syntax.Collection) {
		return true
	}
	return mentions("expected names", e.Text)
}
