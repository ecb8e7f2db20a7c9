package prose

import (
	"iter"
	"math/bits"
)

// Pattern is a set of phrases. The nil Pattern matches nothing.
type Pattern struct {
	op    operation
	word  string
	limit int
	parts []*Pattern
	// postponed is a phrase, or the rest of one, for opPostponed.
	postponed *postponed
	opening
}

type operation uint8

const (
	opWord operation = iota
	opSequence
	opChoice
	opGap
	opWideGap
	opNot
	opStart
	opEnd
	opPostponed
)

type bucketSet [4]uint64

func (b *bucketSet) has(bucket uint8) bool { return b[bucket/64]>>(bucket%64)&1 != 0 }

func (b *bucketSet) add(other bucketSet) {
	for i := range b {
		b[i] |= other[i]
	}
}

// maxMatch is the most tokens that one match can take: the places that it may have reached are the bits of a word.
const maxMatch = 63

// Matches yields the longest match at each token of a sentence at which one starts.
func (p *Pattern) Matches(s *Sentence) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for start := range s.Tokens {
			ends := p.endsFrom(s, start, len(s.Tokens))
			if ends != 0 && !yield(Span{start, start + bits.Len64(ends) - 1}) {
				return
			}
		}
	}
}

// In reports whether the pattern matches anywhere in a sentence.
func (p *Pattern) In(s *Sentence) bool { return p.Within(s, s.All()) }

// Within reports whether a match lies inside a span.
func (p *Pattern) Within(s *Sentence, span Span) bool {
	for start := span.Start; start < span.End; start++ {
		if p.endsFrom(s, start, span.End) != 0 {
			return true
		}
	}
	return false
}

// StartsAt reports whether a match begins with the given token.
func (p *Pattern) StartsAt(s *Sentence, start int) bool {
	return p.endsFrom(s, start, len(s.Tokens)) != 0
}

// EndsAt reports whether a match stops just before the given token.
func (p *Pattern) EndsAt(s *Sentence, end int) bool {
	for start := max(0, end-maxMatch); start < end; start++ {
		if p.endsFrom(s, start, end)>>(end-start)&1 != 0 {
			return true
		}
	}
	return false
}

// Above reports whether the pattern matches in a heading, lead-in or list item that the sentence stands under.
func (p *Pattern) Above(s *Sentence) bool {
	for parent := s.Parent; parent != nil; parent = parent.Parent {
		if p.In(parent) {
			return true
		}
	}
	return false
}

// endsFrom returns the lengths of the matches that begin at start and stop by limit, as bits.
func (p *Pattern) endsFrom(s *Sentence, start, limit int) uint64 {
	if p == nil || start >= limit || !p.first.has(s.Tokens[start].bucket) {
		return 0
	}
	m := matcher{s.Tokens, start}
	return m.step(p, 0) & (1<<(min(limit-start, maxMatch)+1) - 2)
}

type matcher struct {
	tokens []Token
	origin int
}

// step returns the offsets from the origin at which p can end, if it begins at the given one.
func (m *matcher) step(p *Pattern, offset int) uint64 {
	at := m.origin + offset
	if !m.canStart(p, at) {
		return 0
	}
	holds := false
	switch p.op {
	case opWord:
		holds = m.tokens[at].Word == p.word
		offset++
	case opSequence:
		return m.sequence(p.parts, offset)
	case opChoice:
		return m.choice(p.parts, offset)
	case opPostponed:
		return m.step(p.postponed.pattern(), offset)
	case opGap, opWideGap:
		return m.gap(p, offset)
	case opNot:
		holds = m.step(p.parts[0], offset) == 0
	case opStart:
		holds = m.isEdge(at - 1)
	case opEnd:
		holds = m.isEdge(at)
	}
	if holds {
		return 1 << offset
	}
	return 0
}

func (m *matcher) canStart(p *Pattern, at int) bool {
	if p.canBeEmpty {
		return true
	}
	return at < len(m.tokens) && p.first.has(m.tokens[at].bucket)
}

// isEdge reports whether a place lies just outside a clause.
func (m *matcher) isEdge(at int) bool {
	return at < 0 || at == len(m.tokens) || m.tokens[at].IsBreak() || m.tokens[at].IsStatus()
}

func (m *matcher) choice(parts []*Pattern, offset int) (ends uint64) {
	for _, part := range parts {
		if m.canStart(part, m.origin+offset) {
			ends |= m.step(part, offset)
		}
	}
	return ends
}

func (m *matcher) sequence(parts []*Pattern, offset int) uint64 {
	reached := uint64(1) << offset
	for _, part := range parts {
		var next uint64
		for ; reached != 0; reached &= reached - 1 {
			next |= m.step(part, bits.TrailingZeros64(reached))
		}
		if reached = next; reached == 0 {
			break
		}
	}
	return reached
}

func (m *matcher) gap(p *Pattern, offset int) uint64 {
	ends := uint64(1) << offset
	for taken, token := range m.tokens[m.origin+offset:] {
		leavesClause := p.op == opGap && token.IsBreak()
		if taken == p.limit || leavesClause {
			break
		}
		ends |= 1 << (offset + taken + 1)
	}
	return ends
}
