package gemini

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/tidwall/gjson"
)

func TestAWriteNamesTheFileThatTheClientWillChoose(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"db/old/schema.sql": {}, "@types/a.ts": {}}); err != nil {
		t.Fatal(err)
	}
	for input, want := range map[string]string{
		`{"file_path": "schema.sql", "old_string": "a"}`:      "db/old/schema.sql",
		`{"file_path": "@old/schema.sql", "old_string": "a"}`: "db/old/schema.sql",
		`{"file_path": "new/schema.sql", "old_string": "a"}`:  "new/schema.sql",
		`{"file_path": "schema.sql", "content": "a"}`:         "schema.sql",
		`{"file_path": "@db/new.sql", "content": "a"}`:        "db/new.sql",
		`{"file_path": "@/db/new.sql", "content": "a"}`:       "db/new.sql",
		`{"file_path": "@types/b.ts", "content": "a"}`:        "@types/b.ts",
	} {
		if got := writtenPaths(gjson.Parse(input), dir); !slices.Equal(got, []string{filepath.Join(dir, want)}) {
			t.Errorf("%s: got %q, want %s", input, got, want)
		}
	}
}
