package pattern

import (
	"slices"
	"strings"
)

// neededLiterals returns sets of strings such that a text can match the regexp only if it holds
// one string of each set. It reads the source directly, because regexp/syntax takes ten times as long.
func neededLiterals(source string) [][]string {
	needs, _ := alternatives(source)
	return needs
}

func holdsAll(text string, needs [][]string) bool {
	for _, set := range needs {
		if !slices.ContainsFunc(set, func(literal string) bool { return strings.Contains(text, literal) }) {
			return false
		}
	}
	return true
}

// alternatives reads up to an unmatched closing parenthesis, and returns the rest from there.
func alternatives(source string) (needs [][]string, rest string) {
	needs, rest = sequence(source)
	if !strings.HasPrefix(rest, "|") {
		return needs, rest
	}
	var union []string
	for required := true; ; needs, rest = sequence(rest[1:]) {
		if required = required && len(needs) > 0; required {
			union = append(union, needs[0]...)
		}
		switch {
		case strings.HasPrefix(rest, "|"):
		case required:
			return [][]string{union}, rest
		default:
			return nil, rest
		}
	}
}

// sequence reads one alternative. Its most telling set comes first.
func sequence(source string) (needs [][]string, rest string) {
	run := ""
	endRun := func() {
		if run != "" {
			needs, run = append(needs, []string{run}), ""
		}
	}
	for rest = source; rest != "" && rest[0] != '|' && rest[0] != ')'; {
		literal, inner, after := atom(rest)
		quantifier := ""
		quantifier, rest = repetition(after)
		if quantifier == "" || quantifier[0] == '+' {
			run += literal
			needs = append(needs, inner...)
		}
		if literal == "" || quantifier != "" {
			endRun()
		}
	}
	endRun()
	slices.SortStableFunc(needs, func(a, b []string) int { return selectivity(b) - selectivity(a) })
	return needs, rest
}

// selectivity favours few and long strings.
func selectivity(set []string) int {
	shortest := len(slices.MinFunc(set, func(a, b string) int { return len(a) - len(b) }))
	return 8*min(shortest, 4) + min(shortest, 8) - min(len(set), 12)
}

// atom reads one character, class or group.
func atom(source string) (literal string, needs [][]string, rest string) {
	switch source[0] {
	case '(':
		needs, rest = alternatives(strings.TrimPrefix(source[1:], "?:"))
		return "", needs, rest[1:]
	case '[':
		end := 1
		for ; source[end] != ']'; end++ {
			if source[end] == '\\' {
				end++
			}
		}
		return "", nil, source[end+1:]
	case '\\':
		if c := source[1] | 0x20; 'a' <= c && c <= 'z' {
			return "", nil, source[2:]
		}
		return source[1:2], nil, source[2:]
	case '.', '^', '$':
		return "", nil, source[1:]
	}
	size := 1
	for size < len(source) && source[size]&0xC0 == 0x80 {
		size++
	}
	return source[:size], nil, source[size:]
}

func repetition(source string) (quantifier, rest string) {
	rest = source
	if strings.HasPrefix(rest, "{") {
		_, rest, _ = strings.Cut(rest, "}")
	}
	rest = strings.TrimLeft(rest, "*+?")
	return source[:len(source)-len(rest)], rest
}
