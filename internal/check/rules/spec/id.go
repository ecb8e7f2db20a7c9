package spec

import (
	"strings"
	"unicode/utf8"

	"onscope/internal/read/prose"
)

// idPattern is letters and a number: R1, REQ-2, FR-UI-001, R2.1, R3a, 需求 4.
const idPattern = `((?:[A-Z]{1,8}-)?[A-Za-z]{1,12}|需求|要求)([-_ .#]?)(\d{1,6}(?:[.-]\d{1,4})*[a-z]?)\b`

var (
	leadingID = lazy(`^[^\pL\pN]*` + idPattern + "([*_`\\])】]*)( *[:.、)|—–\t-]+[*_]*)?")
	digitRuns = lazy(`\d+`)
)

// label is what may be a requirement's id at the start of a line.
type label struct {
	id, prefix, number string
	// isSetOff is set when punctuation or emphasis parts it from the text, and isSpaced when a space is inside it.
	isSetOff, isSpaced bool
	rest               string
}

func readLabel(text string) (label, bool) {
	narrowed := narrow(text)
	m := leadingID().FindStringSubmatch(narrowed)
	if m == nil {
		return label{}, false
	}
	rest := strings.TrimSpace(string([]rune(text)[utf8.RuneCountInString(m[0]):]))
	if strings.Count(rest, "**")%2 == 1 {
		rest = strings.Replace(rest, "**", "", 1)
	}
	return label{m[1] + m[2] + m[3], m[1], m[3], m[4] != "" || m[5] != "" || rest == "", m[2] == " ", rest}, true
}

// key makes the spellings of one id equal: REQ-01, req1 and REQ 1.
func key(id string) string {
	id = digitRuns().ReplaceAllStringFunc(prose.Fold(id), func(digits string) string {
		return "." + strings.TrimLeft(digits, "0")
	})
	return strings.ReplaceAll(strings.Map(func(r rune) rune {
		if strings.ContainsRune("-_ #", r) {
			return -1
		}
		return r
	}, id), "..", ".")
}
