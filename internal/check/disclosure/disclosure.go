// Package disclosure reads the SCOPE-DELTA block, in which an agent says what it left undone.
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
	lines := markdown.VisibleLines(message)
	var kept []string
	for len(lines) > 0 {
		before, after, found := cutMarker(lines[0])
		if !found {
			kept, lines = append(kept, lines[0]), lines[1:]
			continue
		}
		fields, used := readBlock(after, lines[1:])
		statement.add(fields)
		// Blank lines stand in for the block, so that the lines after it keep their numbers.
		kept = append(append(kept, before), make([]string, used)...)
		lines = lines[1+used:]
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
	if substance(undone) == "" && (substance(b.text(why)) == "" || substance(b.text(done)+b.text(unlabelled)) == "") {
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
