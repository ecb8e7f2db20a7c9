package review

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

// Limits on what the reviewer is shown. A file that does not fit is named to it, and reported as not checked.
const (
	// PartSize is the most bytes of diff in one question: about 40,000 tokens.
	PartSize = 128 << 10
	// MaxParts is the most questions for one review.
	MaxParts = 8
	// maxLineSize is above any line that a person wrote.
	maxLineSize = 16 << 10
	// contextLines lets the reviewer see most of a function without opening the file.
	contextLines = 8
)

// splitChange is a change as the reviewer gets it.
type splitChange struct {
	// parts has at least one entry, which is empty for an empty change.
	parts []string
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
	changed := slices.DeleteFunc(slices.Clone(change.Files), func(f work.File) bool { return pathname.Match(ignore, f.Path) })
	pieces := piecesThatFit(changed)
	split := splitChange{parts: []string{""}}
	identity := sha256.New()
	fmt.Fprintln(identity, change.Base)
	var part strings.Builder
	for i, file := range changed {
		fmt.Fprintf(identity, "%q %x\n", file.Path, sha256.Sum256([]byte(file.After)))
		entry := fmt.Sprintf("%s %q", file.Status, file.Path)
		if pieces[i] == nil {
			split.unseen, entry = append(split.unseen, file.Path), entry+" (diff not shown)"
		}
		split.listing = append(split.listing, entry)
		for _, piece := range pieces[i] {
			if part.Len()+len(piece) > PartSize {
				part.Reset()
				split.parts = append(split.parts, "")
			}
			part.WriteString(piece)
			split.parts[len(split.parts)-1] = part.String()
		}
	}
	split.identity = string(identity.Sum(nil))
	return split
}

// pieceSize is small against a part, so that little of a part stays empty.
const pieceSize = PartSize / 4

// piecesThatFit returns each file's diff, or nil for one that is left out. The largest go first: they are mostly generated.
func piecesThatFit(changed []work.File) [][]string {
	pieces, sizes, bySize := make([][]string, len(changed)), make([]int, len(changed)), make([]int, len(changed))
	for i, file := range changed {
		pieces[i], bySize[i] = render(file), i
		for _, piece := range pieces[i] {
			sizes[i] += len(piece)
		}
	}
	slices.SortStableFunc(bySize, func(a, b int) int { return cmp.Compare(sizes[a], sizes[b]) })
	// Each part but the last is filled to within one piece.
	room := MaxParts * (PartSize - pieceSize)
	for _, i := range bySize {
		if room -= sizes[i]; room < 0 {
			pieces[i] = nil
		}
	}
	return pieces
}

// render returns a file's diff in pieces that each name the file. Lines carry their new numbers, for the reviewer to cite.
func render(file work.File) []string {
	if !file.Unread.IsZero() {
		return nil
	}
	diff, err := udiff.ToUnifiedDiff("", "", file.Before, udiff.Lines(file.Before, file.After), contextLines)
	if err != nil {
		return nil
	}
	var pieces []string
	var piece strings.Builder
	heading := fmt.Sprintf("=== %s %q\n", file.Status, file.Path)
	piece.WriteString(heading)
	shift := 0
	for _, hunk := range diff.Hunks {
		number, gap := hunk.FromLine+shift, "...\n"
		for _, line := range hunk.Lines {
			if len(line.Content) > maxLineSize {
				return nil
			}
			text := gap + numbered(line, number)
			if gap = ""; piece.Len()+len(text) > pieceSize {
				pieces = append(pieces, piece.String())
				piece.Reset()
				piece.WriteString(heading)
			}
			piece.WriteString(text)
			switch line.Kind {
			case udiff.Delete:
				shift--
			case udiff.Insert:
				number, shift = number+1, shift+1
			default:
				number++
			}
		}
	}
	return append(pieces, piece.String())
}

func numbered(line udiff.Line, number int) string {
	content := strings.TrimSuffix(line.Content, "\n")
	switch line.Kind {
	case udiff.Delete:
		return "- " + content + "\n"
	case udiff.Insert:
		return fmt.Sprintf("%d + %s\n", number, content)
	}
	return fmt.Sprintf("%d   %s\n", number, content)
}
