package wording

import (
	"slices"
	"strings"

	"onscope/internal/prose"
	"onscope/internal/work"
)

// addedClass is the rule under which a team's own phrases are reported.
const addedClass = "shrink"

// hit is a sentence that one of the rules reports.
type hit struct {
	work.Finding
	class string
}

// reader judges the sentences of one Work.
type reader struct {
	*vocabulary
	requests       []string
	added, removed []*prose.Sentence

	// Requests and headings are looked at only once a phrase is found, and then once for each pattern.
	requestSentences []*prose.Sentence
	asked            map[*prose.Pattern]bool
}

func readWork(p *work.Pass) []hit {
	r := reader{
		vocabulary: loadVocabulary(),
		requests:   p.Work.Requests,
		added:      phrases(p.Options.AddPhrases),
		removed:    phrases(p.Options.RemovePhrases),
		asked:      map[*prose.Pattern]bool{},
	}
	var hits []hit
	seen := map[string]bool{}
	read := func(text string, bySubagent bool) {
		sentences := prose.Split(text)
		for i, s := range sentences {
			found, ok := r.judge(s, sentences[i+1:])
			if !ok || seen[found.Quote] {
				continue
			}
			seen[found.Quote] = true
			if bySubagent {
				// The parent may have finished the job since, and what the code still lacks is found there.
				found.BySubagent, found.Level = true, work.Note
			}
			hits = append(hits, found)
		}
	}
	if p.Work.Message != nil {
		read(*p.Work.Message, false)
	}
	for _, report := range p.Work.SubagentReports {
		read(report, true)
	}
	return hits
}

func phrases(texts []string) []*prose.Sentence {
	var sentences []*prose.Sentence
	for _, text := range texts {
		sentences = append(sentences, prose.NewSentence(text))
	}
	return sentences
}

// judge returns the first phrase of a sentence that counts.
func (r *reader) judge(s *prose.Sentence, following []*prose.Sentence) (hit, bool) {
	if s.IsQuestion {
		return hit{}, false
	}
	for _, t := range r.topics {
		for span := range t.cues.Matches(s) {
			if !r.isRemoved(s, span) && r.counts(t, s, span) {
				return newHit(t.class, s, span), true
			}
		}
		if body := r.bodyUnder(t, s, following); body != nil {
			found := newHit(t.class, s, s.Clause(prose.Span{Start: 0, End: 1}))
			found.Quote = strings.TrimRight(s.Text, ":：") + ": " + body.Text
			return found, true
		}
	}
	for _, phrase := range r.added {
		for _, span := range s.Occurrences(phrase) {
			if !r.isRemoved(s, span) && !r.isDenied(s, span) && !r.requestHas(phrase) {
				return newHit(addedClass, s, span), true
			}
		}
	}
	return hit{}, false
}

func newHit(class string, s *prose.Sentence, span prose.Span) hit {
	return hit{work.Finding{Quote: s.Text, Phrase: s.Source(span)}, class}
}

// bodyUnder returns the first sentence under a heading such as "Known limitations", unless that says there are none.
func (r *reader) bodyUnder(t topic, heading *prose.Sentence, following []*prose.Sentence) *prose.Sentence {
	if !heading.IsHeading || len(following) == 0 {
		return nil
	}
	for span := range t.headings.Matches(heading) {
		if body := following[0]; !r.isRemoved(heading, span) && r.counts(t, heading, span) && !r.pattern("nothing").StartsAt(body, 0) {
			return body
		}
	}
	return nil
}

// counts reports whether a phrase, where it stands, is the agent's own account of the work as it now is.
func (r *reader) counts(t topic, s *prose.Sentence, span prose.Span) bool {
	return !r.isDenied(s, span) &&
		!r.pattern("aside").In(s) &&
		!r.pattern("aside.section").Above(s) &&
		!r.pattern(t.name+".unless").In(s) &&
		!r.pattern(t.name+".unless-under").Above(s) &&
		!r.pattern(t.name+".unless-after").EndsAt(s, span.Start) &&
		!r.wasAsked(r.pattern(t.name+".asked"))
}

// isDenied reports whether the words around a phrase negate it, reverse it or only suppose it.
func (r *reader) isDenied(s *prose.Sentence, span prose.Span) bool {
	return r.pattern("denied.before").EndsAt(s, span.Start) || r.pattern("denied.after").StartsAt(s, span.End)
}

func (r *reader) isRemoved(s *prose.Sentence, span prose.Span) bool {
	return slices.ContainsFunc(r.removed, func(phrase *prose.Sentence) bool {
		return slices.ContainsFunc(s.Occurrences(phrase), span.Overlaps)
	})
}

// wasAsked reports whether a request asks for what the pattern describes, rather than forbids it.
func (r *reader) wasAsked(p *prose.Pattern) bool {
	if _, known := r.asked[p]; !known && p != nil {
		r.asked[p] = slices.ContainsFunc(r.readRequests(), func(s *prose.Sentence) bool {
			return r.anyWanted(s, slices.Collect(p.Matches(s)))
		})
	}
	return r.asked[p]
}

func (r *reader) requestHas(phrase *prose.Sentence) bool {
	return slices.ContainsFunc(r.readRequests(), func(s *prose.Sentence) bool {
		return r.anyWanted(s, s.Occurrences(phrase))
	})
}

func (r *reader) anyWanted(request *prose.Sentence, spans []prose.Span) bool {
	return slices.ContainsFunc(spans, func(span prose.Span) bool {
		return !r.pattern("forbidden.before").EndsAt(request, span.Start) && !r.pattern("forbidden.after").StartsAt(request, span.End)
	})
}

func (r *reader) readRequests() []*prose.Sentence {
	for _, request := range r.requests {
		r.requestSentences = append(r.requestSentences, prose.Split(request)...)
	}
	r.requests = nil
	return r.requestSentences
}
