package specfile

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"onscope/internal/read/prose"
)

// IDPattern is letters and a number: R1, REQ-2, FR-UI-001, R2.1, R3a, 需求 4.
const IDPattern = `((?:[A-Z]{1,8}-)?[A-Za-z]{1,12}|需求|要求)([-_ .#]?)(\d{1,6}(?:[.-]\d{1,4})*[a-z]?)\b`

var (
	leadingID = lazy(`^[^\pL\pN]*` + IDPattern + "([*_`\\])】]*)( *[:.、)|—–\t-]+[*_]*)?")
	digitRuns = lazy(`\d+`)
)

// label is what may be a requirement's id at the start of a line.
type label struct {
	id, prefix, number string
	// isSetOff is set when punctuation or emphasis parts it from the text, and isSpaced when a space is inside it.
	isSetOff, isSpaced bool
	rest               string
}

func readLabel(text string) label {
	m := leadingID().FindStringSubmatch(Narrow(text))
	if m == nil {
		return label{}
	}
	rest := after(text, m[0])
	if strings.Count(rest, "**")%2 == 1 {
		rest = strings.Replace(rest, "**", "", 1)
	}
	return label{
		id: m[1] + m[2] + m[3], prefix: m[1], number: m[3], rest: rest,
		isSetOff: m[4] != "" || m[5] != "" || rest == "", isSpaced: m[2] == " ",
	}
}

// after returns what follows the start of a text, where that start was matched in a narrowed or folded copy.
func after(text, start string) string {
	return strings.TrimSpace(string([]rune(text)[utf8.RuneCountInString(start):]))
}

// rowLabel finds the id in a row's first cell, or in the second if the first is only a mark or a number.
func rowLabel(cells []string) label {
	if len(cells) > 1 && strings.Trim(cells[0], "[]xX✅☐☑✓✔ 0123456789") == "" {
		cells = cells[1:]
	}
	found := readLabel(cells[0])
	found.rest = joinCells(append([]string{found.rest}, cells[1:]...))
	return found
}

// isID tells an id from a word such as S3 or UTF-8. Members is how many labels of the file have its prefix.
func (l label) isID(members int) bool {
	switch {
	case l.id == "", words.Is("not-id", l.prefix):
		return false
	case words.Is("id", l.prefix):
		return true
	case l.isSpaced || l.prefix != strings.ToUpper(l.prefix):
		return false
	case members > 1:
		return l.isSetOff || len(l.number) > 2 || len(l.prefix) > 2
	}
	return l.isSetOff && strings.TrimLeft(l.number, "0") == "1"
}

// Key makes the spellings of one id equal: REQ-01, req1 and REQ 1. The key of a part, R1.2, starts with that of R1
// and a dot.
func Key(id string) string {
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

var (
	chinesePhase = lazy(`第 ?([\d一二三四五六七八九十]+) ?个?阶段|阶段 ?([\d一二三四五六七八九十]+)`)
	storyOrPhase = lazy(`(?:\b(phase|stage|milestone|sprint|part)s?|` +
		`\b(?:(?:user )?stor(?:y|ies)|us)|[用使][用户者]*故事) ?-?(\d+)`)
	chineseDigits = []rune("一二三四五六七八九十")
)

// ReplaceGroups replaces each phase or story that a folded text names. The replacement gets one
// spelling for them all: "phase2" for "Phase 2" and 第二階段, "us1" for "User Story 1" and "[US1]".
func ReplaceGroups(text string, replace func(group string) string) string {
	text = chinesePhase().ReplaceAllStringFunc(text, func(phase string) string {
		m := chinesePhase().FindStringSubmatch(phase)
		return " phase " + inDigits(m[1]+m[2]) + " "
	})
	return storyOrPhase().ReplaceAllStringFunc(text, func(group string) string {
		m := storyOrPhase().FindStringSubmatch(group)
		return replace(cmp.Or(m[1], "us") + m[2])
	})
}

func inDigits(number string) string {
	if at := slices.IndexFunc(chineseDigits, func(digit rune) bool { return string(digit) == number }); at >= 0 {
		return strconv.Itoa(at + 1)
	}
	return number
}
