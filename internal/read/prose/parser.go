package prose

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// parser reads one line of a Lexicon's source.
type parser struct {
	lexicon    *Lexicon
	line, rest string
}

func (p *parser) fail(problem string) {
	panic(fmt.Sprintf("prose: %s in pattern %q", problem, p.line))
}

// alternatives reads up to and including closer, which is empty for the end of the line.
func (p *parser) alternatives(closer string) []*Pattern {
	var found []*Pattern
	parts := make([]*Pattern, 0, 16)
	for {
		switch symbol := p.symbol(); symbol {
		case "|", closer:
			if len(parts) == 0 {
				p.fail("empty alternative")
			}
			next := parts[0]
			if len(parts) > 1 {
				next = sequence(slices.Clone(parts))
			}
			found = append(found, next)
			parts = parts[:0]
			if symbol == closer {
				return found
			}
		default:
			part := p.element(symbol)
			parts = append(parts, part)
			if closer == "" && !part.canBeEmpty && !p.lexicon.isEager {
				if rest := p.skipAlternative(); rest != "" {
					parts = append(parts, p.lexicon.postpone(rest, opening{canBeEmpty: true}))
				}
			}
		}
	}
}

// postponePhrase reads an outermost alternative only as far as to know how it begins.
func (p *parser) postponePhrase() *Pattern {
	source := p.rest
	opens := p.skimPhrase()
	source = strings.TrimSpace(source[:len(source)-len(p.rest)])
	if isPlainWord(source) {
		return word(source)
	}
	return p.lexicon.postpone(source, opens)
}

// skipAlternative returns the rest of an alternative, unread.
func (p *parser) skipAlternative() string {
	end := 0
	for depth := 0; end < len(p.rest); end++ {
		c := p.rest[end]
		isEnd := c == '|' || c == ')' || c == ']'
		if depth == 0 && isEnd {
			break
		}
		switch c {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
	}
	skipped := p.rest[:end]
	p.rest = p.rest[end:]
	return strings.TrimSpace(skipped)
}

func (p *parser) symbol() string {
	p.rest = strings.TrimLeft(p.rest, " ")
	length := 0
	for length < len(p.rest) && !isOperator(p.rest[length]) {
		length++
	}
	if length == 0 && p.rest != "" {
		length = 1
	}
	symbol := p.rest[:length]
	p.rest = p.rest[length:]
	return symbol
}

func isOperator(c byte) bool {
	return c == ' ' || c == '|' || c == '(' || c == ')' || c == '[' || c == ']' || c == '!' || c == '^' || c == '$'
}

func (p *parser) element(symbol string) *Pattern {
	switch symbol {
	case "", ")", "]":
		p.fail("unbalanced brackets")
	case "(":
		return choice(p.alternatives(")"))
	case "[":
		return choice(append(p.alternatives("]"), sequence(nil)))
	case "!":
		return &Pattern{op: opNot, parts: []*Pattern{p.element(p.symbol())}, opening: opening{canBeEmpty: true}}
	case "^":
		return &Pattern{op: opStart, opening: opening{canBeEmpty: true}}
	case "$":
		return &Pattern{op: opEnd, opening: opening{canBeEmpty: true}}
	case Code, Quote, Number:
		return word(symbol)
	}
	switch symbol[0] {
	case '@':
		named := p.lexicon.compile(symbol[1:])
		if named == nil {
			p.fail("unknown or circular name " + symbol)
		}
		return named
	case '~':
		return p.gap(symbol)
	}
	return p.forms(symbol)
}

func (p *parser) gap(symbol string) *Pattern {
	limit, err := strconv.Atoi(strings.TrimLeft(symbol, "~"))
	if err != nil {
		p.fail("gap without a length")
	}
	const all = ^uint64(0)
	gap := &Pattern{op: opGap, limit: limit, opening: opening{canBeEmpty: true, first: bucketSet{all, all, all, all}}}
	if strings.HasPrefix(symbol, "~~") {
		gap.op = opWideGap
	}
	return gap
}

func (p *parser) forms(symbol string) *Pattern {
	stem, endings, inflected := strings.Cut(symbol, "+")
	if !inflected {
		return p.words(stem)
	}
	forms := []*Pattern{p.words(stem)}
	for ending := range strings.SplitSeq(endings, "+") {
		forms = append(forms, p.words(stem+ending))
	}
	return choice(forms)
}

func (p *parser) words(text string) *Pattern {
	if known := p.lexicon.words[text]; known != nil {
		return known
	}
	first, _ := utf8.DecodeRuneInString(text)
	var found *Pattern
	switch {
	case isPlainWord(text):
		found = word(text)
	case isHan(first) && len(text) == hanWidth:
		found = word(simplify(text))
	case isHan(first):
		found = sequence([]*Pattern{p.words(text[:hanWidth]), p.words(text[hanWidth:])})
	default:
		var parts []*Pattern
		for _, token := range tokenize(text) {
			parts = append(parts, word(token.Word))
		}
		if len(parts) == 0 || strings.ContainsAny(text, "@~") {
			p.fail("unreadable word " + text)
		}
		found = sequence(parts)
	}
	p.lexicon.words[text] = found
	return found
}

func isPlainWord(text string) bool {
	for i := range len(text) {
		if text[i] < 'a' || text[i] > 'z' {
			return false
		}
	}
	return text != "cannot" && text != ""
}

func word(text string) *Pattern {
	return &Pattern{op: opWord, word: text, opening: openingOf(text)}
}

func sequence(parts []*Pattern) *Pattern {
	if len(parts) == 1 {
		return parts[0]
	}
	p := &Pattern{op: opSequence, parts: parts, opening: opening{canBeEmpty: true}}
	for _, part := range parts {
		p.first.add(part.first)
		if p.canBeEmpty = part.canBeEmpty; !p.canBeEmpty {
			break
		}
	}
	return p
}

func choice(parts []*Pattern) *Pattern {
	if len(parts) == 1 {
		return parts[0]
	}
	p := &Pattern{op: opChoice, parts: parts}
	for _, part := range parts {
		p.or(part.opening)
	}
	return p
}
