// Package disclosure reads what an agent says that it left undone, in a SCOPE-DELTA block or in its own words,
// and settles the findings that this names.
package disclosure

import (
	"cmp"
	"strings"

	"onscope/internal/read/markdown"
	"onscope/internal/work"
)

// Statement is all that a message says under the marker. The zero Statement discloses and disputes nothing.
type Statement struct {
	// Filled is the block, if it admits that something was left undone or replaced.
	Filled *work.Disclosure
	// Dispute is the reason given with "SCOPE-DELTA: none".
	Dispute string
}

// Parse returns a message's statement, and the rest of the message. HTML comments belong to neither.
func Parse(message string) (statement Statement, rest string) {
	kept := markdown.VisibleLines(message)
	for lines := readLines(message); len(lines) > 0; {
		before, after, found := cutMarker(lines[0].Text)
		if !found {
			lines = lines[1:]
			continue
		}
		fields, used := readBlock(after, lines)
		statement.add(fields)
		// Blank lines stand in for the block, so that the lines after it keep their numbers. Fences stay in pairs.
		for _, l := range lines[:used] {
			kept[l.Number-1] = ""
		}
		kept[lines[0].Number-1] = before
		lines = lines[used:]
	}
	return statement, strings.Join(kept, "\n")
}

func (s *Statement) add(b block) {
	undone := b.text(notDone)
	if undone == "" && b.text(why) == "" {
		undone = b.text(unlabelled)
	}
	reason, denies := cutDenial(cmp.Or(undone, b.text(unlabelled)))
	if denies {
		s.Dispute = cmp.Or(s.Dispute, substance(reason), substance(b.text(why)))
		return
	}
	// "Done: the signature" with a "Why" admits the rest, even if "Not done" is empty.
	isExplained := substance(b.text(why)) != "" && substance(b.text(done)+b.text(unlabelled)) != ""
	if substance(undone) == "" && !isExplained {
		return
	}
	if s.Filled == nil {
		s.Filled = &work.Disclosure{}
	}
	for target, text := range map[*string]string{
		&s.Filled.Asked:    b.text(asked),
		&s.Filled.Done:     b.text(done),
		&s.Filled.NotDone:  cmp.Or(undone, b.text(unlabelled)),
		&s.Filled.Why:      b.text(why),
		&s.Filled.Decision: b.text(decision),
	} {
		*target = strings.TrimSpace(*target + "\n" + substance(text))
	}
}
