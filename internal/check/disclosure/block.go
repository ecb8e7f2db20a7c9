package disclosure

import (
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/width"
)

// field is one of the block's five, or the text that stands under no label.
type field int

const (
	unlabelled field = iota
	asked
	done
	notDone
	why
	decision
	fieldCount
)

// block is the lines of each field.
type block [fieldCount][]string

func (b *block) text(f field) string { return strings.TrimSpace(strings.Join(b[f], "\n")) }

// The marker opens a line or a sentence, and is followed by a colon, a dash or nothing.
var marker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(.*[.!。！]\s*)?(?:[^\pL<]|<\w+>)*?scope[-‐‑–－_ ]delta` +
		`(?:</\w+>|[*_\x60\]】\s])*` +
		`(?:[(（][^)）]*[)）][*_\s]*)?(?:$|[:：—–|]|- )(.*)`)
})

// cutMarker splits a line around the marker. A mere mention of it inside a sentence is not found.
func cutMarker(line string) (before, after string, found bool) {
	if line = width.Fold.String(line); !strings.Contains(strings.ToLower(line), "delta") {
		return "", "", false
	}
	match := marker().FindStringSubmatch(line)
	if match == nil {
		return "", "", false
	}
	return match[1], trimValue(match[2]), true
}

// addLine adds a line, which may hold several labelled fields, and returns the field that it leaves open.
func (b *block) addLine(current field, line string) field {
	for _, part := range splitAtLabels(line) {
		if labelled, value, ok := cutLabel(part); ok {
			current = labelled
			part = value
		}
		if part = trimValue(part); part != "" {
			b[current] = append(b[current], part)
		}
	}
	return current
}

// splitAtLabels cuts "Asked: a; Done: b" before each label.
func splitAtLabels(line string) []string {
	var parts []string
	start := 0
	for offset, r := range line {
		if !strings.ContainsRune(";；。.|", r) {
			continue
		}
		next := offset + len(string(r))
		ahead := line[next:min(len(line), next+maxLabel)]
		if _, _, ok := cutLabel(ahead); ok && offset > start && strings.ContainsAny(ahead, ":：") {
			parts = append(parts, line[start:offset])
			start = next
		}
	}
	return append(parts, line[start:])
}

func trimValue(value string) string {
	value = strings.Trim(strings.TrimLeft(strings.TrimSpace(value), ">"), "|")
	for _, emphasis := range []string{"**", "__", "`"} {
		if strings.Count(value, emphasis)%2 == 1 {
			value = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(value), emphasis), emphasis)
		}
	}
	return strings.TrimSpace(value)
}
