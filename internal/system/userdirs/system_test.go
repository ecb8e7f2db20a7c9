package userdirs

import (
	"path/filepath"
	"testing"
)

func TestEachSystemHasItsOwnStateFolder(t *testing.T) {
	home := t.TempDir()
	moved := t.TempDir()
	for name, value := range map[string]string{StateVariable: "", "XDG_STATE_HOME": "", "HOME": home, "USERPROFILE": home} {
		t.Setenv(name, value)
	}
	for _, c := range []struct{ system, localAppData, want string }{
		{"windows", moved, moved},
		{"windows", "", home + "/AppData/Local"},
		{"darwin", moved, home + "/Library/Application Support"},
		{"linux", moved, home + "/.local/state"},
	} {
		t.Setenv("LOCALAPPDATA", c.localAppData)
		if got, err := stateOn(c.system); err != nil || got != filepath.Join(c.want, "onscope") {
			t.Errorf("%+v: got %s, %v", c, got, err)
		}
	}
}
