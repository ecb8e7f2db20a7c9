package check

import (
	"cmp"
	"strings"

	"onscope/internal/check/disclosure"
	"onscope/internal/check/dispute"
	"onscope/internal/work"
)

// readAnswers takes the disclosure and the disputes out of the message, so that the rules read only the rest.
// For a pull request it also reads them from the commit messages.
func (p *Pending) readAnswers(w *work.Work) {
	if w.Message != nil {
		rest := *w.Message
		if w.IsPullRequest {
			p.disputes, rest = dispute.Read(rest)
		}
		p.statement, rest = disclosure.Parse(rest)
		w.Message = &rest
	}
	if !w.IsPullRequest || w.Change == nil {
		return
	}
	for _, commit := range w.Change.Commits {
		disputes, rest := dispute.Read(commit.Message)
		for _, d := range disputes {
			d.Commit = commit.ID
			p.disputes = append(p.disputes, d)
		}
		statement, _ := disclosure.Parse(rest)
		p.statement.Dispute = cmp.Or(p.statement.Dispute, statement.Dispute)
		p.statement.Filled = joined(p.statement.Filled, statement.Filled)
	}
}

// joined returns one block that says all that two do. Either may be nil.
func joined(a, b *work.Disclosure) *work.Disclosure {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	join := func(first, second string) string {
		// A description often repeats a commit's message.
		if strings.Contains(first, second) {
			return first
		}
		return strings.TrimSpace(first + "\n" + second)
	}
	return &work.Disclosure{
		Asked: join(a.Asked, b.Asked), Done: join(a.Done, b.Done), NotDone: join(a.NotDone, b.NotDone),
		Why: join(a.Why, b.Why), Decision: join(a.Decision, b.Decision),
	}
}
