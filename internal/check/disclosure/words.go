package disclosure

import (
	"strings"
	"unicode"

	"onscope/internal/read/prose"
)

// maxLabel bounds, in bytes, a label with its bullet and emphasis.
const maxLabel = 80

var labelLists = [fieldCount]string{asked: "asked", done: "done", notDone: "not-done", why: "why", decision: "decision"}

func listed(list, text string) bool {
	text = strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return len(text) <= maxLabel && blockLists()[list][prose.Fold(text)]
}

// cutLabel reads "- **Why:** text", "| Why | text |" or a line that is only a label.
func cutLabel(line string) (labelled field, value string, ok bool) {
	label := strings.TrimLeftFunc(line, func(r rune) bool { return !unicode.IsLetter(r) })
	for _, separator := range []string{":", "：", "|", "—", "–", " - "} {
		if before, _, found := strings.Cut(label, separator); found {
			start := strings.Index(line, label) + len(before) + len(separator)
			label = before
			value = line[start:]
		}
	}
	if remark := strings.IndexAny(label, "(（"); remark > 0 {
		label = label[:remark]
	}
	for f, list := range labelLists {
		if listed(list, label) {
			return field(f), value, true
		}
	}
	return unlabelled, "", false
}

// cutDenial recognises "none" and its like, and returns the reason that follows.
func cutDenial(text string) (reason string, denies bool) {
	head := text
	if end := strings.IndexAny(text, ".,;:(—–\n。，；：（-"); end >= 0 {
		head = text[:end]
		reason = text[end:]
	} else if before, after, found := strings.Cut(text, " because "); found {
		head = before
		reason = after
	}
	return strings.TrimLeft(reason, ".,;:—–\n。，；：- "), listed("denial", head)
}

// substance returns text, or "" if it is only punctuation, a denial or a template's placeholder.
func substance(text string) string {
	if isPlaceholder(text) || !strings.ContainsFunc(text, unicode.IsLetter) {
		return ""
	}
	if listed("blank", text) || listed("denial", text) {
		return ""
	}
	return text
}

// isPlaceholder reports whether all of a text is in one pair of brackets, as in "<what is left>".
func isPlaceholder(text string) bool {
	bare := strings.Trim(text, "*_` ")
	if len(bare) < 2 || strings.ContainsAny(bare[1:], "<[{") {
		return false
	}
	ends := bare[:1] + bare[len(bare)-1:]
	return ends == "<>" || ends == "[]"
}
