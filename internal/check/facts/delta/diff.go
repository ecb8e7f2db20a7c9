package delta

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"onscope/internal/work"
)

// Lines is the line numbers from First up to, but not including, End.
type Lines struct{ First, End int }

// Len returns the number of lines.
func (l Lines) Len() int { return l.End - l.First }

// Hunk is a run of old lines and the run that replaced it. Either may be empty.
type Hunk struct{ Old, New Lines }

func (f *File) compare() {
	f.Old, f.New = newSide(f, f.before), newSide(f, f.after)
	f.Hunks = hunks(f.before, f.after)
	for _, h := range f.Hunks {
		f.Old.note(h.Old)
		f.New.note(h.New)
	}
}

// hunks uses an anchored diff, which stays near linear on files that have nothing in common.
func hunks(before, after string) (all []Hunk) {
	before, after, skipped := withoutCommonEnds(before, after)
	oldLine, newLine := 1, 1
	for line := range bytes.Lines(diff.Diff("", terminated(before), "", terminated(after))) {
		switch {
		case line[0] == '@':
			var count int
			_, _ = fmt.Sscanf(string(line), "@@ -%d,%d +%d", &oldLine, &count, &newLine) // The format is fixed.
			oldLine, newLine = skipped+max(oldLine, 1), skipped+max(newLine, 1)
		case line[0] == ' ':
			oldLine, newLine = oldLine+1, newLine+1
		case len(line) > 1 && line[1] == '|':
			if len(all) == 0 || all[len(all)-1].Old.End != oldLine || all[len(all)-1].New.End != newLine {
				all = append(all, Hunk{Lines{oldLine, oldLine}, Lines{newLine, newLine}})
			}
			if line[0] == '-' {
				oldLine++
			} else {
				newLine++
			}
			all[len(all)-1].Old.End, all[len(all)-1].New.End = oldLine, newLine
		}
	}
	return all
}

// withoutCommonEnds drops the whole lines with which both texts start and end, and counts the former.
func withoutCommonEnds(before, after string) (oldRest, newRest string, skipped int) {
	same := 0
	for same < min(len(before), len(after)) && before[same] == after[same] {
		same++
	}
	same = strings.LastIndexByte(before[:same], '\n') + 1
	skipped = strings.Count(before[:same], "\n")
	before, after = before[same:], after[same:]
	for same = 0; same < min(len(before), len(after)) && before[len(before)-1-same] == after[len(after)-1-same]; {
		same++
	}
	// A few common lines stay, so that the diff can align a repeated closing line either way.
	tail := before[len(before)-same:]
	for range 4 {
		_, tail, _ = strings.Cut(tail, "\n")
	}
	return before[:len(before)-len(tail)], after[:len(after)-len(tail)], skipped
}

// terminated starts each line with a bar, which tells it from the diff's own header, and ends it with one newline.
func terminated(text string) []byte {
	lines := make([]byte, 0, len(text)+len(text)/8)
	for line := range strings.Lines(text) {
		lines = append(append(append(lines, '|'), strings.TrimRight(line, " \t\r\n")...), '\n')
	}
	return lines
}

// NewLine returns the line of the new side that stands where an old line stood.
func (f *File) NewLine(old int) int {
	i, _ := slices.BinarySearchFunc(f.Hunks, old+1, func(h Hunk, line int) int { return h.Old.First - line })
	if i == 0 {
		return old
	}
	h := f.Hunks[i-1]
	if old < h.Old.End {
		return min(h.New.First, f.New.Lines())
	}
	return h.New.End + old - h.Old.End
}

// oldLine returns where an unchanged line of the new side stood.
func (f *File) oldLine(line int) int {
	i, _ := slices.BinarySearchFunc(f.Hunks, line+1, func(h Hunk, line int) int { return h.New.First - line })
	if i == 0 {
		return line
	}
	return f.Hunks[i-1].Old.End + line - f.Hunks[i-1].New.End
}

// Replaced returns the old lines in whose place a changed line of the new side stands.
func (f *File) Replaced(line int) Lines {
	i, _ := slices.BinarySearchFunc(f.Hunks, line+1, func(h Hunk, line int) int { return h.New.First - line })
	if i == 0 || line >= f.Hunks[i-1].New.End {
		return Lines{}
	}
	return f.Hunks[i-1].Old
}

// joinRenames makes one File of a deleted and an added one that share most of their lines.
func joinRenames(files []*File) []*File {
	const shortestTellingLine = 8
	owner, size := map[string]*File{}, map[*File]int{}
	for _, f := range files {
		if f.Status != work.Deleted {
			continue
		}
		for line := range strings.Lines(f.before) {
			if len(line) >= shortestTellingLine && owner[line] == nil {
				owner[line] = f
				size[f]++
			}
		}
	}
	joined := map[*File]bool{}
	for _, f := range files {
		if f.Status != work.Added || len(owner) == 0 {
			continue
		}
		var best *File
		votes, seen := map[*File]int{}, map[string]bool{}
		for line := range strings.Lines(f.after) {
			if old := owner[line]; old != nil && !seen[line] && !joined[old] && old.Language == f.Language && old.Role == f.Role {
				seen[line] = true
				if votes[old]++; votes[old] > votes[best] && 2*votes[old] > size[old] {
					best = old
				}
			}
		}
		if best != nil {
			joined[best] = true
			f.before, f.OldPath, f.Status = best.before, best.Path, work.Modified
		}
	}
	return slices.DeleteFunc(files, func(f *File) bool { return joined[f] })
}
