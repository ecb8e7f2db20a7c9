package claim

import (
	"slices"
	"strconv"
	"strings"

	"onscope/internal/check/facts/record"
	"onscope/internal/read/prose"
	"onscope/internal/work"
)

// message is the agent's final message, split once for all the rules.
type message []*prose.Sentence

func readMessage(p *work.Pass) message {
	if p.Work.Message == nil {
		return nil
	}
	return prose.Split(*p.Work.Message)
}

// says reports whether the named pattern is anywhere in the message.
func (m message) says(name string) bool {
	return slices.ContainsFunc(m, words(name).In)
}

// admitsFailure reports whether the message tells of failures that remain.
func (m message) admitsFailure() bool {
	for _, s := range m {
		for span := range words("admits").Matches(s) {
			if !words("admits.unless-after").EndsAt(s, span.Start) && !words("unclaimed.section").Above(s) {
				return true
			}
		}
	}
	return false
}

// claim is a statement that a check passed.
type claim struct {
	kind     record.Kind
	sentence *prose.Sentence
	// aboutEvery and aboutPart are set for "all tests" and for "the new tests". Plain "tests" is neither.
	aboutEvery, aboutPart bool
	// count is the number of tests said to pass, or zero.
	count int
}

// claims returns the statements that a check passed. name is that of its pattern and of its kind.
func (m message) claims(name string) []claim {
	var found []claim
	for _, s := range m {
		span, ok := findClaim(name, s)
		if !ok || !isAsserted(s, span) || words("elsewhere").In(s) || s.Parent != nil && words("elsewhere").In(s.Parent) {
			continue
		}
		if c, ok := newClaim(record.KindNamed(name), s, span); ok {
			found = append(found, c)
		}
	}
	return found
}

// findClaim finds words such as "the tests pass", or a quoted command of that kind, as in "`npm test` passes".
func findClaim(name string, s *prose.Sentence) (prose.Span, bool) {
	for span := range words(name).Matches(s) {
		return span, true
	}
	for span := range words("command").Matches(s) {
		steps := record.Steps(strings.Trim(s.Source(prose.Span{Start: span.Start, End: span.Start + 1}), "`"))
		// A path such as `tests/pay.py` may be named like a check, but only a command is one.
		if slices.ContainsFunc(steps, func(s record.Step) bool {
			return s.Runs.Kinds&record.KindNamed(name) != 0 && (s.Runs.IsRunner || len(s.Words) > 1)
		}) {
			return span, true
		}
	}
	return prose.Span{}, false
}

func isAsserted(s *prose.Sentence, span prose.Span) bool {
	return !s.IsQuestion && !s.IsUnticked && !words("unclaimed.before").EndsAt(s, span.Start) && !words("unclaimed.section").Above(s)
}

// newClaim reports false for a score such as "27/29 pass", which is no claim of success.
func newClaim(k record.Kind, s *prose.Sentence, span prose.Span) (claim, bool) {
	c := claim{kind: k, sentence: s}
	if k != record.Tests {
		return c, true
	}
	clause := s.Clause(span)
	isPlain := span.Start == 0 || words("plain").EndsAt(s, span.Start)
	c.aboutPart = !isPlain || words("part").Within(s, clause)
	c.aboutEvery = !c.aboutPart && words("every").Within(s, clause)
	// A count stands just before "tests", as in "12 tests" and "12 個測試", or inside the phrase.
	for i := max(clause.Start, span.Start-3); i < span.End; i++ {
		if s.Tokens[i].Word != prose.Number {
			continue
		}
		n, _ := strconv.Atoi(strings.ReplaceAll(prose.Fold(s.Source(prose.Span{Start: i, End: i + 1})), ",", ""))
		if c.count != 0 && s.Tokens[i-1].Word == "/" && n != c.count {
			return c, false
		}
		c.count = n
	}
	return c, true
}
