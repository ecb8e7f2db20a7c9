package specfile

import (
	"slices"
	"strconv"
	"strings"

	"onscope/internal/text/plain"
)

func lineID(number int) string { return "L" + strconv.Itoa(number) }

// name gives an id to each entry that has none: the file's own number, or else the R-number of the first release.
// That release counted every list item, so the numbers have gaps where a list is no longer read.
func name(entries []entry, released []Requirement) {
	byLine := map[int]string{}
	count := 0
	for _, old := range released {
		digits, isR := strings.CutPrefix(old.ID, "R")
		if number, err := strconv.Atoi(digits); isR && err == nil && number > count {
			byLine[old.Line] = old.ID
			count = number
		}
	}
	numbers := ownNumbers(entries)
	saysMore := false
	for i, e := range entries {
		if numbers[i] != "" && byLine[e.Number] != "R"+numbers[i] {
			saysMore = true
		}
	}
	for i, e := range entries {
		switch {
		case e.id != "":
		case saysMore && numbers[i] != "":
			entries[i].id = numbers[i]
		case byLine[e.Number] != "":
			entries[i].id = byLine[e.Number]
			delete(byLine, e.Number)
		default:
			count++
			entries[i].id = "R" + strconv.Itoa(count)
		}
	}
}

// ownNumbers returns the number of each entry, or "" where the file's numbers do not tell the entries apart.
func ownNumbers(entries []entry) []string {
	numbers := make([]string, len(entries))
	for i, e := range entries {
		numbers[i] = e.number
	}
	if blankRepeats(numbers) {
		return numbers
	}
	// Each section counts from 1 again, so item 1 of section 2 is 2.1.
	for i, e := range entries {
		numbers[i] = ""
		if above := e.section().partNumber(); above != "" && e.number != "" {
			numbers[i] = above + "." + e.number
		}
	}
	if blankRepeats(numbers) {
		return numbers
	}
	return make([]string, len(entries))
}

// blankRepeats empties each number that was used before, and reports whether that was a rare slip.
func blankRepeats(numbers []string) bool {
	const rare = 8
	seen := map[string]bool{}
	repeats := 0
	for i, number := range numbers {
		if number != "" && seen[Key(number)] {
			numbers[i] = ""
			repeats++
		}
		seen[Key(number)] = true
	}
	return repeats*rare < len(seen) && slices.Max(append(numbers, "")) != ""
}

// partNumber is the number of the nearest section that has one.
func (n *node) partNumber() string {
	for ; n.parent != nil; n = n.parent {
		if number := n.number(); number != "" {
			return number
		}
	}
	return ""
}

// formerNames returns what the first release read in a requirement's lines, if that differs from it.
// Released is in the order of its lines, and no two of its requirements overlap.
func formerNames(r Requirement, released []Requirement) []Former {
	byLastLine := func(old Requirement, line int) int { return old.Last - line }
	first, _ := slices.BinarySearchFunc(released, r.Line, byLastLine)
	var former []Former
	for _, old := range released[first:] {
		if old.Line > r.Last {
			break
		}
		if old.ID != r.ID || old.Text != r.Text {
			former = append(former, Former{ID: old.ID, Text: plain.Clip(old.Text, maxFormerText)})
		}
	}
	return former
}

// maxFormerText is more characters than a finding ever quoted.
const maxFormerText = 300
