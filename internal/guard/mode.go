package guard

import (
	"strings"
	"unicode"

	"onscope/internal/read/prose"
)

// mode is what a prompt's prefix asks for.
type mode int

const (
	unmarked mode = iota
	asks
	works
)

// modeOf reads a prompt's prefix, and returns the prompt without it.
func modeOf(prompt string) (mode, string) {
	isBlank := func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }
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
	case "do":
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
