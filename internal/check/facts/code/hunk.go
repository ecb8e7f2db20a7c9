package code

import (
	"slices"
	"strings"

	"onscope/internal/read/diff"
	"onscope/internal/work"
)

// Lines is the line numbers from First up to, but not including, End.
type Lines = diff.Lines

// Hunk is a run of old lines and the run that replaced it.
type Hunk = diff.Hunk

func (f *File) compare() {
	f.Old = newSide(f, f.before)
	f.New = newSide(f, f.after)
	f.Hunks = diff.Hunks(f.before, f.after)
	// A line of a program that is only indented anew, by a formatter or a new try, is still the old line.
	// Where nothing was, the indent tells one `return 0` from another.
	if !f.Language.Config && f.before != "" && f.after != "" {
		if loose := diff.Hunks(unindented(f.before), unindented(f.after)); newLines(loose) < newLines(f.Hunks) {
			f.Hunks = loose
		}
	}
	for _, h := range f.Hunks {
		f.Old.note(h.Old)
		f.New.note(h.New)
	}
}

func newLines(hunks []Hunk) (count int) {
	for _, h := range hunks {
		count += h.New.Len()
	}
	return count
}

func unindented(text string) string {
	var flat strings.Builder
	flat.Grow(len(text))
	for line := range strings.Lines(text) {
		flat.WriteString(strings.TrimLeft(line, " \t"))
	}
	return flat.String()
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

// ReplacedAround is Replaced, with the neighbours from which only blank lines and brackets part it.
// A diff may match any such line with any other, and so cut one edit into several.
func (f *File) ReplacedAround(line int) Lines {
	const reach = 20
	at, _ := slices.BinarySearchFunc(f.Hunks, line+1, func(h Hunk, line int) int { return h.New.First - line })
	if at--; at < 0 || line >= f.Hunks[at].New.End {
		return Lines{}
	}
	joinsNext := func(i int) bool {
		between := f.Old.Text(Lines{First: f.Hunks[i].Old.End, End: f.Hunks[i+1].Old.First})
		return strings.Trim(between, "}]); \t\n") == ""
	}
	first := at
	for first > max(0, at-reach) && joinsNext(first-1) {
		first--
	}
	last := at
	for last < min(len(f.Hunks)-1, at+reach) && joinsNext(last) {
		last++
	}
	return Lines{First: f.Hunks[first].Old.First, End: f.Hunks[last].Old.End}
}

// joinRenames makes one File of a deleted and an added one that share most of their lines.
func joinRenames(files []*File) []*File {
	owner, size := deletedLines(files)
	joined := map[*File]bool{}
	for _, f := range files {
		if f.Status != work.Added || len(owner) == 0 {
			continue
		}
		var best *File
		votes := map[*File]int{}
		seen := map[string]bool{}
		for line := range strings.Lines(f.after) {
			old := owner[line]
			if seen[line] || joined[old] || !f.mayBeRenamed(old) {
				continue
			}
			seen[line] = true
			if votes[old]++; votes[old] > max(votes[best], size[old]/2) {
				best = old
			}
		}
		if best != nil {
			joined[best] = true
			f.before = best.before
			f.OldPath = best.Path
			f.Status = work.Modified
		}
	}
	return slices.DeleteFunc(files, func(f *File) bool { return joined[f] })
}

// deletedLines returns the deleted file that each telling line is from, and how many such lines each has.
func deletedLines(files []*File) (owner map[string]*File, size map[*File]int) {
	const shortestTellingLine = 8
	owner = map[string]*File{}
	size = map[*File]int{}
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
	return owner, size
}

func (f *File) mayBeRenamed(old *File) bool {
	return old != nil && old.Language == f.Language && old.Role == f.Role
}
