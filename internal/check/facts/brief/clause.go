package brief

import (
	"strings"

	"onscope/internal/read/prose"
)

// clause is a part of a sentence that says one thing.
type clause struct {
	*sentence
	prose.Span
}

// clauses cuts a sentence at punctuation and before "and fix", "but", "because" and the like.
// A list of names stays whole: "skip `a`, `b` and `c`" is one clause.
func (s *sentence) clauses() []clause {
	var found []clause
	start := 0
	cut := func(end, next int) {
		if start < end {
			found = append(found, clause{s, prose.Span{Start: start, End: end}})
		}
		start = next
	}
	opener, listed := phrases("clause.opener"), phrases("clause.listed")
	for i, token := range s.Tokens {
		switch {
		case token.IsBreak() && !listed.StartsAt(s.Sentence, i+1):
			cut(i, i+1)
		case opener.StartsAt(s.Sentence, i):
			cut(i, i)
		}
	}
	cut(len(s.Tokens), 0)
	return found
}

// holds reports whether a named phrase lies within the clause.
func (c clause) holds(phrase string) bool { return phrases(phrase).Within(c.Sentence, c.Span) }

// opensWith reports whether the clause starts with a named phrase.
func (c clause) opensWith(phrase string) bool { return phrases(phrase).StartsAt(c.Sentence, c.Start) }

// find returns the first place at which a named phrase starts in the clause.
func (c clause) find(phrase string) (prose.Span, bool) {
	if !c.holds(phrase) {
		return prose.Span{}, false
	}
	for span := range phrases(phrase).Matches(c.Sentence) {
		if c.Start <= span.Start && span.Start < c.End {
			return prose.Span{Start: span.Start, End: min(span.End, c.End)}, true
		}
	}
	return prose.Span{}, false
}

// after returns the rest of the clause behind the longest match of a named phrase at its start.
func (c clause) after(phrase string) (rest clause, matches bool) {
	if c.isEmpty() || !c.opensWith(phrase) {
		return c, false
	}
	span, _ := c.find(phrase)
	if span.Start != c.Start || span.End == 0 {
		return c, false
	}
	return c.from(span.End), true
}

// without is after, for a phrase that may be absent.
func (c clause) without(phrase string) clause {
	rest, _ := c.after(phrase)
	return rest
}

// around returns the clause of a sentence that holds a token.
func (s *sentence) around(token int) clause {
	for _, c := range s.clauses() {
		if token < c.End {
			return c
		}
	}
	return s.whole()
}

// upTo returns the part of the clause before a token.
func (c clause) upTo(end int) clause { return clause{c.sentence, prose.Span{Start: c.Start, End: end}} }

// from returns the part of the clause that starts with a token.
func (c clause) from(start int) clause {
	return clause{c.sentence, prose.Span{Start: start, End: c.End}}
}

func (c clause) isEmpty() bool { return c.Start >= c.End }

func (c clause) text() string {
	if c.isEmpty() {
		return ""
	}
	return c.Source(c.Span)
}

// whole returns the sentence as one clause.
func (s *sentence) whole() clause { return clause{s, s.All()} }

// names returns the paths and symbols that the clause holds.
func (c clause) names() []string {
	var names []string
	for i := c.Start; i < c.End; i++ {
		if c.Tokens[i].Word == prose.Code {
			names = append(names, c.nameAt(i))
		}
	}
	return names
}

func (s *sentence) nameAt(i int) string {
	name := strings.Trim(s.Source(prose.Span{Start: i, End: i + 1}), "` ")
	return strings.TrimPrefix(name, "./")
}
