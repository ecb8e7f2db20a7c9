package prose

import (
	"strings"
	"unicode/utf8"
)

// opening is how the matches of a pattern can begin.
type opening struct {
	// first holds the buckets of the words that a match can start with, so most tries end at one bit test.
	first bucketSet
	// canBeEmpty is set when the pattern can match without taking a token.
	canBeEmpty bool
}

// or adds the opening of an alternative.
func (o *opening) or(other opening) {
	o.first.add(other.first)
	o.canBeEmpty = o.canBeEmpty || other.canBeEmpty
}

func openingOf(word string) (o opening) {
	bucket := bucketOf(word)
	o.first[bucket/64] = 1 << (bucket % 64)
	return o
}

// skimPhrase reads one alternative for its opening alone, and builds nothing. Most phrases need no more.
func (p *parser) skimPhrase() opening {
	phrase := opening{canBeEmpty: true}
	for phrase.canBeEmpty && !p.isAtPhraseEnd() {
		next := p.skimElement(p.symbol())
		phrase.first.add(next.first)
		phrase.canBeEmpty = next.canBeEmpty
	}
	p.skipAlternative()
	return phrase
}

func (p *parser) isAtPhraseEnd() bool {
	p.rest = strings.TrimLeft(p.rest, " ")
	return p.rest == "" || strings.IndexByte("|)]", p.rest[0]) >= 0
}

func (p *parser) skimElement(symbol string) opening {
	switch symbol {
	case "(", "[":
		group := opening{canBeEmpty: symbol == "["}
		for more := true; more; more = p.symbol() == "|" {
			group.or(p.skimPhrase())
		}
		return group
	case "!":
		if excluded := p.symbol(); !strings.HasPrefix(excluded, "@") {
			p.skimElement(excluded)
		}
		return opening{canBeEmpty: true}
	}
	if first, _ := utf8.DecodeRuneInString(symbol); isHan(first) {
		return openingOf(simplify(symbol[:hanWidth]))
	}
	stem, endings, _ := strings.Cut(symbol, "+")
	if !isPlainWord(stem) {
		return p.element(symbol).opening
	}
	forms := openingOf(stem)
	for ending := range strings.SplitSeq(endings, "+") {
		if !isPlainWord(stem + ending) {
			return p.element(symbol).opening
		}
		forms.or(openingOf(stem + ending))
	}
	return forms
}
