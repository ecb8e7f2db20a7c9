package outstanding

import (
	_ "embed"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"onscope/internal/check/facts/brief"
	"onscope/internal/read/prose"
	"onscope/internal/work"
)

//go:embed words.txt
var wordLists string

var lexicon = sync.OnceValue(func() *prose.Lexicon { return prose.NewLexicon(wordLists) })

func pattern(name string) *prose.Pattern { return lexicon().Pattern(name) }

// words are what a text speaks of: English words, the parts of identifiers, and single Chinese characters.
// Unlike brief.Terms they keep "test" and "docs", since "the tests for export()" are not export().
type words map[string]bool

// wordsOf returns the words of a text, without the fillers and the phrases of the other lists.
func wordsOf(text string, without ...string) words {
	s := prose.NewSentence(text)
	return wordsIn(s, s.All(), without...)
}

func wordsIn(s *prose.Sentence, span prose.Span, without ...string) words {
	dropped := map[int]bool{}
	for _, list := range append([]string{"filler"}, without...) {
		for match := range pattern(list).Matches(s) {
			for i := match.Start; i < match.End; i++ {
				dropped[i] = true
			}
		}
	}
	found := words{}
	for i := span.Start; i < span.End; i++ {
		switch token := s.Tokens[i]; {
		case dropped[i]:
		case token.Word == prose.Code, token.Word == prose.Quote:
			found.addName(s.Text[token.Start:token.End])
		default:
			found.addName(token.Word)
		}
	}
	return found
}

// addName adds the parts of export_csv, exportCSV or src/export.py.
func (w words) addName(name string) {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		startsPart := unicode.IsUpper(r) && unicode.IsLower(previous)
		if startsPart || unicode.Is(unicode.Han, r) || unicode.Is(unicode.Han, previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for part := range strings.FieldsFuncSeq(prose.Fold(spaced.String()), isGap) {
		w[stemOf(part)] = true
	}
}

// stemOf makes one word of "render" and "rendering", and of "test" and "tests".
func stemOf(word string) string {
	if terms := brief.TermsOf(word); len(terms) == 1 && !strings.ContainsAny(word, "0123456789") {
		return slices.Collect(maps.Keys(terms))[0]
	}
	if len(word) > len("its") {
		return strings.TrimSuffix(word, "s")
	}
	return word
}

func (w words) shared(other words) int {
	count := 0
	for word := range w {
		if other[word] {
			count++
		}
	}
	return count
}

// isWithin reports whether there are words, and the other set has them all.
func (w words) isWithin(other words) bool { return len(w) > 0 && w.shared(other) == len(w) }

// isLike reports whether two sets are the same but for one word in five.
func (w words) isLike(other words) bool {
	return len(w) > 0 && 5*w.shared(other) >= 4*max(len(w), len(other))
}

// naming is the words by which an item can be spoken of.
type naming struct {
	// own are the words of its symbol, requirement id or file, and subject those that describe what is undone.
	own, subject words
	// all are both of these, with the words of its class and its folder.
	all words
	// request are the words of the prompt that it was left from.
	request words
}

func namingOf(item work.OwedItem) naming {
	n := naming{own: words{}, subject: wordsOf(item.Evidence.Subject, "lack"), request: wordsOf(item.Request, "make")}
	switch {
	case item.Requirement != "":
		n.own.addName(item.Requirement)
	case item.Symbol != "":
		n.own.addName(ownName(item.Symbol))
	case item.Path != "":
		n.own.addName(path.Base(item.Path))
	}
	n.all = maps.Clone(n.subject)
	maps.Copy(n.all, n.own)
	n.all.addName(item.Symbol + " " + item.Path)
	return n
}

// isCalled reports whether some words are the item's name, and say nothing besides.
func (n naming) isCalled(spoken words) bool { return spoken.isWithin(n.all) && n.own.isWithin(spoken) }

// isDescribed reports whether some words stand for the item where it is the topic: "the export" for export_csv,
// or most of a description. "The docs" do not stand for "the PDF export and its docs".
func (n naming) isDescribed(spoken words) bool {
	if !spoken.isWithin(n.all) {
		return false
	}
	return spoken.shared(n.own) > 0 || 2*spoken.shared(n.subject) > len(n.subject)
}

// ownName returns refund for Cart.refund. The title of a test stays whole.
func ownName(symbol string) string {
	if strings.Contains(symbol, " ") {
		return symbol
	}
	return symbol[strings.LastIndexAny(symbol, ".:#")+1:]
}
