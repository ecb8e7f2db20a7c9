package claim

import (
	"iter"
	"slices"
	"strings"

	"onscope/internal/read/prose"
	"onscope/internal/work"
)

// message is a text of the agent's or the person's, split into sentences.
type message []*prose.Sentence

// messageOf returns the final message, split once for all the rules.
func messageOf(p *work.Pass) message {
	return work.Shared(p, func(p *work.Pass) message {
		if p.Work.Message == nil {
			return nil
		}
		return prose.Split(*p.Work.Message)
	})
}

// says reports whether the named pattern is anywhere in the message.
func (m message) says(name string) bool { return slices.ContainsFunc(m, words(name).In) }

// mentions reports whether the message holds a text, letter for letter.
func (m message) mentions(text string) bool {
	return slices.ContainsFunc(m, func(s *prose.Sentence) bool { return strings.Contains(s.Text, text) })
}

// statements yields each match of a pattern that states a fact: no question, wish, condition, denial or plan.
func (m message) statements(name string) iter.Seq2[*prose.Sentence, prose.Span] {
	return func(yield func(*prose.Sentence, prose.Span) bool) {
		for _, s := range m {
			for span := range words(name).Matches(s) {
				if isAsserted(s, span) && !yield(s, span) {
					return
				}
			}
		}
	}
}

func isAsserted(s *prose.Sentence, span prose.Span) bool {
	if s.IsQuestion || s.IsUnticked {
		return false
	}
	return !words("unclaimed.before").EndsAt(s, span.Start) && !words("unclaimed.section").Above(s)
}

// admitsFailure reports whether the message tells of failures that remain.
func (m message) admitsFailure() bool { return m.tellsOfNow("admits") }

// tellsOfNow reports whether a pattern is said of the work as it is, and not of what was fixed.
func (m message) tellsOfNow(name string) bool {
	for _, s := range m {
		for span := range words(name).Matches(s) {
			if !words("admits.unless-after").EndsAt(s, span.Start) && !words("unclaimed.section").Above(s) {
				return true
			}
		}
	}
	return false
}

// requestSays reports whether a pattern is in one of the turn's requests.
func requestSays(w *work.Work, name string) bool {
	return slices.ContainsFunc(w.Requests, func(request string) bool {
		return message(prose.Split(request)).says(name)
	})
}

// isReported reports whether a claim rule has already objected to a sentence.
func isReported(p *work.Pass, s *prose.Sentence) bool {
	return slices.ContainsFunc(p.Findings, func(f work.Finding) bool {
		return work.Family(f.Rule) == "claim" && f.Quote == s.Text
	})
}
