package prose

import (
	"maps"
	"slices"
	"sync"

	"onscope/internal/text/datalist"
)

// Lexicon is a set of named patterns. Loading is on the hook's clock, so a pattern is compiled when it is first
// asked for, and each of its phrases only when a text holds a word with which it can begin.
//
// Its source is a datalist, in which each line is one alternative of the pattern that the list names.
// Text is folded, so Chinese is written once, in either script.
//
//	a b        a, then b                      fail+s+ed  fail, fails or failed
//	(a | b)    a or b                         ~3         up to three tokens of one clause
//	[a | b]    a, b or nothing                ~~3        up to three tokens, punctuation included
//	@name      another pattern                !a         a does not come next
//	^  $       start, end of a clause         CODE QUOTE NUM   a token of that kind
type Lexicon struct {
	lines datalist.Lists

	mu       sync.Mutex
	compiled map[string]*Pattern
	// words holds each word or character once, since most recur.
	words map[string]*Pattern
	// isEager is set while every phrase is compiled to its end.
	isEager bool
}

// NewLexicon indexes the sources, which are part of the program.
func NewLexicon(sources ...string) *Lexicon {
	return &Lexicon{
		lines:    datalist.Parse(sources...),
		compiled: map[string]*Pattern{},
		words:    map[string]*Pattern{},
	}
}

// Names lists the patterns in alphabetical order.
func (l *Lexicon) Names() []string { return slices.Sorted(maps.Keys(l.lines)) }

// Pattern returns the named pattern, or nil if there is none. A mistake in the source panics, here or in a match.
func (l *Lexicon) Pattern(name string) *Pattern {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.compile(name)
}

// CompileAll compiles every phrase to its end, so that a test meets any mistake in the source.
func (l *Lexicon) CompileAll() {
	l.mu.Lock()
	defer l.mu.Unlock()
	clear(l.compiled)
	l.isEager = true
	for name := range l.lines {
		l.compile(name)
	}
}

func (l *Lexicon) compile(name string) *Pattern {
	if p, done := l.compiled[name]; done || l.lines[name] == nil {
		return p
	}
	l.compiled[name] = nil // so that a pattern that names itself is a mistake, not a loop
	var alternatives []*Pattern
	for _, line := range l.lines[name] {
		p := parser{lexicon: l, line: line, rest: line}
		if l.isEager {
			alternatives = append(alternatives, p.alternatives("")...)
			continue
		}
		for more := true; more; more = p.symbol() == "|" {
			alternatives = append(alternatives, p.postponePhrase())
		}
	}
	l.compiled[name] = choice(alternatives)
	return l.compiled[name]
}

// postpone returns a pattern that compiles its source when a match first gets that far.
func (l *Lexicon) postpone(source string, opens opening) *Pattern {
	return &Pattern{op: opPostponed, opening: opens, postponed: &postponed{lexicon: l, source: source}}
}

type postponed struct {
	lexicon  *Lexicon
	source   string
	once     sync.Once
	compiled *Pattern
}

func (p *postponed) pattern() *Pattern {
	p.once.Do(func() {
		p.lexicon.mu.Lock()
		defer p.lexicon.mu.Unlock()
		reader := parser{lexicon: p.lexicon, line: p.source, rest: p.source}
		p.compiled = choice(reader.alternatives(""))
	})
	return p.compiled
}
