package prose

import (
	"strings"
	"sync"
)

// Lexicon is a set of named patterns. Loading is on the hook's clock, so a pattern is compiled when it is first
// asked for, and each of its phrases only as far as the first word until a text holds that word.
//
// In its source, "== name" starts a pattern, each line after it is one alternative, and "#" starts a comment.
// A name that is used again gains more alternatives. Text is folded, so Chinese is written once, in either script.
//
//	a b        a, then b                      fail+s+ed  fail, fails or failed
//	(a | b)    a or b                         ~3         up to three tokens of one clause
//	[a | b]    a, b or nothing                ~~3        up to three tokens, punctuation included
//	@name      another pattern                !a         a does not come next
//	^  $       start, end of a clause         CODE QUOTE NUM   a token of that kind
type Lexicon struct {
	names []string
	lines map[string][]string

	mu       sync.Mutex
	compiled map[string]*Pattern
	// words holds each word or character once, since most recur.
	words map[string]*Pattern
	// isEager is set while every phrase is compiled to its end.
	isEager bool
}

// NewLexicon indexes the sources, which are part of the program.
func NewLexicon(sources ...string) *Lexicon {
	l := &Lexicon{lines: map[string][]string{}, compiled: map[string]*Pattern{}, words: make(map[string]*Pattern, 1024)}
	for _, source := range sources {
		for _, section := range strings.Split("\n"+source, "\n== ")[1:] {
			name, body, _ := strings.Cut(section, "\n")
			if name = strings.TrimSpace(name); l.lines[name] == nil {
				l.names = append(l.names, name)
			}
			l.lines[name] = append(l.lines[name], body)
		}
	}
	return l
}

// Names lists the patterns in the order of the sources.
func (l *Lexicon) Names() []string { return l.names }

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
	for _, name := range l.names {
		l.compile(name)
	}
}

func (l *Lexicon) compile(name string) *Pattern {
	if p, done := l.compiled[name]; done || l.lines[name] == nil {
		return p
	}
	l.compiled[name] = nil // so that a pattern that names itself is a mistake, not a loop
	var alternatives []*Pattern
	for _, body := range l.lines[name] {
		for line := range strings.Lines(body) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
				p := parser{lexicon: l, line: line, rest: line}
				alternatives = append(alternatives, p.alternatives("")...)
			}
		}
	}
	l.compiled[name] = choice(alternatives)
	return l.compiled[name]
}

// postpone returns a pattern that compiles its source when a match first gets that far.
func (l *Lexicon) postpone(source string) *Pattern {
	return &Pattern{op: opPostponed, canBeEmpty: true, postponed: &postponed{lexicon: l, source: source}}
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
