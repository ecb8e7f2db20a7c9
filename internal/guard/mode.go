package guard

import (
	"slices"
	"strings"
	"unicode"

	"onscope/internal/read/markdown"
	"onscope/internal/read/prose"
)

// mode is what a prompt's prefix asks for.
type mode int

const (
	unmarked mode = iota
	asks
	works
)

// answerOnly, at the start of any line, counts as the prefix ask:.
const answerOnly = "ANSWER-ONLY"

// modeOf reads what a prompt asks for, and returns the prompt without its prefix.
func modeOf(prompt string) (mode, string) {
	asked, request := prefixOf(prompt)
	if hasAnswerOnlyLine(prompt) {
		return asks, request
	}
	return asked, request
}

// hasAnswerOnlyLine passes over fenced code, which is a text that the person shows and not one that they say.
func hasAnswerOnlyLine(prompt string) bool {
	if !strings.Contains(prompt, answerOnly) {
		return false
	}
	lines := strings.Split(prompt, "\n")
	for _, block := range markdown.Read(prompt) {
		if block.Kind == markdown.Code {
			clear(lines[min(block.First-1, len(lines)):min(block.Last, len(lines))])
		}
	}
	return slices.ContainsFunc(lines, func(line string) bool {
		return strings.HasPrefix(strings.TrimLeftFunc(line, isBlank), answerOnly)
	})
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

func prefixOf(prompt string) (mode, string) {
	prompt = strings.TrimLeftFunc(prompt, isBlank)
	const longestPrefix = 16
	command, _, _ := strings.Cut(strings.Map(spaceOut, prompt[:min(len(prompt), longestPrefix)]), " ")
	if strings.EqualFold(command, "/ask") {
		return asks, prompt[len(command):]
	}
	colon := strings.IndexAny(prompt, ":：")
	if colon < 0 || colon > longestPrefix {
		return unmarked, prompt
	}
	rest := strings.TrimLeft(prompt[colon:], ":： ")
	switch prose.Fold(strings.TrimRightFunc(prompt[:colon], isBlank)) {
	case "ask", "问":
		return asks, rest
	case "do", "做":
		return works, rest
	}
	return unmarked, prompt
}

// spaceOut turns whatever cannot be part of a command's name into a space.
func spaceOut(r rune) rune {
	if r > unicode.MaxASCII || unicode.IsSpace(r) || r == ':' {
		return ' '
	}
	return r
}
