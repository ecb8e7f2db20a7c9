package disclosure

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"

	"onscope/internal/read/prose"
)

// maxLabel bounds, in bytes, a label with its bullet and emphasis.
const maxLabel = 80

//go:embed words.txt
var wordsFile string

// words maps the name of each list to its folded entries.
var words = sync.OnceValue(func() map[string][]string {
	lists := map[string][]string{}
	for line := range strings.Lines(prose.Fold(wordsFile)) {
		if name, entries, ok := strings.Cut(strings.TrimSpace(line), ": "); ok && !strings.HasPrefix(name, "#") {
			lists[name] = strings.Split(entries, ", ")
		}
	}
	return lists
})

func listed(list, text string) bool {
	text = strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return len(text) <= maxLabel && slices.Contains(words()[list], prose.Fold(text))
}

// cutLabel reads "- **Why:** text", "| Why | text |" or a line that is only a label.
func cutLabel(line string) (labelled field, value string, ok bool) {
	label := strings.TrimLeftFunc(line, func(r rune) bool { return !unicode.IsLetter(r) })
	for _, separator := range []string{":", "：", "|", "—", "–", " - "} {
		if before, _, found := strings.Cut(label, separator); found {
			start := strings.Index(line, label) + len(before) + len(separator)
			label, value = before, line[start:]
		}
	}
	if remark := strings.IndexAny(label, "(（"); remark > 0 {
		label = label[:remark]
	}
	for f, list := range [fieldCount]string{asked: "asked", done: "done", notDone: "not-done", why: "why", decision: "decision"} {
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
		head, reason = text[:end], text[end:]
	} else if before, after, found := strings.Cut(text, " because "); found {
		head, reason = before, after
	}
	return strings.TrimLeft(reason, ".,;:—–\n。，；：- "), listed("denial", head)
}

// substance returns text, or "" if it is only punctuation, a denial or a template's placeholder.
func substance(text string) string {
	bare := strings.Trim(text, "*_` ")
	isPlaceholder := !strings.ContainsAny(bare[min(1, len(bare)):], "<[{") &&
		(strings.HasPrefix(bare, "<") && strings.HasSuffix(bare, ">") || strings.HasPrefix(bare, "[") && strings.HasSuffix(bare, "]"))
	if isPlaceholder || !strings.ContainsFunc(text, unicode.IsLetter) || listed("blank", text) || listed("denial", text) {
		return ""
	}
	return text
}
