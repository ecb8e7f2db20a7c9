package scan

import (
	"os"
	"path/filepath"
	"testing"
)

func FuzzLineOfATarget(f *testing.F) {
	for _, ending := range []string{"", ":12", ":0", ":-1", ":1:2", ":99999999999999999999"} {
		f.Add(ending)
	}
	file := filepath.Join(f.TempDir(), "a.jsonl")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, ending string) {
		found, err := parseTarget(file + ending)
		if err != nil || found.path == file+ending {
			return
		}
		if found.line < 1 || found.isFolder {
			t.Errorf("%q was read as %+v", ending, found)
		}
	})
}
