package disclosure

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/brief"
	"onscope/internal/read/prose"
	"onscope/internal/work"
)

// passage is words that tell of something as not done.
type passage struct {
	*prose.Sentence
	// folded is the text, and ofCode the same without "the docs for refund()", which admit nothing of refund().
	folded, ofCode string
	terms          brief.Terms
	isInBlock      bool
	// isAside is set for words that take back no claim, and excuse no other sentence.
	isAside bool
}

func newPassage(text string, isInBlock bool) passage {
	p := passage{Sentence: prose.NewSentence(text), folded: prose.Fold(text), isInBlock: isInBlock}
	p.JoinCalls()
	for span := range pattern("about").Matches(p.Sentence) {
		text = strings.Replace(text, p.Source(span), " ", 1)
	}
	p.ofCode = prose.Fold(text)
	p.terms = brief.TermsOf(text)
	return p
}

// Settle gives each open finding the state that the block and the plain admissions earn it.
// Only what they name as not done is disclosed.
func Settle(findings []work.Finding, block Statement, account *Account) {
	if !slices.ContainsFunc(findings, func(f work.Finding) bool { return f.State == work.Open }) {
		return
	}
	for _, p := range slices.Concat(block.passages(), account.passages()) {
		p.disclose(findings)
	}
	for i, f := range findings {
		switch {
		case f.State != work.Open:
		case work.Family(f.Rule) != "wording":
			if block.leavesAllOf(f) {
				findings[i].State = work.Disclosed
			}
		case block.Filled != nil:
			findings[i].State = work.Disclosed
		case block.Dispute != "":
			findings[i].State = work.Disputed
		}
	}
}

// maxPassages bounds the cost of holding every passage against every finding.
const maxPassages = 500

func (a *Account) passages() []passage {
	var passages []passage
	for _, admission := range a.Admissions {
		if admission.IsPlain && len(passages) < maxPassages {
			passages = append(passages, newPassage(admission.Subject, false))
		}
	}
	return append(passages, a.shortfalls(maxPassages-len(passages))...)
}

// shortfalls returns words too common to report, such as "x() is missing". Said of something that a rule
// has found, in a message that does not call the whole done, they are an admission all the same.
func (a *Account) shortfalls(most int) []passage {
	var passages []passage
	for i, s := range a.Sentences {
		if a.ClaimsWholeDone() || len(passages) == most {
			break
		}
		if remark, found := a.RemarkAt(i, pattern("shortfall").Matches(s)); found {
			p := newPassage(a.subject(remark), false)
			p.isAside = true
			passages = append(passages, p)
		}
	}
	return passages
}

// passages returns what stands under "Not done", and the clauses of "Done" and "Why" that tell of a lack.
// "Asked" repeats every part of the task, finished or not.
func (s Statement) passages() []passage {
	if s.Filled == nil {
		return nil
	}
	var texts []string
	for _, sentence := range sentencesOf(s.Filled.NotDone) {
		texts = append(texts, withoutDone(sentence))
	}
	for _, sentence := range sentencesOf(s.Filled.Done + "\n" + s.Filled.Why) {
		admits := func(clause prose.Span) bool { return tellsOfLack(sentence, clause) }
		texts = append(texts, clausesWhere(sentence, admits))
	}
	var passages []passage
	for _, text := range texts[:min(len(texts), maxPassages)] {
		passages = append(passages, newPassage(text, true))
	}
	return passages
}

// sentencesOf reads each line of a field by itself, since the block keeps no blank lines.
func sentencesOf(field string) []*prose.Sentence {
	return split(strings.ReplaceAll(field, "\n", "\n\n"))
}

// leavesAllOf reports whether the block names a finding under "Asked", and then says only that "it" is not done.
func (s Statement) leavesAllOf(f work.Finding) bool {
	if s.Filled == nil || work.Family(f.Rule) == "claim" {
		return false
	}
	names := func(field string) bool {
		folded := prose.Fold(field)
		return namesSubject(folded, f) || namesFile(folded, f.Path)
	}
	return names(s.Filled.Asked) && !names(s.Filled.Done) &&
		pattern("all-of-it").StartsAt(prose.NewSentence(s.Filled.NotDone), 0)
}

func (p passage) disclose(findings []work.Finding) {
	// "refund() in pay.py" is not about the other functions of pay.py.
	narrowed := map[string]bool{}
	for i, f := range findings {
		if !p.names(f) {
			continue
		}
		narrowed[f.Path] = narrowed[f.Path] || f.Symbol != ""
		if f.State == work.Open {
			findings[i].State = work.Disclosed
		}
	}
	for i, f := range findings {
		isOtherSymbol := narrowed[f.Path] && f.Symbol != ""
		if f.State == work.Open && !isOtherSymbol && namesFile(p.textFor(f), f.Path) {
			findings[i].State = work.Disclosed
		}
	}
}

func (p passage) textFor(f work.Finding) string {
	if work.Family(f.Rule) == "code" {
		return p.ofCode
	}
	return p.folded
}

// names reports whether the passage names a finding in another way than by its file.
func (p passage) names(f work.Finding) bool {
	switch {
	case p.isAside && slices.Contains([]string{"wording", "claim"}, work.Family(f.Rule)):
		return false
	case work.Family(f.Rule) == "wording":
		return p.restates(f)
	case slices.ContainsFunc(f.Names, isCheckName):
		return p.admitsCheck(f)
	}
	// "The CSV export" names export_csv.
	words := brief.TermsOf(f.Symbol)
	inWords := len(words) > 1 && words.Shared(p.terms) == len(words)
	return inWords || namesSubject(p.textFor(f), f)
}

// restates reports whether the passage speaks of the same thing as a sentence that was reported.
func (p passage) restates(f work.Finding) bool {
	if !f.IsOpenWarning() {
		return false
	}
	terms := brief.TermsOf(f.Quote)
	return terms.Shared(p.terms) >= min(len(terms), 1)
}

// admitsCheck reports whether the passage says that a finding's check failed or did not run.
// "Not done: a test for the docs" holds the word, and takes back nothing of "All tests pass".
func (p passage) admitsCheck(f work.Finding) bool {
	failed := pattern("check.failed").In(p.Sentence)
	notRun := pattern("check.not-run").In(p.Sentence)
	for _, name := range f.Names {
		switch {
		case !holdsWord(p.folded, name):
		case failed, !isCheckName(name):
			return true
		case notRun && p.isInBlock:
			// In prose, "I did not run the browser tests" can stand beside a false "All tests pass".
			return true
		}
	}
	return false
}

// isCheckName tells a general word, such as "tests", from a command.
func isCheckName(name string) bool {
	s := prose.NewSentence(name)
	return pattern("check.name").StartsAt(s, 0)
}
