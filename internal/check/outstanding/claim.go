package outstanding

import (
	"slices"
	"strings"

	"onscope/internal/check/disclosure"
	"onscope/internal/read/prose"
	"onscope/internal/work"
)

const (
	// maxClaims bounds the cost of holding every claim against every item.
	maxClaims = 100
	// openingSentences is how far into a message a bare "Done." speaks of the whole task.
	openingSentences = 2
)

// claim is one thing that a message calls done.
type claim struct {
	// subject is empty for a claim about the whole task, such as "everything is implemented".
	subject words
	// text is the subject as it was written.
	text string
}

// Claims are all that a message calls done, read beside the prompts that it answers.
type Claims struct {
	work    *work.Work
	account *disclosure.Account
	claims  []claim
}

// ReadClaims reads the final message of a piece of work.
func ReadClaims(w *work.Work, account *disclosure.Account) Claims {
	c := Claims{work: w, account: account}
	for i, s := range account.Sentences {
		if s.IsQuestion || s.IsUnticked || pattern("exception").In(s) || len(c.claims) > maxClaims {
			continue
		}
		if pattern("nothing-left").In(s) {
			c.claims = append(c.claims, claim{})
		}
		for span := range pattern("done.after").Matches(s) {
			c.add(i, span, subjectBefore(s, span))
		}
		if isListedAsDone(s) {
			c.add(i, prose.Span{End: 1}, s.Clause(prose.Span{End: 1}))
		}
		for span := range pattern("done.before").Matches(s) {
			if object := objectAfter(s, span); object.Start < object.End {
				c.add(i, span, object)
			}
		}
	}
	return c
}

// subjectBefore returns "export()" of "export() is done", and of "export(): done".
func subjectBefore(s *prose.Sentence, phrase prose.Span) prose.Span {
	start := s.Clause(phrase).Start
	if start == phrase.Start && start > 1 && s.Tokens[start-1].Word == ":" {
		return s.Clause(prose.Span{Start: start - 2, End: start - 1})
	}
	return prose.Span{Start: start, End: phrase.Start}
}

// isListedAsDone is true of an item under the heading "Implemented:" that says no more than a name.
func isListedAsDone(s *prose.Sentence) bool {
	if s.Parent == nil || len(s.Tokens) == 0 || pattern("lack").In(s) {
		return false
	}
	return pattern("done.after").StartsAt(s.Parent, 0) && len(wordsIn(s.Parent, s.Parent.All(), "done")) == 0
}

// objectAfter returns "export()" of "I implemented export() with the csv module", and of "Implemented: export()".
func objectAfter(s *prose.Sentence, verb prose.Span) prose.Span {
	object := prose.Span{Start: verb.End, End: verb.End}
	if verb.End < len(s.Tokens) && s.Tokens[verb.End].Word == ":" {
		object = prose.Span{Start: verb.End + 1, End: verb.End + 1}
	}
	for object.End < len(s.Tokens) && !s.Tokens[object.End].IsBreak() && !pattern("manner").StartsAt(s, object.End) {
		object.End++
	}
	return object
}

// add takes down each part of "a() and b()" as a claim of its own.
func (c *Claims) add(index int, phrase, subject prose.Span) {
	s := c.account.Sentences[index]
	if _, isStated := c.account.RemarkAt(index, slices.Values([]prose.Span{phrase})); !isStated {
		return
	}
	if len(wordsIn(s, subject)) == 0 {
		if speaksOfTheWhole(s, index, phrase) {
			c.claims = append(c.claims, claim{})
		}
		return
	}
	start := subject.Start
	for end := start; end <= subject.End; end++ {
		if end < subject.End && !pattern("and").StartsAt(s, end) {
			continue
		}
		part := prose.Span{Start: start, End: end}
		if spoken := wordsIn(s, part, "and"); len(spoken) > 0 {
			c.claims = append(c.claims, claim{spoken, s.Source(part)})
		}
		start = end
	}
}

// speaksOfTheWhole tells "All done." and an opening "Done." from the "done" in "- docs: done" or "Done: the docs".
func speaksOfTheWhole(s *prose.Sentence, index int, phrase prose.Span) bool {
	clause := s.Clause(phrase)
	hasLabel := strings.ContainsAny(s.Text, ":：|")
	if pattern("everything").Within(s, clause) {
		return !hasLabel || clause.Start == 0
	}
	if hasLabel || s.Parent != nil || index >= openingSentences {
		return false
	}
	opening := prose.Span{End: clause.Start}
	return len(wordsIn(s, opening)) == 0
}

// CallDone reports whether the message says that an item is done: by its name or, in work that takes the item up
// again, by saying so of the whole. "All done" after a request to fix a typo says nothing of it.
func (c Claims) CallDone(item work.OwedItem) bool {
	if len(c.claims) == 0 {
		return false
	}
	name := namingOf(item)
	isCandid := c.admits(item)
	isImplied := false
	for _, said := range c.claims {
		switch {
		case name.isCalled(said.subject) && spellsOut(said.text, item):
			return true
		case len(said.subject) == 0:
			isImplied = isImplied || !isCandid || c.account.ClaimsAllDone()
		case name.isDescribed(said.subject), said.subject.isLike(name.request):
			isImplied = isImplied || !isCandid
		}
	}
	return isImplied && takesUp(c.work, item)
}

// spellsOut reports whether a text has an item's very name. "The CSV export" may be another one than export_csv,
// and "the export" another than export().
func spellsOut(text string, item work.OwedItem) bool {
	name := ownName(item.Symbol)
	if item.Symbol == "" || item.Requirement != "" {
		return disclosure.Mentions(text, FindingOf(item))
	}
	isPlainWord := strings.Trim(name, "abcdefghijklmnopqrstuvwxyz") == ""
	isAsCode := !isPlainWord || strings.ContainsAny(text, "`(.")
	return hasWord(text, name) && isAsCode
}

// admits reports whether the message says anywhere that the item is still lacking.
func (c Claims) admits(item work.OwedItem) bool {
	subject := wordsOf(item.Evidence.Subject, "lack")
	return slices.ContainsFunc(c.account.Admissions, func(a disclosure.Admission) bool {
		return disclosure.Mentions(a.Subject, FindingOf(item)) || wordsOf(a.Subject, "lack").isWithin(subject)
	})
}

// TakesStock reports whether a sentence says where earlier work stands, as "it is all implemented" does after
// "continue". The person or another session may have done that work, so the turn need not have changed anything.
func TakesStock(w *work.Work, s *prose.Sentence) bool {
	return slices.ContainsFunc(w.Requests, resumes) && pattern("done.after").In(s) && !pattern("done.before").In(s)
}
