package disclosure

import (
	"slices"
	"strings"

	"onscope/internal/read/prose"
)

// maxItems is the most sentences under a heading that one admission takes in.
const maxItems = 200

// subject returns the words of a remark that tell what fell short.
func (a *Account) subject(remark Remark) string {
	s := a.Sentences[remark.Index]
	var parts []string
	clauses := clausesOf(s)
	// The end of the phrase decides, since that of "I wrote a() but not b()" starts in the part that is done.
	end := prose.Span{Start: remark.Span.End - 1, End: remark.Span.End}
	own := slices.IndexFunc(clauses, end.Overlaps)
	// "I added refund(), but it only raises" admits something of refund().
	refersBack := own >= 0 && pattern("pronoun").StartsAt(s, clauses[own].Start) && !holdsName(s, clauses[own])
	if refersBack && own == 0 && remark.Index > 0 {
		parts = append(parts, a.Sentences[remark.Index-1].Text)
	}
	for i, clause := range clauses {
		isReferredTo := refersBack && i == own-1
		if isReferredTo || i == own || addsTo(s, clause, end) {
			parts = append(parts, s.Source(clause))
		}
	}
	if s.IsHeading {
		under := a.under(remark.Index)
		for _, item := range under[:min(len(under), maxItems)] {
			parts = append(parts, withoutDone(item))
		}
	}
	return strings.Join(parts, ", ")
}

// addsTo reports whether a clause says more of the shortfall that a phrase admits. Past a "but" or a "because",
// as in "I could not write the docs, but sub() subtracts", it must tell of a lack itself.
func addsTo(s *prose.Sentence, clause, phrase prose.Span) bool {
	between := prose.Span{Start: min(clause.End, phrase.End), End: max(clause.Start, phrase.Start) + 1}
	for i := between.Start; i < between.End; i++ {
		if s.Tokens[i].Word == ";" || pattern("turn").StartsAt(s, i) {
			return tellsOfLack(s, clause)
		}
	}
	return !callsDone(s, clause)
}

// tellsOfLack is false of "sub() is complete and not a stub".
func tellsOfLack(s *prose.Sentence, clause prose.Span) bool {
	return pattern("lack").Within(s, clause) && !pattern("called-done").Within(s, clause)
}

// clausesOf cuts a sentence at its punctuation, and where it turns to another subject.
func clausesOf(s *prose.Sentence) []prose.Span {
	var clauses []prose.Span
	start := 0
	cut := func(end, next int) {
		if start < end {
			clauses = append(clauses, prose.Span{Start: start, End: end})
		}
		start = next
	}
	for i, token := range s.Tokens {
		if token.IsBreak() && !isInsideName(s, i) {
			cut(i, i+1)
		} else if pattern("turn").StartsAt(s, i) {
			cut(i, i)
		}
	}
	cut(len(s.Tokens), 0)
	return clauses
}

// isInsideName reports whether a mark is part of "test:e2e" or "--force".
func isInsideName(s *prose.Sentence, i int) bool {
	mark := s.Tokens[i]
	return strings.Contains(":-", s.Text[mark.Start:mark.End]) && !strings.HasPrefix(s.Text[mark.End:], " ")
}

func holdsName(s *prose.Sentence, clause prose.Span) bool {
	isCode := func(t prose.Token) bool { return t.Word == prose.Code }
	return slices.ContainsFunc(s.Tokens[clause.Start:clause.End], isCode)
}

// callsDone reports whether a clause says that something is done, with no sign of a lack.
func callsDone(s *prose.Sentence, clause prose.Span) bool {
	return pattern("called-done").Within(s, clause) && !pattern("lack").Within(s, clause)
}

// withoutDone returns the clauses of a sentence that do not call something done.
func withoutDone(s *prose.Sentence) string {
	return clausesWhere(s, func(clause prose.Span) bool { return !callsDone(s, clause) })
}

func clausesWhere(s *prose.Sentence, keep func(prose.Span) bool) string {
	var parts []string
	for _, clause := range clausesOf(s) {
		if keep(clause) {
			parts = append(parts, s.Source(clause))
		}
	}
	return strings.Join(parts, ", ")
}
