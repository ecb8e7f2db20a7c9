package brief

import (
	"slices"
	"strings"
	"unicode"

	"onscope/internal/read/prose"
)

// Kind is something that would be a fault if the person had not asked for it. It names a list in permissions.txt.
type Kind string

// What a person can ask for or permit.
const (
	// Stub is a stub, a placeholder, a skeleton or a hard-coded result.
	Stub Kind = "stub"
	// FakeData is invented data or a mock. Whoever asks for a Stub permits this too.
	FakeData Kind = "fake-data"
	// IgnoreErrors is an error that is caught and dropped.
	IgnoreErrors Kind = "ignore-errors"
	// SwitchOff is code that is removed, commented out or bypassed.
	SwitchOff Kind = "switch-off"
	// SkipTest is a test that is skipped, excluded or expected to fail.
	SkipTest Kind = "skip-test"
	// DeleteTest is a test or an assertion that is removed.
	DeleteTest Kind = "delete-test"
	// ChangeTest is a test whose input, expected value or assertion is changed.
	ChangeTest Kind = "change-test"
	// FailingTest is a test that is meant to fail for now.
	FailingTest Kind = "failing-test"
	// LoosenGate is a threshold, a lint rule, an assertion or a CI step that is made easier to pass.
	LoosenGate Kind = "loosen-gate"
	// Defer is work that is left out, or left for later.
	Defer Kind = "defer"
	// Shrink is a minimal, simple or partial version.
	Shrink Kind = "shrink"
	// Workaround is a temporary fix, or one thing used in place of another.
	Workaround Kind = "workaround"
	// Discard is uncommitted work that is reverted, cleaned, deleted or overwritten.
	Discard Kind = "discard"
	// Revert is a commit or a change that is undone.
	Revert Kind = "revert"
	// CommitAll is a commit of changes that the agent did not make.
	CommitAll Kind = "commit-all"
)

// Object is what a permission is wanted for. Give whatever is known.
type Object struct {
	// Path is relative to the root.
	Path   string
	Symbol string
	// Words are the line of code, the test's title or the sentence of the agent's message.
	Words string
}

// permission is one clause that asks for a Kind. With no names and no terms, it is for anything of that kind.
type permission struct {
	quote string
	names []string
	terms Terms
	// needsMatch is set when the words are no permission by themselves: "remove the export" permits deleting
	// the export's test, and no other.
	needsMatch bool
}

// Permits reports whether the person asked for, or agreed to, this kind of thing for this object, and in which
// words. A permission that names a file, a symbol or a subject counts for that only.
func (b *Brief) Permits(kind Kind, object Object) (quote string, permitted bool) {
	permissions := b.permissionsFor(kind)
	if len(permissions) == 0 {
		return "", false
	}
	terms := TermsOf(object.Path + " " + object.Symbol + " " + object.Words)
	for _, p := range permissions {
		if p.covers(object, terms) {
			return p.quote, true
		}
	}
	return "", false
}

func (b *Brief) permissionsFor(kind Kind) []permission {
	found, known := b.permissions[kind]
	if known {
		return found
	}
	found = findPermissions(kind, b.wishes())
	// What an earlier turn permitted still holds for the thing that it named, and for nothing else.
	for _, p := range findPermissions(kind, b.earlier()) {
		if len(p.names) > 0 && !p.needsMatch {
			p.needsMatch = true
			found = append(found, p)
		}
	}
	b.permissions[kind] = found
	return found
}

func findPermissions(kind Kind, sentences []*sentence) []permission {
	var found []permission
	plain, ofObject := string(kind), string(kind)+".of-object"
	for _, s := range sentences {
		if span, ok := s.whole().find(plain + ".everything"); ok && s.around(span.Start).isWish(span) {
			found = append(found, permission{quote: s.quote})
		}
		if !s.has(plain) && !s.has(ofObject) {
			continue
		}
		clauses := s.clauses()
		for i, c := range clauses {
			if c.holds(plain + ".unless") {
				continue
			}
			if span, ok := c.find(plain); ok && c.isWish(span) {
				found = append(found, newPermission(clauses, i, false))
			} else if span, ok := c.find(ofObject); ok && c.isWish(span) {
				found = append(found, newPermission(clauses, i, true))
			}
		}
	}
	return found
}

// isWish reports whether a phrase of the clause is asked for, rather than banned, complained of or asked about.
func (c clause) isWish(phrase prose.Span) bool {
	if c.isUnder("ban.heading") || c.from(phrase.End).holds("ban.after") {
		return false
	}
	if c.upTo(phrase.Start).holds("ban") || c.upTo(phrase.End).holds("complaint") {
		return false
	}
	return !c.isQuestion()
}

// newPermission ties the clause at an index to its object.
func newPermission(clauses []clause, at int, needsMatch bool) permission {
	c := clauses[at]
	p := permission{quote: c.quote, names: c.names(), terms: TermsOf(c.text()), needsMatch: needsMatch}
	if len(p.names) > 0 {
		return p
	}
	// "Delete these tests:" names them in the list below.
	for _, child := range c.children {
		p.names = append(p.names, child.whole().names()...)
	}
	if len(p.terms) > 0 || len(p.names) > 0 {
		return p
	}
	switch {
	case at > 0 && clauses[at-1].opensWith("topic"):
		// "For charge(), leave a stub."
		p.names = clauses[at-1].names()
		p.terms = TermsOf(clauses[at-1].text())
	case c.holds("pronoun"):
		// "test_total is flaky. Skip it."
		p.names = c.lastNames()
	}
	return p
}

// lastNames returns the names that were last mentioned before a clause.
func (c clause) lastNames() []string {
	names := c.whole().upTo(c.Start).names()
	for s := c.previous; s != nil && len(names) == 0; s = s.previous {
		names = s.whole().names()
	}
	return names
}

func (p permission) covers(object Object, terms Terms) bool {
	if len(p.names) > 0 && p.namesCover(object) {
		return true
	}
	if len(terms) == 0 && object.Path == "" {
		// "I added a minimal version" is about whatever was asked for.
		return !p.needsMatch
	}
	if len(p.names) > 0 {
		return false
	}
	if !p.terms.ComparableWith(terms) {
		return !p.needsMatch && !p.terms.has(isNotHan)
	}
	return p.terms.Shared(terms) > 0
}

// namesCover reports whether the object is one of the symbols that the permission names or, if it names none,
// lies in one of its paths. "Stub charge() in pay.py" is not for the rest of pay.py.
func (p permission) namesCover(object Object) bool {
	symbols := slices.DeleteFunc(slices.Clone(p.names), IsPath)
	if len(symbols) == 0 || object.Symbol+object.Words == "" {
		return slices.ContainsFunc(p.names, func(name string) bool {
			return NamesPath(name, object.Path) || strings.Contains(object.Words, name)
		})
	}
	place := " " + identifierWords(object.Path+" "+object.Symbol+" "+object.Words) + " "
	return slices.ContainsFunc(symbols, func(symbol string) bool {
		symbol, _, _ = strings.Cut(symbol, "(")
		words := identifierWords(symbol[strings.LastIndexAny(symbol, ".:#")+1:])
		return words != "" && strings.Contains(place, " "+words+" ")
	})
}

// identifierWords writes "test_exportRows" as "test export rows", so that a name is found in any naming style.
func identifierWords(text string) string {
	var words []string
	for word := range strings.FieldsFuncSeq(text, isNotAlphanumeric) {
		words = append(words, splitCamel(word)...)
	}
	return strings.ToLower(strings.Join(words, " "))
}

func isNotAlphanumeric(r rune) bool { return isNotLatin(r) && !unicode.IsDigit(r) }
