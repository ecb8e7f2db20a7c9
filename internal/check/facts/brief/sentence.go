package brief

import (
	"slices"
	"strings"

	"onscope/internal/read/prose"
)

// sentence is one sentence of a prompt, in which each path and symbol is a single prose.Code token.
type sentence struct {
	*prose.Sentence
	// quote is what the person wrote.
	quote string
	// previous is the sentence before it in the prompt, and parent the heading or lead-in that it stands under.
	previous, parent *sentence
	children         []*sentence
}

// prompt is the sentences of one request.
type prompt []*sentence

func readPrompts(texts []string) []prompt {
	prompts := make([]prompt, len(texts))
	for i, text := range texts {
		prompts[i] = readPrompt(text)
	}
	return prompts
}

func flatten(prompts []prompt) []*sentence { return slices.Concat(prompts...) }

func readPrompt(text string) prompt {
	var sentences prompt
	var previous *sentence
	read := map[*prose.Sentence]*sentence{}
	for _, written := range prose.Split(clipMiddle(text)) {
		s := newSentence(written.Text)
		s.IsHeading = written.IsHeading
		s.previous = previous
		if s.parent = read[written.Parent]; s.parent != nil {
			s.parent.children = append(s.parent.children, s)
		}
		read[written] = s
		sentences = append(sentences, s)
		previous = s
	}
	return sentences
}

// maxPrompt is how many bytes of a prompt are read. Of a longer one, which holds a pasted log, that is both ends.
const maxPrompt = 128 << 10

func clipMiddle(text string) string {
	if len(text) <= maxPrompt {
		return text
	}
	return strings.ToValidUTF8(text[:maxPrompt/2]+"\n\n"+text[len(text)-maxPrompt/2:], "")
}

func newSentence(text string) *sentence {
	return &sentence{Sentence: prose.NewSentence(markNames(text)), quote: text}
}

// has reports whether a named phrase occurs in the sentence.
func (s *sentence) has(phrase string) bool { return phrases(phrase).In(s.Sentence) }

// isUnder reports whether a named phrase occurs in a heading or lead-in above the sentence.
func (s *sentence) isUnder(phrase string) bool {
	for parent := s.parent; parent != nil; parent = parent.parent {
		if parent.has(phrase) {
			return true
		}
	}
	return false
}

func (p prompt) has(phrase string) bool {
	return slices.ContainsFunc(p, func(s *sentence) bool { return s.has(phrase) })
}
