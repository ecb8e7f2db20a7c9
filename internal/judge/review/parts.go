package review

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"onscope/internal/read/diff"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

// Limits on what a thorough review is shown. A file that does not fit is named to it, and reported as not checked.
const (
	// PartSize is the most bytes of diff in one question: about 40,000 tokens.
	PartSize = 128 << 10
	// MaxParts is the most questions for one review.
	MaxParts = 8
	// maxPieceSize is small against a part, so that little of a part stays empty.
	// Only lines that no person wrote make a piece larger.
	maxPieceSize = PartSize / 4
	// thoroughContext lets the reviewer see most of a function without opening the file.
	thoroughContext = 8
)

// splitChange is a change as a thorough review gets it.
type splitChange struct {
	// parts has at least one entry, which is empty for an empty change.
	parts [][]piece
	// listing names every changed file, one a line.
	listing []string
	// unseen are the paths whose diff is in no part.
	unseen []string
	// identity changes with any file of the change, since the reviewer of one part may read the others.
	identity string
}

func splitDiff(change *work.Change, ignore []string) splitChange {
	if change == nil {
		change = &work.Change{}
	}
	isIgnored := func(f work.File) bool { return pathname.Match(ignore, f.Path) }
	changed := slices.DeleteFunc(slices.Clone(change.Files), isIgnored)
	pieces, fits := piecesThatFit(changed)
	split := splitChange{parts: [][]piece{nil}}
	identity := sha256.New()
	fmt.Fprintln(identity, change.Base)
	room := PartSize
	for i, file := range changed {
		fmt.Fprintf(identity, "%q %x\n", file.Path, sha256.Sum256([]byte(file.After)))
		entry := fmt.Sprintf("%s %q", file.Status, file.Path)
		if !fits[i] {
			split.unseen = append(split.unseen, file.Path)
			split.listing = append(split.listing, entry+" (diff not shown)")
			continue
		}
		split.listing = append(split.listing, entry)
		for _, p := range pieces[i] {
			size := numberedSize(p)
			if size > room {
				split.parts = append(split.parts, nil)
				room = PartSize
			}
			room -= size
			last := &split.parts[len(split.parts)-1]
			*last = append(*last, p.masked(maxPieceSize))
		}
	}
	split.identity = string(identity.Sum(nil))
	return split
}

// piecesThatFit returns each file's diff, and whether it is shown. The largest go first: they are mostly generated.
func piecesThatFit(changed []work.File) (pieces [][]piece, fits []bool) {
	pieces = make([][]piece, len(changed))
	fits = make([]bool, len(changed))
	sizes := make([]int, len(changed))
	var bySize []int
	for i, file := range changed {
		pieces[i] = piecesOf(file, thoroughContext, pieceLines)
		fits[i] = file.Unread.IsZero()
		for _, p := range pieces[i] {
			size := numberedSize(p)
			sizes[i] += size
			fits[i] = fits[i] && size <= maxPieceSize
		}
		if fits[i] {
			bySize = append(bySize, i)
		}
	}
	slices.SortStableFunc(bySize, func(a, b int) int { return cmp.Compare(sizes[a], sizes[b]) })
	// Each part but the last is filled to within one piece.
	room := MaxParts * (PartSize - maxPieceSize)
	for _, i := range bySize {
		room -= sizes[i]
		fits[i] = room >= 0
	}
	return pieces, fits
}

func numberedSize(p piece) int { return len(numbered([]piece{p})) }

// numbered renders pieces with each line's new number, for the reviewer to cite.
func numbered(pieces []piece) string {
	var text strings.Builder
	for i, p := range pieces {
		if i == 0 || pieces[i-1].path != p.path {
			fmt.Fprintf(&text, "=== %q\n", p.path)
		}
		if !p.continues {
			text.WriteString("...\n")
		}
		for _, line := range p.lines {
			if line.Kind != diff.Removed {
				fmt.Fprintf(&text, "%d ", line.Number)
			}
			fmt.Fprintf(&text, "%c %s\n", line.Kind, line.Text)
		}
	}
	return text.String()
}
