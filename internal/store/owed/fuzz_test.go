package owed

import (
	"bytes"
	"os"
	"testing"

	"onscope/internal/system/files"
	"onscope/internal/work"
)

func FuzzStoredFile(f *testing.F) {
	sample, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	f.Add([]byte(`{"version": 99}`))
	store := Store{StateDir: f.TempDir(), Project: "/shop"}
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := files.Write(store.Path(), data, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := store.List(); err == nil {
			return
		}
		err := store.Update(t.Context(), func([]work.OwedItem) []work.OwedItem { return []work.OwedItem{{ID: "a"}} })
		if left, _ := os.ReadFile(store.Path()); err == nil || !bytes.Equal(left, data) {
			t.Errorf("a file that cannot be read was replaced (error: %v)", err)
		}
	})
}
