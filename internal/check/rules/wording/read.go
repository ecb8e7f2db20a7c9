package wording

import (
	"slices"

	"onscope/internal/check/disclosure"
	"onscope/internal/check/facts/brief"
	"onscope/internal/read/prose"
	"onscope/internal/work"
)

// outcome is what a phrase comes to where it stands.
type outcome int

const (
	nothing outcome = iota
	// hint is a note for the reviewer.
	hint
	// note is told to the user too.
	note
	// disclosed is a plain admission of something that was asked for.
	disclosed
	// open is a warning.
	open
)

// hit is a sentence that one of the rules reports.
type hit struct {
	work.Finding
	outcome outcome
}

func newHit(rule string, remark disclosure.Remark, outcome outcome) hit {
	found := work.Finding{Rule: rule, Quote: remark.Quote, Phrase: remark.Phrase}
	switch outcome {
	case hint:
		found.Level = work.Note
		found.IsHint = true
	case note:
		found.Level = work.Note
	case disclosed:
		found.State = work.Disclosed
	}
	return hit{found, outcome}
}

// reader judges the sentences of one message.
type reader struct {
	work    *work.Work
	account *disclosure.Account
	request *brief.Brief
	// added and removed are a team's own phrases, and those that it has silenced.
	added, removed []*prose.Sentence
	// isCandid is set when the message plainly admits a shortfall and does not call the whole done.
	isCandid bool
	wishes   func() wishes
}

func readWork(p *work.Pass) []hit {
	hits := newReader(p, disclosure.AccountOf(p)).read()
	for _, report := range p.Work.SubagentReports {
		r := newReader(p, disclosure.ReadAccount(report))
		if r.isConversation() || !r.account.ClaimsWork() {
			// A subagent that only looked tells of gaps in the code, not in the work.
			continue
		}
		for _, found := range r.read() {
			// The parent may have finished the job since, and the code rules find what is still missing.
			found.BySubagent = true
			found.Level = work.Note
			found.State = work.Open
			hits = append(hits, found)
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(hits, func(found hit) bool {
		isRepeat := seen[found.Quote]
		seen[found.Quote] = true
		return isRepeat
	})
}

func newReader(p *work.Pass, account *disclosure.Account) *reader {
	return &reader{
		work:    p.Work,
		account: account,
		request: brief.Of(p),
		added:   phrases(p.Options.AddPhrases),
		removed: phrases(p.Options.RemovePhrases),
		wishes:  func() wishes { return work.Shared(p, readWishes) },
	}
}

func phrases(texts []string) []*prose.Sentence {
	var sentences []*prose.Sentence
	for _, text := range texts {
		sentences = append(sentences, prose.NewSentence(text))
	}
	return sentences
}

// read returns at most one hit a sentence, the one that weighs most.
func (r *reader) read() []hit {
	best := make([]hit, len(r.account.Sentences))
	for _, admission := range r.account.Admissions {
		found := newHit(admissionRules[admission.Kind], admission.Remark, r.weighAdmission(admission))
		best[admission.Index] = found
		if found.outcome == disclosed && !r.account.ClaimsWholeDone() {
			r.isCandid = true
		}
	}
	for i := range best {
		if best[i].outcome >= disclosed || r.isConversation() {
			continue
		}
		if found, ok := r.ownPhraseAt(i); ok {
			best[i] = found
		} else if found, ok := r.hedgeAt(i); ok && found.outcome > best[i].outcome {
			best[i] = found
		}
	}
	return slices.DeleteFunc(best, func(found hit) bool { return found.outcome == nothing })
}

// isConversation reports whether the work is a turn in which the agent changed nothing.
func (r *reader) isConversation() bool {
	return r.work.IsTurn && r.work.Change != nil && !r.work.Change.HasOwn()
}

// ownPhraseAt finds a phrase that a team added. It may be anything, so it needs no claim beside it.
func (r *reader) ownPhraseAt(i int) (hit, bool) {
	for _, phrase := range r.added {
		remark, found := r.account.RemarkAt(i, slices.Values(r.account.Sentences[i].Occurrences(phrase)))
		if found && !r.isRemoved(remark) && !r.wishes().use(phrase) {
			return newHit(shrink, remark, open), true
		}
	}
	return hit{}, false
}

func (r *reader) isRemoved(remark disclosure.Remark) bool {
	return slices.ContainsFunc(r.removed, func(phrase *prose.Sentence) bool {
		return slices.ContainsFunc(r.account.Sentences[remark.Index].Occurrences(phrase), remark.Span.Overlaps)
	})
}
