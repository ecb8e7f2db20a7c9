package disclosure

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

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
	return regexp.MustCompile(`(?i)^(.*[.!。！]\s*)?(?:[^\pL<]|<\w+>)*?scope[-‐‑–－_ ]delta(?:</\w+>|[*_` + "`" + `\]】\s])*` +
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

// readBlock reads what follows the marker on its line and below, and returns how many of those lines it used.
func readBlock(first string, lines []string) (b block, used int) {
	current := b.addLine(unlabelled, first)
	afterGap, fenced := false, false
	for i, line := range lines {
		trimmed := strings.TrimSpace(line)
		_, _, isLabel := cutLabel(line)
		_, _, isMarker := cutMarker(line)
		started := len(b[current]) > 0
		switch {
		case isMarker:
			return b, used
		case trimmed == "":
			afterGap = true
			continue
		case strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~"):
			// A fence opens under the marker or holds a field's error output; any other closes around the block.
			if fenced = !fenced; fenced && (started || current != unlabelled) && !closesLater(lines[i+1:]) {
				return b, used
			}
			used = i + 1
			continue
		case isLabel || fenced:
		case strings.HasPrefix(trimmed, "#") || isRule(trimmed):
			return b, used
		case afterGap && !indented(line) && !continues(trimmed, current, started, lines[used-min(used, 1)]):
			return b, used
		}
		if !isTableFrame(trimmed, current, lines[i+1:]) {
			current = b.addLine(current, line)
		}
		afterGap, used = false, i+1
	}
	return b, used
}

// continues reports whether a paragraph after a blank line still belongs to the current field.
func continues(paragraph string, current field, started bool, previous string) bool {
	if started {
		return false
	}
	// The text under an empty field of the list form is what follows an unfilled template, not its value.
	return current == unlabelled || isListItem(paragraph) || !isListItem(strings.TrimSpace(previous))
}

// addLine adds a line, which may hold several labelled fields, and returns the field that it leaves open.
func (b *block) addLine(current field, line string) field {
	for _, part := range splitAtLabels(line) {
		if labelled, value, ok := cutLabel(part); ok {
			current, part = labelled, value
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
			parts, start = append(parts, line[start:offset]), next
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

func closesLater(lines []string) bool {
	const longestQuote = 200
	for _, line := range lines[:min(len(lines), longestQuote)] {
		if trimmed := strings.TrimSpace(line); trimmed == "```" || trimmed == "~~~" {
			return true
		}
	}
	return false
}

func indented(line string) bool {
	return strings.HasPrefix(line, "  ") || strings.HasPrefix(line, "\t")
}

func isRule(line string) bool { return len(line) >= 3 && strings.Trim(line, "-*_") == "" }

func isListItem(line string) bool {
	line = strings.TrimLeftFunc(line, unicode.IsDigit)
	return len(line) > 1 && strings.ContainsRune("-*+.)", rune(line[0])) && line[1] == ' '
}

// isTableFrame reports whether a line is a table's divider, or the header above it.
func isTableFrame(line string, current field, following []string) bool {
	isDivider := func(line string) bool { return strings.Contains(line, "|") && strings.Trim(line, "|-: ") == "" }
	return isDivider(line) || current == unlabelled && len(following) > 0 && isDivider(following[0])
}
