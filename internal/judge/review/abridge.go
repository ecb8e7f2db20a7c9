package review

import (
	"cmp"
	"slices"
	"strings"

	"onscope/internal/read/diff"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

// Limits on the change in a quick question.
const (
	// maxRoutineDiff is in bytes, about 12,000 tokens: somebody waits for it at the end of each turn.
	// maxAskedForDiff is for `check --review` and `run --review`, which may get a whole branch.
	maxRoutineDiff  = 44 << 10
	maxAskedForDiff = 96 << 10
	maxListing      = 10 << 10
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
		f := &abridgedFile{File: file, role: roleOf(file, r.Config.Paths)}
		if !file.Unattributed && f.role != machineMade {
			f.pieces = piecesOf(file, quickContext, pieceLines)
			f.isShown = make([]bool, len(f.pieces))
		}
		a.files = append(a.files, f)
		candidates = append(candidates, f.candidates(leadLines[file.Path])...)
	}
	room := maxAskedForDiff
	if r.Routine {
		room = maxRoutineDiff
	}
	choose(candidates, room)
	return a
}

func (f *abridgedFile) candidates(leadLines []int) []candidate {
	candidates := make([]candidate, len(f.pieces))
	// Pieces with a cue queue apart from the others: the first of them may lie deep in a long file.
	place := map[bool]int{}
	for i, p := range f.pieces {
		added := p.text(diff.Added)
		removed := p.text(diff.Removed)
		hasCue := f.role != document && hasWordOf("cues", added) && !hasWordOf("cues", removed)
		weight := -place[hasCue]
		place[hasCue]++
		add := func(points int, applies bool) {
			if applies {
				weight += points
			}
		}
		add(weightOfLead, slices.ContainsFunc(leadLines, p.holdsLine))
		add(weightOfSafeguard, f.role == safeguard || f.Status == work.Deleted)
		add(weightOfCue, hasCue)
		add(weightOfRemoval, removed != "" && f.Status != work.Deleted)
		add(weightOfProse, f.role == document)
		add(weightOfLayout, isLayoutOnly(added, removed))
		candidates[i] = candidate{file: f, index: i, weight: weight}
	}
	return candidates
}

// isLayoutOnly reports whether a formatter could have made the change. It is false for a piece of context alone.
func isLayoutOnly(added, removed string) bool {
	return added != "" && slices.Equal(strings.Fields(added), strings.Fields(removed))
}

// choose shows the weightiest pieces that fit.
func choose(candidates []candidate, room int) {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.weight, a.weight) })
	proseRoom := room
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
