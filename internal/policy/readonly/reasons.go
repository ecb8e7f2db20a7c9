package readonly

import (
	"onscope/internal/text/plain"
)

// maxQuoted bounds, in characters, the piece of a command line that a reason repeats.
const maxQuoted = 80

func quoted(text string) string { return plain.Line(plain.Clip(text, maxQuoted)) }
