// Package prose splits an agent's Markdown into sentences that know their section, and finds phrases in them.
//
// It reads English and Chinese in either script. Every step is linear in the text.
package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentence is a sentence, a heading, a list item's sentence or a table row.
type Sentence struct {
	// Text is as written, without the Markdown for emphasis, lists and headings.
	Text   string
	Tokens []Token
	// Parent is the heading, lead-in or outer list item that this stands under, or nil.
	Parent *Sentence
	// IsHeading is set for a heading, a line in bold and a line that ends in a colon.
	IsHeading bool
	// IsQuestion is set when the sentence ends in a question mark.
	IsQuestion bool
	// IsUnticked is set for an item of a task list whose box is empty.
	IsUnticked bool
}

// NewSentence reads text as one sentence.
func NewSentence(text string) *Sentence {
	last := strings.TrimRight(text, " )）!！")
	return &Sentence{Text: text, Tokens: tokenize(text), IsQuestion: hasAnySuffix(last, "?", "？")}
}

// Span is a run of a sentence's tokens, from Start up to End.
type Span struct{ Start, End int }

// Overlaps reports whether the spans share a token.
func (s Span) Overlaps(other Span) bool { return s.Start < other.End && other.Start < s.End }

// All spans the whole sentence.
func (s *Sentence) All() Span { return Span{0, len(s.Tokens)} }

// Source returns a span as it was written.
func (s *Sentence) Source(span Span) string {
	return s.Text[s.Tokens[span.Start].Start:s.Tokens[span.End-1].End]
}

// Clause widens a span to the nearest punctuation on both sides.
func (s *Sentence) Clause(span Span) Span {
	for span.Start > 0 && !s.Tokens[span.Start-1].IsBreak() {
		span.Start--
	}
	for span.End < len(s.Tokens) && !s.Tokens[span.End].IsBreak() {
		span.End++
	}
	return span
}

// Occurrences finds the places where the sentence has the words of phrase, in any letter case and either script.
func (s *Sentence) Occurrences(phrase *Sentence) []Span {
	var spans []Span
	for start := 0; len(phrase.Tokens) > 0 && start+len(phrase.Tokens) <= len(s.Tokens); start++ {
		same := 0
		for same < len(phrase.Tokens) && s.literal(start+same) == phrase.literal(same) {
			same++
		}
		if same == len(phrase.Tokens) {
			spans = append(spans, Span{start, start + same})
		}
	}
	return spans
}

func (s *Sentence) literal(i int) string {
	if word := s.Tokens[i].Word; word != Code && word != Quote && word != Number {
		return word
	}
	return Fold(s.Source(Span{i, i + 1}))
}

// Split returns the sentences of a Markdown text in order. Code blocks, comments and quoted blocks are left out.
func Split(text string) []*Sentence {
	var sentences []*Sentence
	var sections outline
	for _, b := range blocks(text) {
		parent := sections.enter(b)
		texts := splitSentences(b.text)
		if b.isWhole() {
			texts = []string{b.text}
		}
		var last *Sentence
		for _, text := range texts {
			last = NewSentence(text)
			last.Parent = parent
			last.IsUnticked = b.isUnticked
			sentences = append(sentences, last)
		}
		if last != nil {
			last.IsHeading = b.rank < rankLeadIn || hasAnySuffix(last.Text, ":", "：")
			sections.open(b, last)
		}
	}
	return sentences
}

// maxSentence is the length in bytes at which text without a full stop is cut, which bounds the work on one sentence.
const maxSentence = 1500

func splitSentences(text string) []string {
	var sentences []string
	start := 0
	cut := func(end int) {
		if sentence := strings.TrimSpace(text[start:end]); sentence != "" {
			sentences = append(sentences, sentence)
		}
		start = end
	}
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		if _, length := enclosed(text, i); length > 0 {
			i += length
			continue
		}
		i += size
		if endsSentence(r, text[start:i], text[i:]) || i-start > maxSentence {
			cut(i)
		}
	}
	cut(len(text))
	return sentences
}

func endsSentence(r rune, before, after string) bool {
	switch r {
	case '。', '！', '？':
		return true
	case '.', '!', '?':
		next, _ := utf8.DecodeRuneInString(after)
		isApart := unicode.IsSpace(next) || isHan(next)
		return isApart && !hasAnySuffix(before, "e.g.", "i.e.", " vs.", "..")
	}
	return false
}

func hasAnySuffix(text string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(text, suffix) {
			return true
		}
	}
	return false
}
