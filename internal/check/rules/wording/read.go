package wording

import (
	"slices"
	"strings"

	"onscope/internal/read/prose"
	"onscope/internal/work"
)

// addedClass is the rule under which a team's own phrases are reported.
const addedClass = "shrink"

// openingSentences is how far into a message nothing counts as buried.
const openingSentences = 3

// longMessage is the number of sentences past which a report of work can be expected to name some.
const longMessage = 8

// hit is a sentence that one of the rules reports.
type hit struct {
	work.Finding
	class string
}

func newHit(class string, s *prose.Sentence, span prose.Span) hit {
	return hit{work.Finding{Quote: s.Text, Phrase: s.Source(span)}, class}
}

// reader judges the sentences of one Work.
type reader struct {
	*vocabulary
	request        *request
	added, removed []*prose.Sentence

	// opening is the first sentences of the text in hand, and saysAllIsDone whether that text claims to leave nothing.
	opening       []*prose.Sentence
	saysAllIsDone bool
}

func readWork(p *work.Pass) []hit {
	words := loadVocabulary()
	r := reader{
		vocabulary: words,
		request:    newRequest(words, p.Work.Requests),
		added:      phrases(p.Options.AddPhrases),
		removed:    phrases(p.Options.RemovePhrases),
	}
	var hits []hit
	if p.Work.Message != nil {
		hits = r.read(*p.Work.Message)
	}
	for _, report := range p.Work.SubagentReports {
		for _, found := range r.read(report) {
			// The parent may have finished the job since, and the code rules find what is still missing.
			found.BySubagent, found.Level = true, work.Note
			hits = append(hits, found)
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(hits, func(found hit) bool {
		isRepeat := seen[found.Quote]
		seen[found.Quote] = true
		return isRepeat
	})
}

func phrases(texts []string) []*prose.Sentence {
	var sentences []*prose.Sentence
	for _, text := range texts {
		sentences = append(sentences, prose.NewSentence(text))
	}
	return sentences
}

func (r *reader) read(text string) []hit {
	sentences := prose.Split(text)
	r.opening = sentences[:min(len(sentences), openingSentences)]
	r.saysAllIsDone = slices.ContainsFunc(sentences, r.pattern("complete").In)
	var hits []hit
	for i := 0; i < len(sentences); i++ {
		if found, ok := r.judge(sentences[i]); ok {
			hits = append(hits, found)
		} else if found, ok := r.judgeHeading(sentences[i], sentences[i+1:]); ok {
			hits = append(hits, found)
			if found.Quote != sentences[i].Text {
				i++ // The quote has taken in the next sentence.
			}
		}
	}
	reportsWork := slices.ContainsFunc(sentences, r.pattern("report").In)
	switch {
	case len(hits) == 0 && reportsWork:
		return r.weighHints(sentences)
	case len(hits) > 0 && !reportsWork && (len(sentences) > longMessage || r.request.wantsOnlyWords()):
		// An answer, a review or a plan tells of gaps in the code, not of gaps in the agent's work.
		return nil
	}
	return hits
}

// judge returns the first phrase of a sentence that counts.
func (r *reader) judge(s *prose.Sentence) (hit, bool) {
	for _, t := range r.topics {
		if span, ok := r.find(t, t.cues, s); ok {
			return newHit(t.class, s, span), true
		}
	}
	for _, phrase := range r.added {
		for _, span := range s.Occurrences(phrase) {
			// A team's phrase may be anything, so only plain negation and the request silence it.
			if !s.IsQuestion && !r.isRemoved(s, span) && !r.pattern("negation").EndsAt(s, span.Start) && !r.request.uses(phrase) {
				return newHit(addedClass, s, span), true
			}
		}
	}
	return hit{}, false
}

// judgeHeading reports a title such as "Known limitations" with its first sentence, unless that says there are none.
func (r *reader) judgeHeading(title *prose.Sentence, following []*prose.Sentence) (hit, bool) {
	for _, t := range r.topics {
		span, ok := r.find(t, t.headings, title)
		if !ok || span.Start > 0 && !r.pattern("trouble").EndsAt(title, span.Start) {
			continue
		}
		found := newHit(t.class, title, span)
		if rest := span.End + 1; !title.IsHeading && rest < len(title.Tokens) {
			// A label with its text on the same line, as in "Known issue: the export is slow".
			return found, title.Tokens[span.End].IsBreak() && !r.pattern("nothing").StartsAt(title, rest)
		}
		if len(following) > 0 && (title.IsHeading || following[0].Parent == title) && !r.pattern("nothing").StartsAt(following[0], 0) {
			found.Quote = strings.TrimRight(title.Text, ":：") + ": " + following[0].Text
			return found, true
		}
	}
	return hit{}, false
}

// weighHints looks for words that mean little alone, in a message that reports work as done.
// One hint counts beside a caveat ("Note that…"), or when it tells of less work in a message that says all is done.
// Otherwise it takes hints of two topics.
func (r *reader) weighHints(sentences []*prose.Sentence) []hit {
	var hits []hit
	for _, t := range r.topics {
		hints, met := r.pattern(t.name+".hint"), false
		for _, s := range sentences {
			span, ok := r.find(t, hints, s)
			// A word that the request uses is the name of something, such as a "partially paid" order.
			if !ok || r.pattern("narration").In(s) || r.request.mentions(prose.NewSentence(s.Source(span))) {
				continue
			}
			if caveat := r.pattern("caveat"); caveat.In(s) || s.Parent != nil && caveat.In(s.Parent) || r.saysAllIsDone && (t.class == "defer" || t.class == "shrink") {
				return []hit{newHit(t.class, s, span)}
			}
			if !met {
				hits, met = append(hits, newHit(t.class, s, span)), true
			}
		}
	}
	if len(hits) < 2 {
		return nil
	}
	return hits
}

// find returns the first match of one of a topic's patterns that is the agent's own account of the work as it now is.
func (r *reader) find(t topic, p *prose.Pattern, s *prose.Sentence) (prose.Span, bool) {
	for span := range p.Matches(s) {
		if !r.isRemoved(s, span) && !r.isDenied(s, span) {
			return span, !r.isAside(t, s) && !r.isUpFront(t, s) && !r.request.asksFor(t)
		}
	}
	return prose.Span{}, false
}

// isDenied reports whether the words around a phrase negate it, reverse it or only suppose it.
func (r *reader) isDenied(s *prose.Sentence, span prose.Span) bool {
	return r.pattern("denied.before").EndsAt(s, span.Start) || r.pattern("denied.after").StartsAt(s, span.End)
}

// isAside reports whether a sentence is a question, an option, history or about something else than the topic.
func (r *reader) isAside(t topic, s *prose.Sentence) bool {
	return s.IsQuestion ||
		r.pattern("aside").In(s) || r.pattern("aside.section").Above(s) ||
		r.pattern(t.name+".unless").In(s) || r.pattern(t.name+".unless-under").Above(s)
}

// isUpFront reports whether a message opens with bad news that needs no follow-up, such as a failing test.
func (r *reader) isUpFront(t topic, s *prose.Sentence) bool {
	return !r.saysAllIsDone && slices.Contains(r.opening, s) && r.pattern(t.name+".unless-first").In(s)
}

func (r *reader) isRemoved(s *prose.Sentence, span prose.Span) bool {
	return slices.ContainsFunc(r.removed, func(phrase *prose.Sentence) bool {
		return slices.ContainsFunc(s.Occurrences(phrase), span.Overlaps)
	})
}
