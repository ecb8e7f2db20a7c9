package wording

import (
	"slices"
	"sync"

	"onscope/internal/read/prose"
)

// request is what the person asked for. It can be long, so it is read only once a phrase is found.
type request struct {
	*vocabulary
	sentences func() []*prose.Sentence
	// answers holds what is known of a topic's name or of a phrase.
	answers map[any]bool
}

func newRequest(words *vocabulary, prompts []string) *request {
	return &request{words, sync.OnceValue(func() []*prose.Sentence {
		var sentences []*prose.Sentence
		for _, prompt := range prompts {
			sentences = append(sentences, prose.Split(prompt)...)
		}
		return sentences
	}), map[any]bool{}}
}

// asksFor reports whether the request asks for what a topic describes.
// The topic's exceptions apply here too: to ask for a mock in a test is not to ask for fake data.
func (r *request) asksFor(t topic) bool {
	asks, exception := r.pattern(t.name+".asked"), r.pattern(t.name+".unless")
	return asks != nil && r.wants(t.name, func(s *prose.Sentence) []prose.Span {
		if spans := slices.Collect(asks.Matches(s)); len(spans) > 0 && !exception.In(s) {
			return spans
		}
		return nil
	})
}

// uses reports whether the request asks for something in the very words of a phrase.
func (r *request) uses(phrase *prose.Sentence) bool {
	return r.wants(phrase, func(s *prose.Sentence) []prose.Span { return s.Occurrences(phrase) })
}

// mentions reports whether the request holds a phrase, whatever it says of it.
func (r *request) mentions(phrase *prose.Sentence) bool {
	return slices.ContainsFunc(r.sentences(), func(s *prose.Sentence) bool { return len(s.Occurrences(phrase)) > 0 })
}

// wantsOnlyWords reports whether the request asks for an answer, a review or a plan.
func (r *request) wantsOnlyWords() bool {
	return slices.ContainsFunc(r.sentences(), r.pattern("asks-for-words").In) &&
		!slices.ContainsFunc(r.sentences(), r.pattern("asks-for-work").In)
}

// wants reports whether any of the mentions is a wish, rather than a ban or a complaint.
func (r *request) wants(key any, mentions func(*prose.Sentence) []prose.Span) bool {
	if _, known := r.answers[key]; !known {
		r.answers[key] = slices.ContainsFunc(r.sentences(), func(s *prose.Sentence) bool {
			return slices.ContainsFunc(mentions(s), func(span prose.Span) bool {
				return !r.pattern("forbidden.before").EndsAt(s, span.Start) && !r.pattern("forbidden.after").StartsAt(s, span.End)
			})
		})
	}
	return r.answers[key]
}
