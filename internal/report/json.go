package report

import (
	"io"

	"onscope/internal/text/plain"
)

// WriteJSON writes a value as indented JSON.
func WriteJSON(w io.Writer, value any) error { return plain.WriteJSON(w, value, "  ") }
