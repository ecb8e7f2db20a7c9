package brief

import (
	"strings"
	"sync"
	"unicode"

	"onscope/internal/read/prose"
)

// Terms are the words by which a text can be told from another: stems of English words and of the parts of
// identifiers, and pairs of Chinese characters. Words that any request holds are left out.
type Terms map[string]bool

var commonStems = sync.OnceValue(func() map[string]bool {
	stems := map[string]bool{}
	for _, word := range lists().Entries("common") {
		stems[stem(word)] = true
	}
	return stems
})

var withoutCommonChinese = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for _, word := range lists().Entries("common.chinese") {
		pairs = append(pairs, prose.Fold(word), " ")
	}
	return strings.NewReplacer(pairs...)
})

// TermsOf returns the terms of prose or code.
func TermsOf(text string) Terms {
	terms := Terms{}
	for word := range strings.FieldsFuncSeq(text, isNotLatin) {
		for _, part := range splitCamel(word) {
			if term := stem(strings.ToLower(part)); len(part) > 2 && !commonStems()[term] {
				terms[term] = true
			}
		}
	}
	if strings.IndexFunc(text, isHan) < 0 {
		return terms
	}
	for run := range strings.FieldsFuncSeq(withoutCommonChinese().Replace(prose.Fold(text)), isNotHan) {
		characters := []rune(run)
		for i := 1; i < len(characters); i++ {
			terms[string(characters[i-1:i+1])] = true
		}
	}
	return terms
}

func isHan(r rune) bool      { return r > unicode.MaxASCII && unicode.Is(unicode.Han, r) }
func isNotHan(r rune) bool   { return !isHan(r) }
func isNotLatin(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) }

// stem removes the endings by which "validate", "validates" and "validation", or "log" and "logging", differ.
func stem(word string) string {
	const shortest = 3
	for _, ending := range [...]string{"s", "ment", "ing", "ion", "ed", "er", "e", "y", "i"} {
		if rest, cut := strings.CutSuffix(word, ending); cut && len(rest) >= shortest {
			word = rest
		}
	}
	if last := len(word) - 1; last >= shortest && word[last] == word[last-1] {
		return word[:last]
	}
	return word
}

// Shared counts the terms that other holds too.
func (t Terms) Shared(other Terms) int {
	count := 0
	for term := range t {
		if other[term] {
			count++
		}
	}
	return count
}

// ComparableWith reports whether the two have terms in the same script. A Chinese request and English code
// share no word even when they are about the same thing.
func (t Terms) ComparableWith(other Terms) bool {
	if t.has(isHan) && other.has(isHan) {
		return true
	}
	return t.has(isNotHan) && other.has(isNotHan)
}

func (t Terms) has(isOfScript func(rune) bool) bool {
	for term := range t {
		if strings.IndexFunc(term, isOfScript) == 0 {
			return true
		}
	}
	return false
}
