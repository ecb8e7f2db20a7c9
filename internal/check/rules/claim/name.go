package claim

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"onscope/internal/check/facts/brief"
	"onscope/internal/read/prose"
)

// name is a file or a symbol, as a sentence gives it.
type name struct {
	text   string
	isPath bool
	// span covers its tokens, of which src/pay.py has three.
	span prose.Span
}

// nameAt reads the name that starts at a token: inline code, a path, or a call such as refund().
func nameAt(s *prose.Sentence, i int) (name, bool) {
	if i >= len(s.Tokens) {
		return name{}, false
	}
	start := s.Tokens[i].Start
	end := s.Tokens[i].End
	isMarked := s.Text[start] == '`'
	if !isMarked {
		start = len(strings.TrimRightFunc(s.Text[:start], isPathRune))
		end = len(s.Text) - len(strings.TrimLeftFunc(s.Text[start:], isPathRune))
		if isMarked = strings.HasPrefix(s.Text[end:], "()"); isMarked {
			end += len("()")
		}
	}
	text := strings.TrimRight(strings.Trim(s.Text[start:end], "`"), ".")
	// The line in pay.py:12 is no part of the name.
	if file, line, _ := strings.Cut(text, ":"); strings.Trim(line, "0123456789-") == "" {
		text = strings.TrimSuffix(strings.TrimPrefix(file, "./"), "()")
	}
	length := slices.IndexFunc(s.Tokens[i:], func(t prose.Token) bool { return t.Start >= end })
	if length < 0 {
		length = len(s.Tokens) - i
	}
	found := name{text: text, isPath: isFile(text), span: prose.Span{Start: i, End: i + max(1, length)}}
	if found.isPath {
		return found, true
	}
	isCode := isMarked || strings.Contains(text, "_")
	return found, isCode && isIdentifier(text)
}

func isPathRune(r rune) bool { return isIdentifierRune(r) || strings.ContainsRune("./-", r) }

func isIdentifierRune(r rune) bool {
	if r > unicode.MaxASCII {
		return false
	}
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

func isIdentifier(text string) bool {
	return text != "" && !unicode.IsDigit(rune(text[0])) && strings.TrimFunc(text, isIdentifierRune) == ""
}

// isFile leaves out folders, globs and paths that need not lie in the project.
func isFile(text string) bool {
	if !brief.IsPath(text) || strings.ContainsAny(text, "*{<$~") || strings.HasPrefix(text, "/") {
		return false
	}
	base := path.Base(text)
	if base[0] == '.' && path.Ext(base) == base {
		// .hero-title is a CSS class.
		return base == ".env" || strings.HasSuffix(base, "rc") || strings.HasSuffix(base, "ignore")
	}
	return strings.Contains(base, ".") || base == text
}

// namesFrom reads a list such as "the `a` and `b` helpers". It stops at a name that only describes another word.
func namesFrom(s *prose.Sentence, i int) []name {
	var found []name
	for {
		i = skip(s, i, "before-name")
		n, isName := nameAt(s, i)
		if !isName {
			return found
		}
		i = skip(s, n.span.End, "kind-of-name")
		// In "added `retry` support" nothing need be called retry.
		if i < len(s.Tokens) && !words("after-name").StartsAt(s, i) {
			return found
		}
		found = append(found, n)
		next := skip(s, i, "between-names")
		if next == i {
			return found
		}
		i = next
	}
}

// skip returns the first token from i on that is not one of a pattern's words.
func skip(s *prose.Sentence, i int, pattern string) int {
	for i < len(s.Tokens) && words(pattern).StartsAt(s, i) {
		i++
	}
	return i
}
