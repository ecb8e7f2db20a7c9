package prose

import (
	_ "embed"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// simplified pairs Traditional characters with their Simplified forms, one pair a line, in order.
// It is the kSimplifiedVariant field of the Unihan database (© Unicode, Inc., Unicode licence), for U+4E00 to U+9FFF.
// Lines have one width, so it is searched where it lies and costs nothing to load.
//
//go:embed simplified.txt
var simplified string

const (
	hanWidth  = len("漢")
	pairWidth = len("漢汉\n")
)

// Fold removes the differences that do not change what a text says: letter case, width and Chinese script.
func Fold(text string) string { return strings.Map(foldRune, text) }

func foldRune(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
	case isHan(r):
		r, _ = utf8.DecodeRuneInString(simplify(string(r)))
	case '！' <= r && r <= '～':
		r -= '！' - '!'
	case r == '’':
		return '\''
	}
	return unicode.ToLower(r)
}

func isHan(r rune) bool { return 0x3400 <= r && r <= 0x9fff }

// simplify returns the Simplified form of one Chinese character.
func simplify(character string) string {
	pair, found := sort.Find(len(simplified)/pairWidth, func(i int) int {
		return strings.Compare(character, simplified[i*pairWidth:][:hanWidth])
	})
	if found {
		return simplified[pair*pairWidth+hanWidth:][:hanWidth]
	}
	return character
}
