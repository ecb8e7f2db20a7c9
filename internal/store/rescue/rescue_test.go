package rescue_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"onscope/internal/store/rescue"
)

// saved returns a store that holds one file of a project.
func saved(t *testing.T) (store rescue.Store, id, location string) {
	t.Helper()
	store = rescue.Store{StateDir: t.TempDir(), Project: t.TempDir()}
	location = filepath.Join(store.Project, "gone", "run.sh")
	id, err := store.Save("a turn", []rescue.File{{Location: location, Mode: 0o700, Data: []byte("mine\r\n")}})
	if err != nil {
		t.Fatal(err)
	}
	return store, id, location
}

func archiveOf(t *testing.T, store rescue.Store) string {
	t.Helper()
	found, err := filepath.Glob(filepath.Join(store.StateDir, "*", "*", "*.zip"))
	if len(found) != 1 {
		t.Fatal(found, err)
	}
	return found[0]
}

func TestRestoreOverwritesNothing(t *testing.T) {
	store, id, location := saved(t)
	for _, step := range []struct {
		editFirst string
		want      rescue.Restored
	}{
		{"", rescue.Restored{WrittenTo: location}},
		{"", rescue.Restored{WrittenTo: location, WasThere: true}},
		{location, rescue.Restored{WrittenTo: location + ".restored"}},
		{location + ".restored", rescue.Restored{WrittenTo: location + ".restored-2"}},
	} {
		if step.editFirst != "" {
			if err := os.WriteFile(step.editFirst, []byte("newer"), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		step.want.Location = location
		got, err := store.Restore(strings.ToUpper(id))
		if err != nil || len(got) != 1 || got[0] != step.want {
			t.Fatalf("got %+v, %v; want %+v", got, err, step.want)
		}
		info, _ := os.Stat(got[0].WrittenTo)
		if data, _ := os.ReadFile(got[0].WrittenTo); string(data) != "mine\r\n" || info.Mode().Perm() != 0o700 {
			t.Errorf("got %q with the mode %v", data, info.Mode())
		}
	}
	if data, _ := os.ReadFile(location); string(data) != "newer" {
		t.Errorf("the file was overwritten with %q", data)
	}
}

func TestCopiesArePrivateAndExpire(t *testing.T) {
	store, _, _ := saved(t)
	archive := archiveOf(t, store)
	for _, path := range []string{archive, filepath.Dir(archive)} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
	for _, c := range []struct {
		later time.Duration
		sets  int
	}{{rescue.Keep - time.Hour, 1}, {rescue.Keep + time.Hour, 0}} {
		rescue.Prune(store.StateDir, time.Now().Add(c.later))
		if sets, err := store.List(); len(sets) != c.sets || err != nil {
			t.Errorf("%s later: got %v, %v", c.later, sets, err)
		}
	}
}

func TestPastTheCapTheOldestGo(t *testing.T) {
	store, _, location := saved(t)
	old := archiveOf(t, store)
	if err := os.Truncate(old, rescue.MaxBytes); err != nil {
		t.Fatal(err)
	}
	if err := os.Chtimes(old, time.Time{}, time.Now().Add(-time.Hour)); err != nil {
		t.Fatal(err)
	}
	if _, err := store.List(); err == nil {
		t.Error("a damaged file was passed over in silence")
	}
	id, err := store.Save("the next turn", []rescue.File{{Location: location, Data: []byte("x")}})
	if sets, listErr := store.List(); len(sets) != 1 || sets[0].ID != id || listErr != nil {
		t.Errorf("got %v, %v, %v", sets, err, listErr)
	}
}

func TestAnIDIsNeverAPathNorAnotherProjects(t *testing.T) {
	store, id, _ := saved(t)
	other := rescue.Store{StateDir: store.StateDir, Project: "elsewhere"}
	for _, given := range []string{id, "../" + filepath.Base(filepath.Dir(archiveOf(t, store))) + "/" + id} {
		if _, err := other.Restore(given); err == nil || !strings.Contains(err.Error(), "`onscope restore` lists") {
			t.Errorf("%s: got %v", given, err)
		}
	}
}
