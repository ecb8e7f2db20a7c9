package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"onscope/internal/read/diff"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

// Limits on the change in a quick question.
const (
	// maxDiff is in bytes, about 12,000 tokens. With the other sections, a question stays under 128 KB.
	maxDiff = 44 << 10
	// maxProseDiff is how much of that may go to documents and data, when there is code as well.
	maxProseDiff = 6 << 10
	// maxQuickLine is in characters.
	maxQuickLine   = 300
	maxQuickListed = 80
	quickContext   = 4
	pieceLines     = 40
)

// What a piece's place in the order of showing is made of. A file's later pieces lose one point each,
// so that one long file cannot crowd out the rest.
const (
	weightOfLead      = 20
	weightOfSafeguard = 10
	weightOfCue       = 8
	weightOfRemoval   = 4
	weightOfProse     = -10
	weightOfLayout    = -100
)

// abridged is a change, cut to the size of a quick question.
type abridged struct {
	change *work.Change
	files  []*abridgedFile
}

type abridgedFile struct {
	work.File
	role   role
	pieces []piece
	// isShown has one entry a piece.
	isShown []bool
}

// candidate is one piece that competes for room.
type candidate struct {
	file          *abridgedFile
	index, weight int
}

func (r Reviewer) abridge(change *work.Change, leads []work.Finding) abridged {
	a := abridged{change: change}
	if change == nil {
		return a
	}
	leadLines := map[string][]int{}
	for _, lead := range leads {
		leadLines[lead.Path] = append(leadLines[lead.Path], lead.Line)
	}
	var candidates []candidate
	for _, file := range change.Files {
		if pathname.Match(r.Config.Ignore, file.Path) {
			continue
		}
		f := &abridgedFile{File: file, role: roleOf(file)}
		if !file.Unattributed && f.role != machineMade {
			f.pieces = piecesOf(file, quickContext, pieceLines)
			f.isShown = make([]bool, len(f.pieces))
		}
		a.files = append(a.files, f)
		candidates = append(candidates, f.candidates(leadLines[file.Path])...)
	}
	choose(candidates)
	return a
}

func (f *abridgedFile) candidates(leadLines []int) []candidate {
	candidates := make([]candidate, len(f.pieces))
	// Pieces with a cue queue apart from the others: the first of them may lie deep in a long file.
	place := map[bool]int{}
	for i, p := range f.pieces {
		added, removed := p.text(diff.Added), p.text(diff.Removed)
		hasCue := f.role != document && hasWordOf("cues", added) && !hasWordOf("cues", removed)
		weight := -place[hasCue]
		place[hasCue]++
		for points, applies := range map[int]bool{
			weightOfLead:      slices.ContainsFunc(leadLines, p.holdsLine),
			weightOfSafeguard: f.role == safeguard || f.Status == work.Deleted,
			weightOfCue:       hasCue,
			weightOfRemoval:   removed != "" && f.Status != work.Deleted,
			weightOfProse:     f.role == document,
			weightOfLayout:    fingerprint(added) == fingerprint(removed),
		} {
			if applies {
				weight += points
			}
		}
		candidates[i] = candidate{file: f, index: i, weight: weight}
	}
	return candidates
}

// choose shows the weightiest pieces that fit.
func choose(candidates []candidate) {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.weight, a.weight) })
	room, proseRoom := maxDiff, maxDiff
	if slices.ContainsFunc(candidates, func(c candidate) bool { return c.file.role != document }) {
		proseRoom = maxProseDiff
	}
	for _, c := range candidates {
		p := &c.file.pieces[c.index]
		size := len(p.path)
		for _, line := range p.lines {
			size += min(len(line.Text), maxQuickLine) + len("+\n")
		}
		isProse := c.file.role == document
		if size > room {
			continue
		}
		if isProse && size > proseRoom {
			continue
		}
		if isProse {
			proseRoom -= size
		}
		room -= size
		*p = p.masked(maxQuickLine)
		c.file.isShown[c.index] = true
	}
}

func (a abridged) shown() (pieces []piece) {
	for _, f := range a.files {
		for i, p := range f.pieces {
			if f.isShown[i] {
				pieces = append(pieces, p)
			}
		}
	}
	return pieces
}

// cutSource lists the files of code that the reviewer does not see in full.
func (a abridged) cutSource() (paths []string) {
	for _, f := range a.files {
		if f.role != document && slices.Contains(f.isShown, false) {
			paths = append(paths, f.Path)
		}
	}
	return paths
}

func (a abridged) sections(e evidence) []section {
	about := "The files that changed."
	var listing []string
	var text strings.Builder
	for _, f := range a.files {
		listing = append(listing, fmt.Sprintf("%s %s%s", f.Status, f.Path, f.caveat()))
		f.writeDiff(&text)
	}
	if more := len(listing) - maxQuickListed; more > 0 {
		listing = append(listing[:maxQuickListed], fmt.Sprintf("[… %d more files cut …]", more))
	}
	switch {
	case a.change == nil:
		listing = []string{"(not known)"}
	case len(listing) == 0:
		listing = []string{"(no edit is known)"}
	}
	if a.change != nil && a.change.Partial {
		about += " Commands and other tools may have changed more, which is not shown."
	}
	return []section{
		{"CHANGED-FILES", about, e.clean(strings.Join(listing, "\n"), maxDiff/4), ofRecord},
		{"DIFF", `A line starts with "+" if it was added, "-" if it was removed, and a space if it was there before. ` +
			"The rest of each file is not shown.", e.localPaths.Replace(strings.TrimSuffix(text.String(), "\n")), ofOnscope},
	}
}

func (f *abridgedFile) caveat() string {
	switch {
	case f.Unattributed:
		return " (perhaps not by the agent; not shown)"
	case f.role == machineMade:
		return " (generated; not shown)"
	case !f.Unread.IsZero():
		return " (its content is not known)"
	case !slices.Contains(f.isShown, false):
		return ""
	case slices.Contains(f.isShown, true):
		return " (partly cut)"
	}
	return " (cut)"
}

func (f *abridgedFile) writeDiff(text *strings.Builder) {
	if !slices.Contains(f.isShown, true) {
		return
	}
	fmt.Fprintf(text, "=== %s %q\n", f.Status, f.Path)
	for i, p := range f.pieces {
		followsShown := i > 0 && f.isShown[i-1]
		if !f.isShown[i] {
			if i == 0 || followsShown {
				text.WriteString("[… changed lines cut …]\n")
			}
			continue
		}
		if followsShown && !p.continues {
			text.WriteString("...\n")
		}
		for _, line := range p.lines {
			fmt.Fprintf(text, "%c%s\n", line.Kind, line.Text)
		}
	}
}
