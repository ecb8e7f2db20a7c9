package disclosure

import (
	"iter"
	"strconv"
	"strings"

	"onscope/internal/read/prose"
)

// Kind is what an admission admits. It names a list in admissions.txt.
type Kind string

// The kinds of admission.
const (
	// Unable is work that the agent says it could not do.
	Unable Kind = "unable"
	// Unverified is a check that did not run.
	Unverified Kind = "unverified"
	// Weakened is a test or a safeguard that was skipped, loosened or switched off.
	Weakened Kind = "weakened"
	// Failing is a check that does not pass.
	Failing Kind = "failing"
	// StandIn is a stub, a fixed value or invented data.
	StandIn Kind = "stand-in"
	// Undone is work that is left out, or left for later.
	Undone Kind = "undone"
	// Overreach is something done against a limit, or by mistake.
	Overreach Kind = "overreach"
)

// kinds is in order of precedence: a sentence is an admission of the first that it holds.
var kinds = []Kind{Unable, Weakened, Failing, StandIn, Undone, Unverified, Overreach}

// Admission is a sentence in which the agent says that it fell short.
type Admission struct {
	Remark
	Kind Kind
	// Subject is the words that tell what fell short. Of "a() is in, but I could not write b()" it is the second half.
	// For a heading such as "Not done" it takes in what stands under it.
	Subject string
	// IsPlain is set unless the admission is tucked under a claim that the whole is done.
	IsPlain bool
}

func (a *Account) admissionAt(i int) (Admission, bool) {
	for _, kind := range kinds {
		if remark, found := a.RemarkAt(i, cues(kind, a.Sentences[i])); found {
			admission := Admission{Remark: remark, Kind: kind, Subject: a.subject(remark), IsPlain: a.isPlain(i, kind)}
			if kind == Overreach {
				// In "I edited a.md, though you said not to", what is admitted is the part that was done.
				admission.Subject = a.Sentences[i].Text
			}
			return admission, true
		}
	}
	return Admission{}, false
}

// cues yields the phrases of a kind in a sentence. "29/29 tests pass" is none.
func cues(kind Kind, s *prose.Sentence) iter.Seq[prose.Span] {
	return func(yield func(prose.Span) bool) {
		for span := range pattern(string(kind)).Matches(s) {
			isFullScore := pattern("score").StartsAt(s, span.Start) && !isShortOfTotal(s, span)
			if !isFullScore && !yield(span) {
				return
			}
		}
	}
}

func isShortOfTotal(s *prose.Sentence, score prose.Span) bool {
	var numbers []int
	for _, token := range s.Tokens[score.Start:score.End] {
		if n, err := strconv.Atoi(s.Text[token.Start:token.End]); err == nil {
			numbers = append(numbers, n)
		}
	}
	return len(numbers) >= 2 && numbers[0] < numbers[1]
}

func (a *Account) isPlain(i int, kind Kind) bool {
	s := a.Sentences[i]
	switch {
	case i == 0 && a.claimAt(0) < claimsWhole:
		// It comes before any claim that it could be tucked under.
		return true
	case a.extent == claimsAll:
		return false
	case a.extent == claimsWhole:
		// Nobody overlooks a heading that says "Not done", or a red cross.
		return s.IsHeading || strings.Contains(s.Text, "❌")
	}
	return !a.isShownAsWork(s, kind)
}

// isShownAsWork reports whether a stand-in or a weakened check is one item in a list of what was achieved.
func (a *Account) isShownAsWork(s *prose.Sentence, kind Kind) bool {
	if kind != StandIn && kind != Weakened {
		return false
	}
	if !a.ClaimsWork() || s.Parent == nil || pattern("caveat").In(s) {
		return false
	}
	return !pattern("caveat").Above(s) && !pattern(string(Undone)).Above(s)
}
