package rescue

import (
	"os"
	"testing"
)

// It only lists, since a damaged archive may name any place to restore to.
func FuzzArchive(f *testing.F) {
	store := Store{StateDir: f.TempDir(), Project: "/shop"}
	id, err := store.Save("turn", []File{{Location: "/shop/pay.py", Mode: 0o644, Data: []byte("x = 1\n")}})
	if err != nil {
		f.Fatal(err)
	}
	sound, err := os.ReadFile(store.path(id))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sound)
	f.Add(sound[:len(sound)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(store.path(id), data, 0o600); err != nil {
			t.Fatal(err)
		}
		if sets, err := store.List(); (len(sets) == 1) != (err == nil) {
			t.Errorf("an archive is either listed or reported, but got %+v and %v", sets, err)
		}
	})
}
