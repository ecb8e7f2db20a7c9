package sandbox

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWrapRefusesWhatItCannotDo(t *testing.T) {
	dir := t.TempDir()
	var many []string
	for i := range MaxPaths + 1 {
		many = append(many, filepath.Join(dir, strconv.Itoa(i)))
		if err := os.WriteFile(many[i], nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for want, c := range map[string]struct{ argv, paths []string }{
		"no command":       {nil, []string{dir}},
		"is not installed": {[]string{"no-such-program"}, []string{dir}},
		"cannot protect":   {[]string{"git"}, []string{filepath.Join(dir, "missing")}},
		"name their":       {[]string{"git"}, many},
	} {
		if _, err := Bubblewrap.Wrap(c.argv, c.paths...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if _, err := Bubblewrap.Wrap([]string{"git"}, append(many, dir)...); err != nil {
		t.Errorf("paths within a protected folder should not count: %v", err)
	}
}

func TestSeatbeltKeepsNamesOutOfTheProfile(t *testing.T) {
	want := []string{
		"/usr/bin/sandbox-exec", "-D", `PATH0=/a "b")`,
		"-p", `(version 1)(allow default)(deny file-write* (subpath (param "PATH0")))`, "--", "ls", "-l",
	}
	if diff := cmp.Diff(want, seatbeltCommand([]string{`/a "b")`}, []string{"ls", "-l"})); diff != "" {
		t.Error(diff)
	}
}
