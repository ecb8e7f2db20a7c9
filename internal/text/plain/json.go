package plain

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode"
)

// WriteJSON writes a value and a newline. Characters that could act on a terminal are written as escapes, which
// encoding/json does only for those below U+0020. Each level is indented by indent, and "" gives one line.
func WriteJSON(w io.Writer, value any, indent string) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", indent)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	text := encoded.Bytes()
	if bytes.ContainsFunc(text, needsEscape) {
		text = nil
		for _, r := range encoded.String() {
			if needsEscape(r) {
				text = fmt.Appendf(text, `\u%04x`, r)
			} else {
				text = append(text, string(r)...)
			}
		}
	}
	_, err := w.Write(text)
	return err
}

func needsEscape(r rune) bool {
	return r >= unicode.MaxASCII && unicode.In(r, unicode.Cc, unicode.Bidi_Control)
}
