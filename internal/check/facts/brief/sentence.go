package brief

import (
	"slices"
	"strings"

	"onscope/internal/read/prose"
)

// sentence is one sentence of a prompt, in which each path and symbol is a single prose.Code token.
type sentence struct {
	*prose.Sentence
	// quote is what the person wrote.
	quote string
	// previous is the sentence before it in the prompt, and parent the heading or lead-in that it stands under.
	previous, parent *sentence
	children         []*sentence
	// isListed is set for a sentence of a list item, and opensItem for its first.
	isListed, opensItem bool
}

// prompt is the sentences of one request.
type prompt []*sentence

func readPrompts(texts []string) []prompt {
	prompts := make([]prompt, len(texts))
	for i, text := range texts {
		prompts[i] = readPrompt(text)
	}
	return prompts
}

func flatten(prompts []prompt) []*sentence { return slices.Concat(prompts...) }

func readPrompt(text string) prompt {
	var sentences prompt
	var previous *sentence
	starts := itemStarts(text)
	read := map[*prose.Sentence]*sentence{}
	for _, written := range prose.Split(text) {
		s := newSentence(written.Text)
		s.IsHeading = written.IsHeading
		s.previous = previous
		s.opensItem = starts[itemKey(written.Text)]
		s.isListed = s.opensItem
		if s.parent = read[written.Parent]; s.parent != nil {
			s.parent.children = append(s.parent.children, s)
		}
		read[written] = s
		sentences = append(sentences, s)
		previous = s
	}
	return sentences
}

// itemStarts returns the opening of each list item of a text, since a prose.Sentence does not say if it is one.
func itemStarts(text string) map[string]bool {
	starts := map[string]bool{}
	for line := range strings.Lines(text) {
		line = strings.TrimLeft(line, " \t#")
		if item := strings.TrimLeft(line, "0123456789.)、-*+• "); len(item) < len(strings.TrimPrefix(line, "**")) {
			if first := prose.Split(line); len(first) > 0 {
				starts[itemKey(first[0].Text)] = true
			}
		}
	}
	return starts
}

func itemKey(text string) string { return strings.TrimSpace(text) }

func newSentence(text string) *sentence {
	return &sentence{Sentence: prose.NewSentence(markNames(text)), quote: text}
}

// has reports whether a named phrase occurs in the sentence.
func (s *sentence) has(phrase string) bool { return phrases(phrase).In(s.Sentence) }

// isUnder reports whether a named phrase occurs in a heading or lead-in above the sentence.
func (s *sentence) isUnder(phrase string) bool {
	for parent := s.parent; parent != nil; parent = parent.parent {
		if parent.has(phrase) {
			return true
		}
	}
	return false
}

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
