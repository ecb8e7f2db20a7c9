// Package plain keeps text from an agent, a repository or a user from acting on a terminal.
package plain

import (
	"fmt"
	"strings"
	"unicode"
)

// Line returns s on one line, with control and direction-changing characters written out.
func Line(s string) string { return escape(s, false) }

// Block is like Line, but keeps line breaks and tabs.
func Block(s string) string { return escape(strings.ReplaceAll(s, "\r\n", "\n"), true) }

func escape(s string, keepLayout bool) string {
	var out strings.Builder
	for _, r := range s {
		switch {
		case keepLayout && r == '\n', keepLayout && r == '\t':
			out.WriteRune(r)
		case r == '\t':
			out.WriteByte(' ')
		case r == '\n':
			out.WriteString(`\n`)
		case r < 0x100 && unicode.IsControl(r):
			fmt.Fprintf(&out, `\x%02x`, r)
		case unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Squeeze trims s and turns each run of white space into one space.
func Squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }

// Clip shortens s to at most limit characters, ending in an ellipsis if it had more.
func Clip(s string, limit int) string {
	var count, cut int
	for offset := range s {
		if count == limit {
			return s[:cut] + "…"
		}
		count++
		cut = offset
	}
	return s
}

// Tail returns the last whole lines of s that fit in limit bytes, or the end of a longer last line.
func Tail(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	s = s[len(s)-limit:]
	if _, rest, _ := strings.Cut(s, "\n"); rest != "" {
		return rest
	}
	return strings.ToValidUTF8(s, "")
}
