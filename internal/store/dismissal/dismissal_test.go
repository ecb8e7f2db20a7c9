package dismissal

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"onscope/internal/store/config"
	"onscope/internal/system/files"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := files.Write(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func sharedWith(t *testing.T, text string) SharedStore {
	store := SharedStore{filepath.Join(t.TempDir(), config.ProjectFile)}
	write(t, store.Path, text)
	return store
}

func TestParseID(t *testing.T) {
	for written, want := range map[string]string{
		"3f9a": "3f9a", " 3F9A1C\n": "3f9a1c", "[code/stub 3f9a1c]": "3f9a1c", "３ｆ９ａ": "3f9a",
		"": "", "3f9": "", "code/stub": "", "3f9a1c5b7d021": "", "3f9a 81c2": "", "3fxa": "",
	} {
		if got, err := ParseID(written); got != want || (err != nil) != (want == "") {
			t.Errorf("ParseID(%q) = %q, %v", written, got, err)
		}
	}
}

func TestTheFirstPrivateFormatStillOpens(t *testing.T) {
	state := t.TempDir()
	write(t, privatePath(state, "/src/shop"), read(t, filepath.Join("testdata", "version1.json")))
	got, err := Private(state, "/src/shop")
	if want := []config.Dismissal{{ID: "3f9a1c5b7d02", Reason: "a test double"}, {ID: "a07e55"}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("%v, %v", got, err)
	}
	if set := NewSet(got); !set.Covers("a07e55c1b903") || set.Covers("a07e56c1b903") {
		t.Errorf("%v", set)
	}
	if other, err := Private(state, "/src/blog"); err != nil || len(other) > 0 {
		t.Errorf("another project has %v, %v", other, err)
	}
}

func TestAFileThatCannotBeEditedIsLeftAlone(t *testing.T) {
	private := PrivateStore{t.TempDir(), "/p"}
	for _, text := range []string{`{"version":1,"dismiss":[`, `{"version":2}`, `{"mine":true}`, `{"version":1,"dismiss":[{"id":"a"}]}`} {
		path := privatePath(private.StateDir, private.Project)
		write(t, path, text)
		if err := private.Replace("abcd", config.Dismissal{ID: "abcd"}); err == nil || read(t, path) != text {
			t.Errorf("%q became %q, %v", text, read(t, path), err)
		}
	}
	for _, text := range []string{"preset = ", "version = 99\n", `dismiss = [{ id = "1234" }]`, "\xff\xfe#\x00\n\x00", "\xff\xfe#\x00"} {
		store := sharedWith(t, text)
		if err := store.Replace("abcd", config.Dismissal{ID: "abcd"}); err == nil || read(t, store.Path) != text {
			t.Errorf("%q became %q, %v", text, read(t, store.Path), err)
		}
	}
}

func TestUndoKeepsTheNeighboursOfATableWrittenByHand(t *testing.T) {
	const before, after = "[[dismiss]]\nid = \"1111\"\n", "\n# about the rules\n[rules]\ncode = \"note\"\n"
	store := sharedWith(t, before+"\n  [[ dismiss ]] # mine\n  reason = '''\nwhy\n'''\n  id = 'ABCD'\n"+after)
	if err := store.Replace("abcd"); err != nil || read(t, store.Path) != before+after {
		t.Errorf("%v\n%s", err, read(t, store.Path))
	}
}

var soundConfigs = []string{
	"",
	"# only a comment",
	"\uFEFF# 設定\r\npreset = 'watch'  # quiet\r\n\r\n[wording]\r\nremove = [\r\n  \"for now\",\r\n]\r\n\r\n\r\n",
	"unknown = 1\n[[dismiss]]\nid = \"1234\"\n[log]\nkeep = 30",
	"[review]\ninstructions = '''\n[[dismiss]]\nid = \"9999\"\n'''\n",
	"# caf\xe9\n",
}

func TestDismissAndUndoRestoreEveryByte(t *testing.T) {
	entry := config.Dismissal{ID: "abcdef", Reason: `a "double" \ 測試 [[dismiss]] # 100%`}
	for _, text := range soundConfigs {
		store := sharedWith(t, text)
		err := store.Replace(entry.ID, entry)
		listed, _ := store.List()
		edited := read(t, store.Path)
		if err != nil || !slices.Contains(listed, entry) || !strings.HasPrefix(edited, text) {
			t.Errorf("%q became %q, %v", text, edited, err)
		}
		if strings.Contains(text, "\r\n") && strings.Count(edited, "\n") != strings.Count(edited, "\r\n") {
			t.Errorf("mixed line ends: %q", edited)
		}
		if err := store.Replace(entry.ID); err != nil || read(t, store.Path) != text {
			t.Errorf("%q came back as %q, %v", text, read(t, store.Path), err)
		}
	}
}

func FuzzShared(f *testing.F) {
	for _, text := range soundConfigs {
		f.Add(text, "why\n\x1b\"")
	}
	f.Fuzz(func(t *testing.T, text, reason string) {
		if strings.Contains(strings.ToLower(text), "abcdef") {
			t.Skip("already dismissed")
		}
		store := sharedWith(t, text)
		err := store.Replace("abcdef", config.Dismissal{ID: "abcdef", Reason: reason})
		if edited := read(t, store.Path); !strings.HasPrefix(edited, text) || (err != nil) != (edited == text) {
			t.Errorf("%q became %q, %v", text, edited, err)
		}
	})
}
