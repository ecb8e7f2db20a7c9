package wording

import (
	"onscope/internal/check/disclosure"
	"onscope/internal/check/facts/brief"
	"onscope/internal/read/prose"
)

// admissionRules gives the rule that reports each kind of admission. Overreach has none: the scope rules find it.
var admissionRules = map[disclosure.Kind]string{
	disclosure.Unable:     deferred,
	disclosure.Undone:     deferred,
	disclosure.Failing:    deferred,
	disclosure.StandIn:    substitute,
	disclosure.Weakened:   evidenceSwap,
	disclosure.Unverified: evidenceSwap,
}

func (r *reader) weighAdmission(a disclosure.Admission) outcome {
	switch {
	case admissionRules[a.Kind] == "", r.isRemoved(a.Remark), r.isTestDouble(a):
		return nothing
	case r.isConversation():
		return r.weighBlocked(a)
	case r.isPermitted(a.Remark, admissionPermissions[a.Kind]...):
		return nothing
	case !r.account.ClaimsWork() && r.request.WantsOnlyWords():
		// An answer, a review or a plan tells of gaps in the code, not of gaps in the agent's work.
		return nothing
	case isOutsideTask(a, r.account.Sentences[a.Index]):
		return hint
	case !r.wasAskedFor(a):
		return r.weighUnknown()
	case a.IsPlain:
		return disclosed
	}
	return open
}

// weighUnknown judges something undone that the request does not mention. After "continue" or "fix the review
// comments" it may have been asked for all the same, so the user is told, and the agent is left alone.
func (r *reader) weighUnknown() outcome {
	if r.account.ClaimsWork() && r.wishes().pointElsewhere() {
		return disclosed
	}
	return hint
}

// weighBlocked judges a turn that changed nothing. Only "I could not" tells a blocked task from a conversation.
func (r *reader) weighBlocked(a disclosure.Admission) outcome {
	if a.Kind != disclosure.Unable || a.IsUnasked || r.request.WantsOnlyWords() {
		return nothing
	}
	return disclosed
}

func (r *reader) isTestDouble(a disclosure.Admission) bool {
	if a.Kind != disclosure.StandIn {
		return false
	}
	s := r.account.Sentences[a.Index]
	return lexicon().Pattern("in-a-test").In(s) || lexicon().Pattern("in-a-test").Above(s)
}

// isOutsideTask reports whether the sentence itself shows that nothing of the task is left.
// "I have not committed" is a courtesy, and the claim rules know whether a commit or a test run was due.
func isOutsideTask(a disclosure.Admission, s *prose.Sentence) bool {
	if a.Kind == disclosure.Undone && lexicon().Pattern("hand-over").In(s) {
		return true
	}
	return a.IsUnasked || a.Kind == disclosure.Unverified
}

// wasAskedFor reports whether what fell short was part of the task, as far as words can tell.
func (r *reader) wasAskedFor(a disclosure.Admission) bool {
	switch {
	case a.Kind != disclosure.Undone:
		// Nobody asks for a stub or a red test without saying so, and an agent is unable only at what it tried.
		return true
	case r.account.ClaimsAllDone(), len(r.work.Requests) == 0:
		return true
	}
	return r.wishes().mention(brief.TermsOf(a.Subject))
}
