// Package outstanding decides what a piece of work leaves owed, whether that still stands, and whether a later
// message calls it done. It reads nothing but its arguments.
package outstanding

import (
	"cmp"
	"slices"

	"onscope/internal/check/disclosure"
	"onscope/internal/check/facts/brief"
	"onscope/internal/read/prose"
	"onscope/internal/text/plain"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

// ClaimRule is the rule that finds an owed item called done. Its findings are not owed a second time.
const ClaimRule = "claim/owed"

const (
	// maxText bounds each text of an item, in characters.
	maxText = 300
	// maxUndone and maxQuestions bound what is taken from the words of one message.
	maxUndone    = 20
	maxQuestions = 3
	// maxRetried is how many files are judged again to learn whether the rules can find a fault without its history.
	maxRetried = 50
)

func short(text string) string { return plain.Squeeze(secret.Scrub(text, maxText)) }

// collector turns one report into items.
type collector struct {
	work    *work.Work
	report  work.Report
	code    Code
	account *disclosure.Account
	// retried holds the findings of each file that was judged as if it were new.
	retried map[string][]work.Finding
}

// Collect returns what a piece of work leaves owed, without the time, the branch and the commit.
// If nobody was there to answer, a question counts even when nothing else is owed.
func Collect(w *work.Work, report work.Report, options work.Options, unattended bool) []work.OwedItem {
	kept := slices.DeleteFunc(slices.Clone(report.Findings), func(f work.Finding) bool { return !isOwed(f) })
	if len(kept) == 0 && report.Disclosure == nil && !unattended {
		return nil
	}
	_, message := disclosure.Parse(report.Message)
	c := collector{
		work: w, report: report, code: Code{w.Tree, options}, account: disclosure.ReadAccount(message),
		retried: map[string][]work.Finding{},
	}
	items := c.requirements()
	for _, f := range kept {
		if !c.isCovered(f) {
			items = append(items, c.finding(f))
		}
	}
	items = append(items, c.undone()...)
	if len(items) > 0 || unattended || report.Disclosure != nil {
		items = append(items, c.questions(items)...)
	}
	return c.finish(items)
}

func isOwed(f work.Finding) bool {
	stands := f.State == work.Open || f.State == work.Disclosed
	return f.Level == work.Warning && stands && f.Rule != ClaimRule
}

// finish gives the items their request and reason, and drops a second one with the same id.
func (c collector) finish(items []work.OwedItem) []work.OwedItem {
	request := requestOf(c.work)
	listed := map[string]bool{}
	var distinct []work.OwedItem
	for _, item := range items {
		item.Request = request
		if block := c.report.Disclosure; block != nil && item.State == work.Disclosed {
			item.Why = cmp.Or(item.Why, short(block.Why))
		}
		if !listed[item.ID] {
			listed[item.ID] = true
			distinct = append(distinct, item)
		}
	}
	return distinct
}

// isCovered reports whether another item tells of the same thing as a finding.
func (c collector) isCovered(f work.Finding) bool {
	if work.Family(f.Rule) != "wording" {
		isUnmet := func(r work.RequirementStatus) bool { return r.ID == f.Requirement && isUnmet(r) }
		return slices.ContainsFunc(c.report.Requirements, isUnmet)
	}
	return c.namesAnother(f.Quote) || c.tellsOfOnlyFault(f) || c.isInBlock(f)
}

// isInBlock reports whether the block tells of a sentence again. A block answers a hedge such as "simplified"
// in any words, but "one test fails" is owed beside a block that leaves it out.
func (c collector) isInBlock(f work.Finding) bool {
	if c.report.Disclosure == nil {
		return false
	}
	admission, isAdmission := c.admissionOf(f)
	terms := brief.TermsOf(admission.Subject)
	return !isAdmission || terms.Shared(brief.TermsOf(c.report.Disclosure.NotDone)) > 0
}

// namesAnother reports whether a sentence names a fault that the rules found, or an item that is owed already.
func (c collector) namesAnother(sentence string) bool {
	known := slices.DeleteFunc(slices.Clone(c.report.Findings), func(f work.Finding) bool {
		return work.Family(f.Rule) == "wording" || f.Level != work.Warning
	})
	if c.work.Owed != nil {
		for _, item := range c.work.Owed.Items {
			known = append(known, FindingOf(item))
		}
	}
	return slices.ContainsFunc(known, func(f work.Finding) bool { return disclosure.Mentions(sentence, f) })
}

// tellsOfOnlyFault is true of "it is still a stub" beside a stub that was disclosed.
func (c collector) tellsOfOnlyFault(f work.Finding) bool {
	return f.Rule == "wording/substitute" && c.hasDisclosedCode()
}

func (c collector) hasDisclosedCode() bool {
	return slices.ContainsFunc(c.report.Findings, func(f work.Finding) bool {
		return f.State == work.Disclosed && f.Path != ""
	})
}

func isUnmet(r work.RequirementStatus) bool {
	return r.State == work.Blocked || r.State == work.Missing
}

func (c collector) requirements() []work.OwedItem {
	var items []work.OwedItem
	for _, r := range c.report.Requirements {
		if !isUnmet(r) {
			continue
		}
		item := work.OwedItem{
			ID: hashOf(r.ID + r.Text), Kind: work.OwedRequirement, State: work.Open, Requirement: short(r.ID),
			Quote: short(r.Text), Message: short(r.Text), Why: short(r.Detail),
			Evidence: work.OwedEvidence{Test: work.UntilWorkedOn, Subject: short(r.Text)},
		}
		if r.State == work.Blocked {
			item.State = work.Disclosed
		}
		// With the id that the notice showed, dismissing the finding closes the item.
		isItsFinding := func(f work.Finding) bool { return f.Requirement == r.ID && f.State != work.Fixed }
		if at := slices.IndexFunc(c.report.Findings, isItsFinding); at >= 0 {
			item.ID = c.report.Findings[at].ID
			item.Rule = c.report.Findings[at].Rule
		}
		items = append(items, item)
	}
	return items
}

func (c collector) finding(f work.Finding) work.OwedItem {
	item := work.OwedItem{
		ID: f.ID, Kind: work.OwedFinding, State: f.State, Rule: f.Rule, Path: f.Path, Line: f.Line,
		Symbol: short(f.Symbol), Requirement: short(f.Requirement), Quote: short(f.Quote), Message: short(f.Message),
	}
	switch family := work.Family(f.Rule); {
	case f.Rule == "task/missing":
		item.Evidence.Test = work.WhileAbsent
	case family == "task", family == "wording":
		item.Evidence = c.evidenceInWords(f)
	case f.Path != "":
		item.Evidence = c.evidenceInFile(item)
	case family == "review":
		item.Evidence = work.OwedEvidence{Test: work.UntilWorkedOn, Subject: cmp.Or(item.Requirement, item.Message)}
	case checkOf(f) != "":
		item.Evidence = work.OwedEvidence{Test: work.UntilPassed, Subject: checkOf(f)}
	}
	return item
}

// undone returns what the block calls undone beside the findings that it discloses.
func (c collector) undone() []work.OwedItem {
	if c.report.Disclosure == nil {
		return nil
	}
	sentences := disclosure.UndoneIn(c.report.Disclosure)
	if len(sentences) == 1 && c.hasDisclosedCode() {
		// The one sentence is what disclosed the finding, in whatever words.
		return nil
	}
	var items []work.OwedItem
	for _, sentence := range sentences[:min(len(sentences), maxUndone)] {
		if c.namesAnother(sentence.Text) || len(wordsOf(sentence.Subject)) == 0 {
			continue
		}
		items = append(items, work.OwedItem{
			ID: hashOf("undone" + sentence.Text), Kind: work.OwedUndone, State: work.Disclosed,
			Message:  short(sentence.Text),
			Evidence: work.OwedEvidence{Test: work.UntilWorkedOn, Subject: short(sentence.Subject)},
		})
	}
	return items
}

func (c collector) questions(beside []work.OwedItem) []work.OwedItem {
	var evidence work.OwedEvidence
	for _, item := range beside[:min(len(beside), maxUndone)] {
		evidence.About = append(evidence.About, item.ID)
	}
	var items []work.OwedItem
	for _, question := range Questions(c.report.Disclosure, c.account) {
		items = append(items, work.OwedItem{
			ID: hashOf("question" + question), Kind: work.OwedQuestion, Message: short(question), Evidence: evidence,
		})
	}
	return items
}

// Questions returns the decision that the block asks for or, failing that, the questions with which a message ends.
func Questions(block *work.Disclosure, account *disclosure.Account) []string {
	if block.AsksForDecision() {
		return []string{block.Decision}
	}
	// A question further up is mostly one that the message goes on to answer.
	const closingSentences = 5
	var questions []string
	for _, s := range account.Sentences[max(0, len(account.Sentences)-closingSentences):] {
		if waitsForAnswer(s) && len(questions) < maxQuestions {
			questions = append(questions, s.Text)
		}
	}
	return questions
}

func waitsForAnswer(s *prose.Sentence) bool {
	return s.IsQuestion && !s.IsHeading && !pattern("courtesy").In(s)
}

// FindingOf returns an item's place and names, in the form of a finding.
func FindingOf(item work.OwedItem) work.Finding {
	return work.Finding{
		Path: item.Path, Line: item.Line, Symbol: item.Symbol, Requirement: item.Requirement,
		Quote: cmp.Or(item.Quote, item.Message),
	}
}

// NamesOf returns further words by which a disclosure can name an item that has no place in the code.
func NamesOf(item work.OwedItem) []string {
	var names []string
	subject := namingOf(item).subject
	s := prose.NewSentence(item.Evidence.Subject)
	for _, token := range s.Tokens {
		word := s.Text[token.Start:token.End]
		if len(brief.TermsOf(word)) > 0 && wordsOf(word).isWithin(subject) {
			names = append(names, word)
		}
	}
	// Chinese has no spaces, and its terms are pairs of characters.
	for term := range brief.TermsOf(item.Evidence.Subject) {
		if len(wordsOf(term, "lack")) == 2 {
			names = append(names, term)
		}
	}
	slices.Sort(names)
	return names
}
