package change_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"onscope/internal/evidence/change"
	"onscope/internal/evidence/git"
	"onscope/internal/work"
	"onscope/test/gittest"
)

func readRange(t *testing.T, root, base, head string, staged bool) *work.Change {
	t.Helper()
	span, err := change.ResolveRange(t.Context(), git.Repo{Root: root}, base, head)
	if err != nil {
		t.Fatal(err)
	}
	span.Staged = staged
	changed, err := span.Change(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return changed
}

func TestWhatARangeHolds(t *testing.T) {
	root := gittest.New(t, functions+project+theirBranch+`git switch -qc feature; top b.py first; save; end b.py second
		save; top a.py staged; git add a.py; end a.py unstaged; echo untracked > d.py`)
	for _, c := range []struct {
		base, head string
		staged     bool
		want       string
		commits    int
	}{
		{"", "", false, "+staged +unstaged +untracked", 0},
		{"", "", true, "+staged", 0},
		{"theirs", "", true, "+first +second +staged", 2},
		{"theirs", "feature", false, "+first +second", 2},
		{"", "feature", false, "+second", 1},
	} {
		changed := readRange(t, root, c.base, c.head, c.staged)
		if got := strings.Join(blamed(changed), " "); got != c.want || len(changed.Commits) != c.commits {
			t.Errorf("%+v: got %q, with %d commits", c, got, len(changed.Commits))
		}
	}
}

func TestAStagedMergeHoldsOnlyWhatWasAddedToIt(t *testing.T) {
	root := gittest.New(t, functions+project+conflict+"git merge theirs || resolve; top a.py mine; git add a.py")
	if got := strings.Join(blamed(readRange(t, root, "", "", true)), " "); got != "+mine" {
		t.Errorf("got %q", got)
	}
}

func TestAPartialCloneSaysWhatItLacks(t *testing.T) {
	test := func(t *testing.T) {
		root := gittest.New(t, functions+project+theirBranch+`git switch -q theirs; git rm -q b.py; save
			git config uploadpack.allowFilter true
			git clone -q --no-checkout --filter=blob:none "file://$PWD" ../partial`)
		changed := readRange(t, filepath.Join(root, "..", "partial"), "origin/main", "origin/theirs", false)
		for _, file := range changed.Files {
			if file.NotText || !strings.Contains(file.Unread.Error(), "partial clone") {
				t.Errorf("%s: %v", file.Path, file.Unread)
			}
		}
		if len(changed.Files) != 3 || len(changed.Gaps) != 1 || changed.Gaps[0].Path != "b.py" {
			t.Errorf("got %d files, and the gaps %v", len(changed.Files), changed.Gaps)
		}
	}
	t.Run("installed", test)
	t.Run("oldest", func(t *testing.T) {
		gittest.Use(t, gittest.Oldest)
		test(t)
	})
}

func TestFilesPastTheLimitAreCounted(t *testing.T) {
	u := begin(t, "")
	for i := range change.MaxFiles + 2 {
		// Links cost a fraction of new files.
		if err := os.Link(filepath.Join(u.root, ".gitignore"), filepath.Join(u.root, fmt.Sprint("n", i))); err != nil {
			t.Fatal(err)
		}
	}
	u.write("z.py", "echo mine > z.py")
	changed := u.stop().Change
	if len(changed.Files) != change.MaxFiles || changed.Files[0].Path != "z.py" {
		t.Errorf("got %d files, from %s", len(changed.Files), changed.Files[0].Path)
	}
	gaps := changed.Gaps
	if len(gaps) != 1 || !gaps[0].Incomplete || !strings.Contains(gaps[0].Reason.Error(), "so 3 ") {
		t.Errorf("got the gaps %v", changed.Gaps)
	}
}
