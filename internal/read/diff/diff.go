// Package diff compares two texts. It is the only package that knows the diff library.
package diff

import (
	"slices"
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Lines is the line numbers from First up to, but not including, End. They count from 1.
type Lines struct{ First, End int }

// Len returns the number of lines.
func (l Lines) Len() int { return l.End - l.First }

// Hunk is a run of old lines and the run that replaced it. Either may be empty.
type Hunk struct{ Old, New Lines }

// Hunks returns the runs of lines that differ, in order. Space at the end of a line is no difference.
// The time is O(n log n) in the number of lines, whatever they hold.
func Hunks(before, after string) []Hunk { return compare(trimmedLines(before), trimmedLines(after)) }

func trimmedLines(text string) []string {
	lines := make([]string, 0, strings.Count(text, "\n")+1)
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimRight(line, " \t\r\n"))
	}
	return lines
}

// pair is the index of an old line and of a new one.
type pair struct{ old, new int }

// compare hands the library one stretch between two anchors at a time. The library gives up
// after 100 differences, and would call everything between the first and the last few changed.
func compare(before, after []string) (hunks []Hunk) {
	var from pair
	for _, to := range append(anchors(before, after), pair{len(before), len(after)}) {
		for _, d := range differences(before[from.old:to.old], after[from.new:to.new]) {
			hunks = append(hunks, Hunk{
				Old: Lines{from.old + d.Start + 1, from.old + d.End + 1},
				New: Lines{from.new + d.ReplStart + 1, from.new + d.ReplEnd + 1},
			})
		}
		from = pair{to.old + 1, to.new + 1}
	}
	return hunks
}

// differences takes off the common ends first, which settles most stretches without a search.
func differences(before, after []string) []lcs.Diff {
	head := 0
	for head < min(len(before), len(after)) && before[head] == after[head] {
		head++
	}
	before = before[head:]
	after = after[head:]
	for min(len(before), len(after)) > 0 && before[len(before)-1] == after[len(after)-1] {
		before = before[:len(before)-1]
		after = after[:len(after)-1]
	}
	if len(before)+len(after) == 0 {
		return nil
	}
	found := []lcs.Diff{{End: len(before), ReplEnd: len(after)}}
	if min(len(before), len(after)) > 0 {
		found = lcs.DiffLines(before, after)
	}
	for i, d := range found {
		found[i] = lcs.Diff{
			Start: head + d.Start, End: head + d.End, ReplStart: head + d.ReplStart, ReplEnd: head + d.ReplEnd,
		}
	}
	return found
}

// anchors returns the longest run of lines that each text has exactly once and in the same order.
func anchors(before, after []string) []pair {
	// Each line is hashed once, and is then known by the place where the old text first has it.
	firstAt := make(map[string]int, len(before))
	inOld := make([]int, len(before))
	for i, line := range before {
		at, seen := firstAt[line]
		if !seen {
			at = i
			firstAt[line] = i
		}
		inOld[at]++
	}
	inNew := make([]int, len(before))
	shared := make([]pair, 0, min(len(before), len(after)))
	for i, line := range after {
		if at, seen := firstAt[line]; seen && inOld[at] == 1 {
			inNew[at]++
			shared = append(shared, pair{at, i})
		}
	}
	unique := slices.DeleteFunc(shared, func(p pair) bool { return inNew[p.old] > 1 })
	return longestRising(unique)
}

// longestRising keeps as many pairs as it can with their old lines in order, by patience sorting.
func longestRising(pairs []pair) []pair {
	var ends []int // ends[n] is the last pair of the best run of length n+1.
	previous := make([]int, len(pairs))
	for i, p := range pairs {
		// Most lines stay in order, and so lengthen the best run.
		n := len(ends)
		if n > 0 && pairs[ends[n-1]].old > p.old {
			n = sort.Search(n, func(n int) bool { return pairs[ends[n]].old > p.old })
		}
		if n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	run := make([]pair, len(ends))
	for n := len(ends) - 1; n >= 0; n-- {
		run[n] = pairs[ends[n]]
		if n > 0 {
			ends[n-1] = previous[ends[n]]
		}
	}
	return run
}
