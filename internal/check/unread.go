package check

import (
	"slices"

	"onscope/internal/read/syntax"
	"onscope/internal/work"
)

// withUnread returns the gaps of a pass together with those of its change. A rule's gap for a file whose text could
// not be read leaves the verdict incomplete: in a partial clone, every change would otherwise be clean.
func withUnread(gaps []work.Gap, change *work.Change) []work.Gap {
	if change == nil {
		return gaps
	}
	gaps = slices.Concat(change.Gaps, gaps)
	unread := map[string]bool{}
	for _, file := range change.Files {
		if file.Unread.IsZero() || file.NotText || file.Unattributed {
			continue
		}
		unread[file.Path] = true
		// No rule looks for a deleted file's text, yet it may have held tests.
		if file.Status == work.Deleted && syntax.Detect(file.Path, "") != nil {
			gaps = append(gaps, work.Gap{Check: "code", Path: file.Path, Reason: file.Unread})
		}
	}
	for i, gap := range gaps {
		if unread[gap.Path] && !gap.Routine {
			gaps[i].Incomplete = true
		}
	}
	return gaps
}
