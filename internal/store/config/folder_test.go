package config_test

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"onscope/internal/store/config"
	"onscope/internal/text/pathname"
)

func TestASubFolderAddsItsOwnConfig(t *testing.T) {
	const own = "preset = 'daily'\nlock = ['*.sql', '!db/a.sql']\nspec = 'S.md'\nlocale = 'en'"
	root := t.TempDir()
	err := os.CopyFS(root, fstest.MapFS{
		".git/HEAD":               {},
		".onscope.toml":           {Data: []byte("preset = 'watch'\nlock = ['ci']\nlocale = 'en'")},
		".onscope.local.toml":     {Data: []byte("locale = 'zh-Hant'")},
		"apps/[id]/.onscope.toml": {Data: []byte(own)},
		"apps/[id]/db/a.sql":      {},
	})
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := config.Load("", filepath.Join(root, "apps/[id]/db"))
	if err != nil || loaded.Preset != config.Daily || loaded.Spec != "apps/[id]/S.md" || loaded.Locale != "zh-Hant" {
		t.Errorf("got %+v, %v", loaded.Config, err)
	}
	locked := map[string]bool{"ci/run": true, "apps/[id]/db/b.sql": true, "apps/[id]/db/a.sql": false, "b.sql": false}
	for path, want := range locked {
		if pathname.Match(loaded.Lock, path) != want {
			t.Errorf("%s should be locked: %t, by %q", path, want, loaded.Lock)
		}
	}
	if atRoot, _ := config.Load("", root); atRoot.Preset != config.Watch {
		t.Errorf("the root has the preset %s", atRoot.Preset)
	}
}
