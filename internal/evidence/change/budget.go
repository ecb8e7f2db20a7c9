package change

import (
	"onscope/internal/work"
)

// Limits on what is read. A file past one of the sizes is listed with the reason, and without contents.
const (
	// MaxFile bounds one side of one file.
	MaxFile = 2 << 20
	// MaxChange bounds both sides of all the files of a change, and the copies of text in a baseline.
	MaxChange = 32 << 20
	// MaxFiles bounds the files of a change. The rest are only counted.
	MaxFiles = 10_000
	// maxBinaryCopies bounds a baseline's copies of other files, which serve only to restore them.
	maxBinaryCopies = 8 << 20
)

// budget is how much more may be read.
type budget struct {
	bytes, files int
	// refused counts the files past the limit, of which firstRefused is the first.
	refused      int
	firstRefused string
}

func newBudget() *budget { return &budget{bytes: MaxChange, files: MaxFiles} }

// admit reports whether one more file may be compared.
func (b *budget) admit(path string) bool {
	if b.files > 0 {
		b.files--
		return true
	}
	if b.refused++; b.refused == 1 {
		b.firstRefused = path
	}
	return false
}

// account notes in a change what was left out of it.
func (b *budget) account(change *work.Change) {
	if b.refused == 0 {
		return
	}
	change.Partial = true
	change.Gaps = append(change.Gaps, work.Gap{
		Check:  "code",
		Reason: tooManyFiles.With(MaxFiles, b.refused, b.firstRefused),
		// Dependencies come last, so none of the project's own files is among the rest.
		Incomplete: !inDependencies(b.firstRefused),
	})
}
