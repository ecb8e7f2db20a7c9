package git

import (
	"strings"
	"testing"
)

// FuzzParsers feeds the readers of git's output whatever a damaged repository may hold.
func FuzzParsers(f *testing.F) {
	id := strings.Repeat("a", 40)
	f.Add(id + " " + id + " A <a@b> 1700000000 +0800\tcommit (amend): x\n")
	f.Add("tree " + id + "\nparent " + id + "\ncommitter A <a@b> 1700000000 +0800\n\nmessage")
	f.Add("::100644 100644 100644 " + id + " " + id + " " + id + " MM\x00path\x00")
	f.Fuzz(func(t *testing.T, text string) {
		ids := parseHeader(text).Parents
		for _, move := range parseReflog(text) {
			ids = append(ids, move.To)
		}
		for _, id := range ids {
			// These go on a command line.
			if !isID(id) {
				t.Errorf("%q was read as an id", id)
			}
		}
		records := splitRecords([]byte(text))
		if deltas, rest := cutDeltas(records); 2*len(deltas)+len(rest) > len(records) {
			t.Errorf("%d records gave %d deltas, and %d are left", len(records), len(deltas), len(rest))
		}
	})
}
