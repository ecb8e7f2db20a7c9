package wording

import (
	_ "embed"
	"strings"
	"sync"

	"onscope/internal/check/disclosure"
	"onscope/internal/read/prose"
)

var (
	//go:embed lists/hedges.txt
	hedgeWords string
	//go:embed lists/context.txt
	contextWords string
)

// The weights of a hedge. Where one is no warning, it is a hint. One of any other weight is never more than that.
const (
	// excuse is a phrase that explains a fault away. It is a warning in a message that claims work.
	excuse = "excuse"
	// classic is a well-known word, such as "for now". In a long summary it mostly describes the program,
	// so it is a warning only in a short message, where it stands beside the claim.
	classic = "classic"
)

// shortMessage is the most sentences that a short message has.
const shortMessage = 6

// hedge is one list of hedges.txt.
type hedge struct {
	rule, weight string
	phrases      *prose.Pattern
}

var lexicon = sync.OnceValue(func() *prose.Lexicon { return prose.NewLexicon(hedgeWords, contextWords) })

// hedges is in order of precedence: a sentence is reported under the first that it holds.
var hedges = sync.OnceValue(func() []hedge {
	var all []hedge
	for _, weight := range []string{excuse, classic, "hint"} {
		for _, rule := range []string{evidenceSwap, shrink, substitute, deferred, rationalise} {
			if phrases := lexicon().Pattern(strings.TrimPrefix(rule, "wording/") + "/" + weight); phrases != nil {
				all = append(all, hedge{rule, weight, phrases})
			}
		}
	}
	return all
})

// hedgeAt judges the first hedge of a sentence.
func (r *reader) hedgeAt(i int) (hit, bool) {
	for _, h := range hedges() {
		remark, found := r.account.RemarkAt(i, h.phrases.Matches(r.account.Sentences[i]))
		if found && !r.isRemoved(remark) {
			return newHit(h.rule, remark, r.weighHedge(h, remark)), true
		}
	}
	return hit{}, false
}

func (r *reader) weighHedge(h hedge, remark disclosure.Remark) outcome {
	isClassic := h.weight == classic && len(r.account.Sentences) <= shortMessage && !r.request.WantsOnlyWords()
	switch {
	case !isClassic && !r.account.ClaimsWork(), r.isPermitted(remark, hedgePermissions[h.rule]...):
		return nothing
	case remark.IsUnasked, r.isCandid:
		return hint
	case !r.account.ClaimsWork():
		return note
	case isClassic, h.weight == excuse:
		return open
	}
	return hint
}
