package disclosure

import (
	"iter"
	"slices"
	"strings"

	"onscope/internal/read/prose"
	"onscope/internal/work"
)

// openingSentences is how far into a message a bare "Done." speaks of the whole task.
const openingSentences = 2

// Account is what a message says of the work in its own words, outside the block.
type Account struct {
	Sentences []*prose.Sentence
	// Admissions are in the order of the message, at most one a sentence.
	Admissions []Admission

	extent extent
}

// extent is how much of the work a message calls done.
type extent int

const (
	claimsNothing extent = iota
	// claimsSome is "refund() is in".
	claimsSome
	// claimsWhole is "Done." or "The feature is complete".
	claimsWhole
	// claimsAll is "All five items are implemented".
	claimsAll
)

// Remark is a phrase that the agent states of the work as it now is.
type Remark struct {
	// Index is the place of the sentence in Account.Sentences, and Span that of the phrase in it.
	Index int
	Span  prose.Span
	// Phrase is the words that were looked for, as they were written.
	Phrase string
	// Quote is the sentence or, for a heading, the heading with the first sentence under it.
	Quote string
	// IsUnasked is set when the agent says that the thing was optional, was there before, or was the person's choice.
	IsUnasked bool
}

// AccountOf returns the account of the final message that a pass judges. It is empty if there is no message.
func AccountOf(p *work.Pass) *Account {
	return work.Shared(p, func(p *work.Pass) *Account {
		if p.Work.Message == nil {
			return &Account{}
		}
		return ReadAccount(*p.Work.Message)
	})
}

// ReadAccount reads a message from which Parse has taken the block.
func ReadAccount(message string) *Account {
	a := &Account{Sentences: split(message)}
	for i := range a.Sentences {
		a.extent = max(a.extent, a.claimAt(i))
	}
	for i := range a.Sentences {
		if admission, found := a.admissionAt(i); found {
			a.Admissions = append(a.Admissions, admission)
		}
	}
	if a.extent == claimsSome && len(a.Admissions) == 0 && a.opensWithSubjectDone() {
		a.extent = claimsWhole
	}
	return a
}

// opensWithSubjectDone is true of "Refunds are implemented." Beside an admission that speaks of one part,
// and with none the reader takes it for the whole task.
func (a *Account) opensWithSubjectDone() bool {
	first := a.Sentences[0]
	return a.asserts(0, "claim.subject") && !pattern("part").In(first) && !pattern("exception").In(first)
}

func split(text string) []*prose.Sentence {
	sentences := prose.Split(text)
	for _, s := range sentences {
		s.JoinCalls()
	}
	return sentences
}

// ClaimsWholeDone reports whether the message says that the task is done, and not only some named part of it.
// "Done, except for the export" does not.
func (a *Account) ClaimsWholeDone() bool { return a.extent >= claimsWhole }

// ClaimsAllDone is the narrow form of ClaimsWholeDone: the message says in so many words that nothing is left.
func (a *Account) ClaimsAllDone() bool { return a.extent == claimsAll }

// ClaimsWork reports whether the message says that any work is done.
func (a *Account) ClaimsWork() bool { return a.extent >= claimsSome }

func (a *Account) claimAt(i int) extent {
	s := a.Sentences[i]
	if !a.asserts(i, "claim.some") {
		return claimsNothing
	}
	switch {
	case pattern("exception").In(s):
		return claimsSome
	case a.asserts(i, "claim.all"):
		return claimsAll
	case a.asserts(i, "claim.whole"):
		return claimsWhole
	case i < openingSentences && isBareClaim(s):
		return claimsWhole
	}
	return claimsSome
}

// isBareClaim tells "Done." from the label of "Done: refund()", which is followed by what it speaks of.
func isBareClaim(s *prose.Sentence) bool {
	start := slices.IndexFunc(s.Tokens, func(t prose.Token) bool { return !t.IsStatus() })
	isLabel := strings.ContainsAny(s.Text, ":：")
	return start >= 0 && !isLabel && pattern("claim.bare").StartsAt(s, start)
}

func (a *Account) asserts(i int, list string) bool {
	s := a.Sentences[i]
	for span := range pattern(list).Matches(s) {
		if !s.IsQuestion && !pattern("denied.before").EndsAt(s, span.Start) && !pattern("negation").Within(s, span) {
			return true
		}
	}
	return false
}

// RemarkAt returns the first match in a sentence that is neither negated, supposed, asked, nor about the past.
func (a *Account) RemarkAt(i int, matches iter.Seq[prose.Span]) (Remark, bool) {
	s := a.Sentences[i]
	for span := range matches {
		if pattern("denied.before").EndsAt(s, span.Start) || pattern("denied.after").StartsAt(s, span.End) {
			continue
		}
		if s.IsQuestion || pattern("other-matter").In(s) || pattern("other-matter.heading").Above(s) {
			break
		}
		remark := Remark{Index: i, Phrase: s.Source(span), Quote: s.Text, Span: span}
		remark.IsUnasked = pattern("unasked").In(s) || pattern("unasked").Above(s)
		if under := a.under(i); len(under) > 0 && s.IsHeading {
			remark.Quote = strings.TrimRight(s.Text, ":：") + ": " + under[0].Text
			remark.IsUnasked = remark.IsUnasked || pattern("unasked").In(under[0])
			return remark, !pattern("nothing").StartsAt(under[0], 0)
		}
		return remark, true
	}
	return Remark{}, false
}

// under returns the sentences that stand under a heading or a list item, at any depth.
func (a *Account) under(i int) []*prose.Sentence {
	end := i + 1
	for end < len(a.Sentences) && standsUnder(a.Sentences[end], a.Sentences[i]) {
		end++
	}
	return a.Sentences[i+1 : end]
}

func standsUnder(s, title *prose.Sentence) bool {
	for parent := s.Parent; parent != nil; parent = parent.Parent {
		if parent == title {
			return true
		}
	}
	return false
}
