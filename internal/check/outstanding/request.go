package outstanding

import (
	"slices"

	"onscope/internal/read/prose"
	"onscope/internal/text/plain"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

const (
	// maxRequest is as much of a prompt as it takes to recognise it, in characters.
	maxRequest = 200
	// maxPrompt is as much of a prompt as is read for words that take up earlier work.
	maxPrompt = 2000
)

// requestOf returns the prompt that a piece of work is for. After "continue", that is an earlier one.
func requestOf(w *work.Work) string {
	earlier := slices.Clone(w.EarlierRequests)
	slices.Reverse(earlier)
	prompts := slices.Concat(w.Requests, earlier)
	for _, prompt := range prompts {
		if len(wordsOf(quoteOfPrompt(prompt), "resume")) > 0 {
			return quoteOfPrompt(prompt)
		}
	}
	if len(prompts) == 0 {
		return ""
	}
	return quoteOfPrompt(prompts[0])
}

func quoteOfPrompt(prompt string) string { return plain.Squeeze(secret.Scrub(prompt, maxRequest)) }

// takesUp reports whether a piece of work goes on with an item. "Continue" goes on with the session's last subject
// or, in a session that has had none, with what is owed.
func takesUp(w *work.Work, item work.OwedItem) bool {
	name := namingOf(item)
	if slices.ContainsFunc(w.Requests, name.isAskedFor) {
		return true
	}
	if !slices.ContainsFunc(w.Requests, resumes) {
		return false
	}
	for _, prompt := range slices.Backward(w.EarlierRequests) {
		if name.isAskedFor(prompt) {
			return true
		}
		if !resumes(prompt) {
			return false
		}
	}
	return true
}

// isAskedFor reports whether a prompt repeats the item's request, or asks for the item itself.
// "Write the docs for export()" does neither.
func (n naming) isAskedFor(prompt string) bool {
	if wordsOf(quoteOfPrompt(prompt), "make").isLike(n.request) {
		return true
	}
	for _, s := range prose.Split(plain.Clip(prompt, maxPrompt)) {
		s.JoinCalls()
		for verb := range pattern("make").Matches(s) {
			if n.isObjectOf(s, verb) {
				return true
			}
		}
	}
	return false
}

// isObjectOf is true of "Implement export() with two columns" and of "Continue with the export".
func (n naming) isObjectOf(s *prose.Sentence, verb prose.Span) bool {
	clause := s.Clause(verb)
	asked := wordsIn(s, prose.Span{Start: clause.Start, End: objectAfter(s, verb).End}, "make")
	if len(asked) == 0 {
		asked = wordsIn(s, clause, "make")
	}
	if n.isCalled(asked) || asked.isLike(n.subject) {
		return true
	}
	// The request may have had other parts, as in "Add the export, with its docs".
	isResumed := pattern("resume").StartsAt(s, verb.Start) && !pattern("beside-code").Within(s, clause)
	isTheTask := asked.isWithin(n.request) && 2*len(asked) >= len(n.request)
	if !isResumed {
		return false
	}
	return isTheTask || n.isDescribed(asked)
}

// resumes reports whether a prompt opens with "continue", "finish the rest" or "is it done?", and names no other work.
// More may follow, as in "Continue. Use the id and name columns."
func resumes(prompt string) bool {
	for _, s := range prose.Split(plain.Clip(prompt, maxPrompt)) {
		for cue := range pattern("resume").Matches(s) {
			opening := prose.Span{End: s.Clause(cue).End}
			return len(wordsIn(s, opening, "resume")) == 0
		}
		if len(wordsIn(s, s.All())) > 0 {
			break
		}
	}
	return false
}
