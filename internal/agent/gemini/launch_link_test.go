//go:build unix

package gemini

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"onscope/internal/system/files"
)

func TestAStandInHomeNeedsNoPrivilegeToLink(t *testing.T) {
	was := link
	t.Cleanup(func() { link = was })
	link = linkWithoutPrivilege
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	tools := t.TempDir()
	must(files.Write(filepath.Join(tools, "mklink"), []byte("#!/bin/sh\n[ $1 = /J ] && ln -s \"$3\" \"$2\"\n"), 0o755))
	t.Setenv("PATH", tools+":"+os.Getenv("PATH"))
	home := standInHome{dir: t.TempDir(), realDir: t.TempDir()}
	for _, name := range []string{"renewed-here", "renewed-elsewhere", "tmp/chat"} {
		must(files.Write(home.real(name), []byte("old"), 0o600))
		must(os.Chtimes(home.real(name), time.Time{}, time.Unix(1, 0)))
	}
	must(home.build())
	must(files.Write(home.standIn("renewed-here"), []byte("new"), 0o600))
	must(files.Write(home.real("renewed-elsewhere"), []byte("new"), 0o600))
	must(files.Write(home.standIn("tmp/chat"), []byte("new"), 0o600))
	must(home.handBack())
	for _, name := range []string{"renewed-here", "renewed-elsewhere", "tmp/chat"} {
		if text, err := files.ReadText(home.real(name)); text != "new" {
			t.Errorf("%s holds %q: %v", name, text, err)
		}
	}
}
