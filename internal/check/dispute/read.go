// Package dispute reads the lines "onscope-dispute: ID REASON", with which a false alarm is answered in a pull
// request's description or in a commit message, and applies them to the findings.
package dispute

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"onscope/internal/read/markdown"
	"onscope/internal/text/plain"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

const (
	// MaxLines is how many disputes are read from one text.
	MaxLines = 1000
	// MaxReason is how many characters are kept of a reason.
	MaxReason = 1000
	// maxWrapped is how many further lines a reason may run over.
	maxWrapped = 20
)

// marker opens a line, after any marks of a list, a quote, a box or emphasis. A mention inside a sentence is none.
var marker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:[^\pL]|\[x\])*onscope[-‐‑–—_ ]?disputes?[*_\x60\s]*(?:[:=]|$|\s)`)
})

// firstID takes an id as reports print it, such as [code/stub 3f9a1c] and `code/stub` `3f9a1c`.
// Chinese may follow it without a space.
var firstID = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^[^\pL\pN]*(?:[a-z]+/[a-z-]+[^\pL\pN]+)?([0-9a-f]{4,12})(?:$|[^0-9a-z])`)
})

// nextID is longer, so that the "added" of "3f9a1c, added by the generator" is not taken for one.
var nextID = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^[\]\x60*]*\s*[,、､&+ ][^\pL\pN]*([0-9a-f]{6}|[0-9a-f]{12})(?:$|[^0-9a-z])`)
})

// Read returns the disputes of a text, and the text without their lines, which are no account of the work.
// A line in an HTML comment, as in a template, is none.
func Read(text string) (disputes []work.Dispute, rest string) {
	if !strings.Contains(strings.ToLower(width.Fold.String(text)), "dispute") {
		return nil, text
	}
	lines := markdown.VisibleLines(text)
	for i := 0; i < len(lines) && len(disputes) < MaxLines; i++ {
		value, found := cutMarker(lines[i])
		if !found {
			continue
		}
		lines[i] = ""
		ids, reason := cutIDs(value)
		for end := i + maxWrapped; i < end && i+1 < len(lines) && continues(reason, lines[i+1]); i++ {
			reason = strings.TrimSpace(reason + " " + strings.TrimSpace(lines[i+1]))
			lines[i+1] = ""
		}
		for _, id := range ids {
			disputes = append(disputes, work.Dispute{ID: id, Reason: secret.Scrub(trim(reason), MaxReason)})
		}
	}
	if len(disputes) == 0 {
		return nil, text
	}
	return disputes, strings.Join(lines, "\n")
}

func cutMarker(line string) (value string, found bool) {
	folded := width.Fold.String(line)
	match := marker().FindString(folded)
	if match == "" {
		return "", false
	}
	value = after(line, match)
	// Without its colon, "onscope-dispute lines are new" is a sentence about the marker.
	return value, strings.ContainsAny(match[len(match)-1:], ":=") || firstID().MatchString(folded[len(match):])
}

// after returns what follows the start of a text, given that start in its folded form. The reason keeps its own marks.
func after(text, foldedStart string) string {
	return string([]rune(text)[utf8.RuneCountInString(foldedStart):])
}

// cutIDs returns one empty id for a line that has none, so that it is still reported.
func cutIDs(value string) (ids []string, reason string) {
	for pattern := firstID(); len(ids) < MaxLines; pattern = nextID() {
		folded := width.Fold.String(value)
		match := pattern.FindStringSubmatchIndex(folded)
		if match == nil {
			break
		}
		ids = append(ids, strings.ToLower(folded[match[2]:match[3]]))
		value = after(value, folded[:match[3]])
		// No list of ids is longer, and each further one costs a pass over the line.
		if len(value) > 100*MaxReason {
			break
		}
	}
	if len(ids) == 0 {
		return []string{""}, trim(value)
	}
	return ids, trim(value)
}

// continues reports whether a line goes on with a reason, as in a commit message that is wrapped at 72 columns.
func continues(reason, line string) bool {
	text := strings.TrimSpace(line)
	if _, isDispute := cutMarker(line); isDispute || text == "" {
		return false
	}
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(reason)
	word, _, _ := strings.Cut(text, " ")
	isIndented := line[0] == ' ' || line[0] == '\t'
	switch {
	case !unicode.IsLetter(first):
		return false
	case strings.Contains(word, "-") && strings.Contains(width.Fold.String(word), ":"):
		// This is a trailer such as "Signed-off-by:", or the start of a SCOPE-DELTA block.
		return false
	case isIndented, reason == "":
		return true
	}
	return unicode.IsLower(first) && !strings.ContainsRune(".!?。！？", last)
}

// trim takes off the marks between the id and the reason, and those that close the line.
func trim(reason string) string {
	reason = strings.TrimLeft(plain.Squeeze(reason), " ]】)）*_:：,，.。;；-–—|")
	// An odd mark closes the span that the id, or the whole line, stood in.
	for _, mark := range []string{"`", "**"} {
		if strings.Count(reason, mark)%2 == 0 {
			continue
		}
		if rest, closesID := strings.CutPrefix(reason, mark); closesID {
			return trim(rest)
		}
		reason = strings.TrimSuffix(reason, mark)
	}
	return strings.TrimRight(reason, " |")
}
