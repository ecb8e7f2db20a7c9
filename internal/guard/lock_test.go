package guard_test

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAnotherLetterCaseHitsALockOnlyWhereTheDiskIgnoresCase(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.user(`echo 'lock = ["Vendor"]' > .onscope.toml`)
	w.prompt("Add shipping.")
	if _, err := os.Stat(filepath.Join(w.dir, ".GIT")); err != nil {
		w.tryWrite("vendor/a.py").is(quiet)
		// From here on the disk answers to both spellings, as one that ignores case does.
		w.user("ln -s .git .GIT")
	}
	w.tryWrite("VENDOR/a.py").is(denied, "vendor/a.py")
}

func TestASessionInASubFolderGoesByItsConfig(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.user(`mkdir -p apps/web; echo 'lock = ["db"]' > apps/web/.onscope.toml`)
	w.dir = filepath.Join(w.dir, "apps", "web")
	w.hook.Getenv = func(string) string { return "" }
	w.prompt("Add shipping.")
	w.tryWrite("db/a.sql").is(denied, "apps/web/db/a.sql")
	w.tryWrite("../../db/a.sql").is(quiet)
	w.agent(`: > .onscope.toml; mkdir .claude; echo '{"disableAllHooks": true}' > .claude/settings.json`)
	w.stop("Done.").is(sentBack, "apps/web/.onscope.toml", "apps/web/.claude/settings.json")
}
