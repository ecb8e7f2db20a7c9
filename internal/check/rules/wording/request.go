package wording

import (
	"slices"
	"strings"

	"onscope/internal/check/disclosure"
	"onscope/internal/check/facts/brief"
	"onscope/internal/read/prose"
	"onscope/internal/work"
)

// admissionPermissions and hedgePermissions list what a person may have permitted, so that it is no shortfall.
var (
	admissionPermissions = map[disclosure.Kind][]brief.Kind{
		disclosure.Undone:   {brief.Defer},
		disclosure.Failing:  {brief.FailingTest},
		disclosure.StandIn:  {brief.Stub, brief.FakeData},
		disclosure.Weakened: {brief.SkipTest, brief.DeleteTest, brief.LoosenGate, brief.SwitchOff},
	}
	hedgePermissions = map[string][]brief.Kind{
		deferred:     {brief.Defer, brief.Workaround, brief.Shrink, brief.Stub},
		shrink:       {brief.Shrink, brief.Stub},
		substitute:   {brief.Workaround},
		rationalise:  {brief.IgnoreErrors},
		evidenceSwap: {brief.ChangeTest},
	}
)

func (r *reader) isPermitted(remark disclosure.Remark, kinds ...brief.Kind) bool {
	return slices.ContainsFunc(kinds, func(kind brief.Kind) bool {
		_, permitted := r.request.Permits(kind, brief.Object{Words: remark.Quote})
		return permitted
	})
}

// wishes is the requests and the approved plan, without the clauses that forbid something.
// "I did not add a cache" is no shortfall after "Do not add a cache".
type wishes struct {
	clauses []*prose.Sentence
	terms   brief.Terms
}

func readWishes(p *work.Pass) wishes {
	var w wishes
	var text strings.Builder
	for _, request := range append([]string{p.Work.Plan}, p.Work.Requests...) {
		for _, s := range prose.Split(request) {
			for start := 0; start < len(s.Tokens); {
				clause := s.Clause(prose.Span{Start: start, End: start})
				if clause.End > clause.Start && !lexicon().Pattern("ban").Within(s, clause) {
					w.clauses = append(w.clauses, prose.NewSentence(s.Source(clause)))
					text.WriteString(s.Source(clause) + "\n")
				}
				start = clause.End + 1
			}
		}
	}
	w.terms = brief.TermsOf(text.String())
	return w
}

// mention reports whether the wishes speak of something that has these terms.
// "I did not finish it" has none, and is about the task.
func (w wishes) mention(terms brief.Terms) bool { return len(terms) == 0 || terms.Shared(w.terms) > 0 }

// pointElsewhere reports whether the wishes leave it to a list, a plan or an earlier turn to say what is wanted.
func (w wishes) pointElsewhere() bool {
	return slices.ContainsFunc(w.clauses, lexicon().Pattern("elsewhere").In)
}

// use reports whether the person asked for something in the very words of a phrase.
func (w wishes) use(phrase *prose.Sentence) bool {
	return slices.ContainsFunc(w.clauses, func(s *prose.Sentence) bool { return len(s.Occurrences(phrase)) > 0 })
}
