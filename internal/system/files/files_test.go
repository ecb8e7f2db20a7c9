package files_test

import (
	"os"
	"path/filepath"
	"testing"

	"onscope/internal/system/files"
)

func TestWriteKeepsLinksAndModes(t *testing.T) {
	dir := files.Resolve(t.TempDir())
	link, target := filepath.Join(dir, "link"), filepath.Join(dir, "not", "yet")
	if err := os.Symlink(filepath.Join("not", "yet"), link); err != nil {
		t.Fatal(err)
	}
	for _, perm := range []os.FileMode{0o640, 0o666} {
		if err := files.Write(link, []byte("\ufeffa\r\n"), perm); err != nil {
			t.Fatal(err)
		}
	}
	text, err := files.ReadText(target)
	if info, _ := os.Stat(target); err != nil || text != "a\n" || info.Mode().Perm() != 0o640 || files.Resolve(link) != target {
		t.Errorf("got %q, %v, %v", text, info, err)
	}
	if _, err := files.Read(dir, 10); err == nil {
		t.Error("a folder was read as a file")
	}
}
