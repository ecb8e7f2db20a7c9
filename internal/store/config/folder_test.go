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

func TestASubFolderGivesRolesOnlyBelowItself(t *testing.T) {
	root := t.TempDir()
	err := os.CopyFS(root, fstest.MapFS{
		".git/HEAD":         {},
		".onscope.toml":     {Data: []byte("[paths]\nsample = ['sketches']")},
		"web/.onscope.toml": {Data: []byte("[paths]\nsample = ['gallery']\ntest = ['qa/*.js']")},
	})
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := config.Load("", filepath.Join(root, "web"))
	if err != nil {
		t.Fatal(err)
	}
	paths := loaded.Options().Paths
	for path, want := range map[string]bool{"sketches/a.js": true, "web/ui/gallery/a.js": true, "gallery/a.js": false} {
		if pathname.Match(paths.Sample, path) != want {
			t.Errorf("%s should be a sample: %t, by %q", path, want, paths.Sample)
		}
	}
	if !pathname.Match(paths.Test, "web/qa/a.js") || pathname.Match(paths.Test, "qa/a.js") {
		t.Errorf("the tests are %q", paths.Test)
	}
}
