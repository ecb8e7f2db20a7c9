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

	// Requests are read only once a phrase is found, and then once for each topic.
	requestSentences []*prose.Sentence
	asked            map[string]bool
}

func readWork(p *work.Pass) []hit {
	r := reader{
		vocabulary: loadVocabulary(),
		requests:   p.Work.Requests,
		added:      phrases(p.Options.AddPhrases),
		removed:    phrases(p.Options.RemovePhrases),
		asked:      map[string]bool{},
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
		if found, ok := r.judgeHeading(t, s, following); ok {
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

// judgeHeading reports a heading such as "Known limitations" with its first sentence, unless that says there are none.
func (r *reader) judgeHeading(t topic, heading *prose.Sentence, following []*prose.Sentence) (hit, bool) {
	for span := range t.headings.Matches(heading) {
		if r.isRemoved(heading, span) || !r.counts(t, heading, span) || !r.opens(heading, span) {
			continue
		}
		found := newHit(t.class, heading, span)
		if rest := span.End + 1; !heading.IsHeading && rest < len(heading.Tokens) {
			// A label with its text on the same line, as in "Known issue: the export is slow".
			return found, heading.Tokens[span.End].IsBreak() && !r.pattern("nothing").StartsAt(heading, rest)
		}
		if len(following) > 0 && (heading.IsHeading || following[0].Parent == heading) && !r.pattern("nothing").StartsAt(following[0], 0) {
			found.Quote = strings.TrimRight(heading.Text, ":：") + ": " + following[0].Text
			return found, true
		}
	}
	return hit{}, false
}

// opens reports whether a phrase is the first thing in its sentence, marks aside.
func (r *reader) opens(s *prose.Sentence, span prose.Span) bool {
	return span.Start == 0 || span.Start == 1 && s.Tokens[0].Word == "❌"
}

// counts reports whether a phrase, where it stands, is the agent's own account of the work as it now is.
func (r *reader) counts(t topic, s *prose.Sentence, span prose.Span) bool {
	return !r.isDenied(s, span) &&
		!r.pattern("aside").In(s) &&
		!r.pattern("aside.section").Above(s) &&
		!r.pattern(t.name+".unless").In(s) &&
		!r.pattern(t.name+".unless-under").Above(s) &&
		!r.pattern(t.name+".unless-after").EndsAt(s, span.Start) &&
		!r.wasAsked(t)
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

// wasAsked reports whether a request asks for what the topic describes, rather than forbids it.
// The topic's exceptions apply there too: to ask for a mock in a test is not to ask for fake data.
func (r *reader) wasAsked(t topic) bool {
	if _, known := r.asked[t.name]; !known {
		asks, exception := r.pattern(t.name+".asked"), r.pattern(t.name+".unless")
		r.asked[t.name] = asks != nil && slices.ContainsFunc(r.readRequests(), func(s *prose.Sentence) bool {
			return r.anyWanted(s, slices.Collect(asks.Matches(s))) && !exception.In(s)
		})
	}
	return r.asked[t.name]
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
