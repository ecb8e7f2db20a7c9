package specfile

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"onscope/internal/read/prose"
	"onscope/internal/text/datalist"
	"onscope/internal/text/plain"
)

var (
	//go:embed words.txt
	wordsFile string
	//go:embed titles.txt
	titlesFile string
)

var words = prose.NewWordLists(wordsFile)

var titleLists = sync.OnceValue(func() datalist.Lists { return datalist.Parse(prose.Fold(titlesFile)) })

// titles returns the pattern of a list of titles.txt, which matches a whole folded title.
func titles(list string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:` + strings.Join(titleLists()[list], "|") + `)$`)
	})
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// lazy compiles a pattern on first use, to keep it out of the hook's start-up.
func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Narrow turns full-width letters, digits, punctuation and spaces into their ASCII forms, one for one.
func Narrow(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case '！' <= r && r <= '～':
			return r - ('！' - '!')
		case unicode.Is(unicode.Zs, r):
			return ' '
		}
		return r
	}, text)
}

// Join makes one line of several, without the marks of bold text.
func Join(lines []string) string { return plain.Squeeze(withoutBold(strings.Join(lines, " "))) }

func withoutBold(text string) string { return strings.ReplaceAll(text, "**", "") }

func joinCells(cells []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" }), " | ")
}

func isStruckOut(text string) bool { return strings.HasPrefix(strings.TrimLeft(text, "|* "), "~~") }

var (
	// 應 and 需 are also the ends and starts of nouns, such as 回應, 應用 and 需求.
	obligation = lazy(`\b(?:must|shall|should|needs? to|ha(?:s|ve) to|(?:is|are) required|may not)\b|` +
		`必须|务必|不得|不可以|禁止|一定要|要能|[须需]要|(?:^|[^响对相适反供效回感])应(?:[^用对答]|$)|(?:^|[^无按所必刚])[须需][^求知]`)
	question = lazy(`\?[*_ ]*$`)
)

// obliges reports whether a text says that something must be so.
func obliges(text string) bool {
	text = prose.Fold(text)
	return obligation().MatchString(text) && !question().MatchString(text)
}
