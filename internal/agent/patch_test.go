package agent

import (
	"slices"
	"strings"
	"testing"
)

// A file that a patch edits, but that PatchPaths misses, would slip past the locks.
func FuzzPatch(f *testing.F) {
	f.Add("*** Begin Patch\n*** Add File: a.py\n+x = 1\n*** Delete File: b.py\n*** End Patch")
	f.Add("*** Begin Patch\r\n*** Update File: a.py\r\n*** Move to: c.py\r\n@@ def f\r\n x\r\n-y\r\n+z\r\n")
	f.Add("*** Begin Patch\n***  Delete File: a.py")
	f.Fuzz(func(t *testing.T, patch string) {
		paths := PatchPaths(patch)
		for _, edit := range ReadPatch(patch) {
			for _, path := range []string{edit.Path, edit.MoveTo} {
				if path = strings.TrimSpace(path); path != "" && !slices.Contains(paths, path) {
					t.Errorf("%q is edited, and is not among %q", path, paths)
				}
			}
			for _, hunk := range edit.Replacements {
				if hunk.Old == hunk.New {
					t.Errorf("a hunk changes nothing: %q", hunk.Old)
				}
			}
		}
	})
}
