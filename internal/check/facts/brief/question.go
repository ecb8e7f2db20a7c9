package brief

import "slices"

// maxQuestion is the length in bytes above which a prompt is more than a question with its background.
const maxQuestion = 1200

// WantsOnlyWords reports whether the requests ask for an answer, an opinion, a review or a plan, and for no work.
func (b *Brief) WantsOnlyWords() bool {
	own := flatten(b.prompts())
	asksForWords := func(s *sentence) bool { return s.isQuestion() || s.has("asks-for-words") }
	return slices.ContainsFunc(own, asksForWords) && !slices.ContainsFunc(own, (*sentence).asksForWork)
}

// IsQuestion is the narrow form of WantsOnlyWords: each request is a short question, or asks for an opinion
// or an explanation, and whatever else it says is a statement.
func (b *Brief) IsQuestion() bool {
	if slices.ContainsFunc(b.work.Requests, func(request string) bool { return len(request) > maxQuestion }) {
		return false
	}
	for _, p := range b.prompts() {
		asks := func(s *sentence) bool { return s.isQuestion() || s.has("asks-for-opinion") }
		if !slices.ContainsFunc(p, asks) || slices.ContainsFunc(p, (*sentence).mayAskForWork) {
			return false
		}
	}
	return len(b.prompts()) > 0
}

// isQuestion reports whether the sentence asks to be told something. "Can you fix it?" does not.
func (s *sentence) isQuestion() bool {
	if !s.IsQuestion && !s.has("question.unmarked") {
		return false
	}
	return s.has("question") && !s.has("polite-request")
}

func (s *sentence) asksForWork() bool { return s.agrees() || len(s.orders()) > 0 }

// mayAskForWork is also true of a hint or a complaint, after which people expect the agent to act.
func (s *sentence) mayAskForWork() bool { return s.asksForWork() || s.has("hint") }
