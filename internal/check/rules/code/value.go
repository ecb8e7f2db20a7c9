package code

import (
	"slices"
	"strings"

	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
)

// value is the class of an expression, from the least informative to the most.
type value uint8

const (
	// nothing is no value, a null, or an empty collection.
	nothing value = iota
	// zero is false or 0.
	zero
	// success is true, or a result that says so.
	success
	// literal is any other fixed data.
	literal
	// passedThrough is a parameter, unchanged.
	passedThrough
	computed
)

// longestLiteral bounds the text of an expression that is still taken for fixed data.
const longestLiteral = 4 << 10

// classify says whether an expression depends on anything, and what it amounts to if it does not.
func (b *body) classify(span syntax.Span) value {
	if span.End-span.Start > longestLiteral {
		return computed
	}
	bare, code := strings.TrimRight(span.In(b.side.Bare), "; "), strings.TrimRight(span.In(b.side.Code), "; ")
	if slices.Contains(b.node.Parameters, strings.TrimSuffix(strings.TrimPrefix(bare, "$"), ", nil")) || b.copiesInsteadOfTransforming(bare) {
		return passedThrough
	}
	if strings.Contains(bare, "</") || strings.Contains(bare, "/>") {
		return computed // Markup is a component's whole job.
	}
	hasData, echoes := false, pattern.List("interpolation").Match(code)
	for at, word := range syntax.Words(bare) {
		switch {
		case '0' <= word[0] && word[0] <= '9':
			hasData = hasData || strings.Trim(word, "0fdlmFDLM_") != ""
		case slices.Contains(b.constants, word):
			hasData = true
		case b.bringsNoData(word, bare[:at], bare[at+len(word):]), isDurationUnit(bare, at):
		case b.isEcho(word, bare[:at], bare[at+len(word):]):
			echoes = true
		default:
			return computed
		}
	}
	switch {
	case echoes && pattern.List("success-record").Match(code):
		return success
	case echoes && hasData && pattern.List("reading-route").Match(b.node.Head.In(b.side.Bare)),
		echoes && pattern.List("list-of-records").Match(bare) && !slices.ContainsFunc(b.node.Parameters, func(name string) bool { return strings.Contains(bare, name+".") }):
		return literal
	case echoes:
		return computed
	case pattern.List("success-value").Match(code):
		return success
	case hasData || bare != code && pattern.List("text-value").Match(code):
		return literal
	case pattern.List("zero-value").Match(bare):
		return zero
	case pattern.List("named-constant").Match(bare) && !pattern.List("names-of-nothing").Has(syntax.LastWord(bare)):
		return computed
	}
	return nothing
}

// copiesInsteadOfTransforming reports whether an expression only copies a parameter, where the name calls for more than that.
func (b *body) copiesInsteadOfTransforming(bare string) bool {
	if !pattern.List("transform-verbs").Has(b.verb()) {
		return false
	}
	copied := pattern.List("copy-of-value").Find(bare)
	return copied != nil && slices.Contains(b.node.Parameters, copied[1])
}

// bringsNoData reports whether a word of an expression is a keyword, key, type or wrapper.
func (b *body) bringsNoData(word, before, after string) bool {
	before, after = strings.TrimRight(before, " \t\n"), strings.TrimLeft(after, " ")
	isKey := strings.HasPrefix(after, ":") && !strings.HasPrefix(after, "::") && !strings.HasSuffix(before, "?") ||
		strings.HasPrefix(after, "=") && !strings.HasPrefix(after, "==") && !strings.HasPrefix(after, "=>") && before != ""
	isCapital := 'A' <= word[0] && word[0] <= 'Z'
	switch {
	case isKey, len(word) == 1 && (strings.HasPrefix(after, `"`) || strings.HasPrefix(after, "'")):
		return true
	case slices.Contains(b.node.Parameters, word), strings.HasSuffix(before, "$"), strings.HasSuffix(before, "@"):
		return false
	case pattern.List("constant-words").Has(word), strings.HasSuffix(word, "_OK"), strings.HasSuffix(word, "_SUCCESS"):
		return true
	case strings.HasPrefix(after, "(") || strings.HasPrefix(after, "!"):
		isSystemCall := b.side.Language.Name == "swift" && len(word) > 1 && word[1] <= 'Z' // As in CGMainDisplayID().
		isConstructor := isCapital && !b.side.Language.CapitalFunctions && !isSystemCall || syntax.LastWord(before) == "new"
		return isConstructor || pattern.List("wrapper-words").Has(word)
	case isCapital:
		// In these languages a bare capitalised name is usually a property.
		return !b.side.Language.CapitalFunctions || after != "" && strings.IndexByte("{.<[>\n", after[0]) >= 0 || pattern.List("wrapper-words").Has(word)
	}
	return pattern.List("wrapper-words").Has(word) && (strings.HasSuffix(before, ".") || strings.HasPrefix(after, ".")) || pattern.List("qualified-type").Match(after)
}

// isDurationUnit reports whether the word at an offset is either half of a name such as time.Second.
func isDurationUnit(bare string, at int) bool {
	before := strings.TrimSuffix(bare[:at], "time.")
	return strings.HasPrefix(bare[len(before):], "time.") && pattern.List("duration-unit").Match(bare[len(before):])
}

// isEcho reports whether a word only repeats an argument or adds an id or a time, as a faked receipt does.
func (b *body) isEcho(word, before, after string) bool {
	isField := strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "..") && !strings.HasPrefix(after, "(")
	return isField || slices.Contains(b.node.Parameters, word) && !strings.HasSuffix(before, "...") || pattern.List("stamp-words").Has(word)
}
