// Package report presents results: as text, JSON, Markdown, SARIF, workflow commands and HTML.
package report

import "onscope/internal/text/locale"

// Format is a value of --format.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
	SARIF    Format = "sarif"
	GitHub   Format = "github"
	HTML     Format = "html"
)

// Style is how to present a result to its reader.
type Style struct {
	Format Format
	Locale locale.Locale
	// Color is set for text on a terminal.
	Color bool
	// Width is the number of columns at which text wraps.
	// It is 0, and nothing wraps, unless the text is for a terminal.
	Width int
}

// Tone is the meaning of a colour.
type Tone string

// The tones, as SGR parameters.
const (
	Bad       Tone = "31"
	Good      Tone = "32"
	Caution   Tone = "33"
	Contested Tone = "35"
	Mild      Tone = "36"
	Strong    Tone = "1"
	Faint     Tone = "2"
)

// Paint colours text, if colour is on.
func (s Style) Paint(tone Tone, text string) string {
	if !s.Color || tone == "" || text == "" {
		return text
	}
	return "\x1b[" + string(tone) + "m" + text + "\x1b[0m"
}

// Say renders a sentence in the reader's language.
func (s Style) Say(text locale.Text, args ...any) string { return text.In(s.Locale, args...) }
