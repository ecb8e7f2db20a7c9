package check

import (
	"slices"

	"onscope/internal/work"
)

// withUnread returns the gaps of a pass together with those of its change. A rule's gap for a file whose text could
// not be read leaves the verdict incomplete: in a partial clone, every change would otherwise be clean.
func withUnread(gaps []work.Gap, change *work.Change) []work.Gap {
	if change == nil {
		return gaps
	}
	gaps = slices.Concat(change.Gaps, gaps)
	unread := map[string]string{}
	for _, file := range change.Files {
		if !file.Unread.IsZero() && !file.NotText && !file.Unattributed {
			unread[file.Path] = file.Unread.Error()
		}
	}
	for i, gap := range gaps {
		// A vendored file is left out for that reason, whether or not it could be read.
		if reason, isUnread := unread[gap.Path]; isUnread && reason == gap.Reason.Error() {
			gaps[i].Incomplete = true
		}
	}
	return gaps
}
